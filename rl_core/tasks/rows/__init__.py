"""The one reader of users' data: CSV, TSV, JSON, JSON Lines and Parquet, on disk or on the hub.

It imports neither torch nor TRL. Only Parquet and the hub need the `laptop` extra.

    source = rows.fetch("tickets.csv")          # or a folder, or hf://datasets/OWNER/NAME
    ledger = rows.Ledger()

    def problem(row: rows.Row) -> Problem:
        return Problem(rows.prompt(row, "text"), row.text("label"))

    splits = rows.load(source, ["text", "label"], problem, lambda p: p.prompt, ledger)
    for place, one in splits.train: ...         # place: "tickets.csv:17", for messages
    print(*ledger.lines(), sep="\\n")            # what was left out, and why

`load` is `read` on the source's files and on those `brought` beside it, and then `divide`. Call
`read` alone where nothing is to be held out. Both take the columns that the caller may ask for, by
which a spreadsheet's header is known, and a function that makes an item of a `Row`. That function
raises `InputError` to refuse the file, or `LeaveOut` to have the row counted in the `Ledger`.
`Row.text` does the first for a missing column, and the second for an empty cell. To leave items out
later, say for their length, call `ledger.leave_out(place, reason)`.

`supervised` and `preference` are such functions, for the shapes that TRL documents. `Preview` is
the value that `rl-core show-data` prints.
"""

from rl_core.chats import Chat
from rl_core.tasks.rows.holding_out import (
    HELD_OUT_NAMES,
    Splits,
    brought,
    divide,
    load,
    without,
    wording,
)
from rl_core.tasks.rows.ledger import LeaveOut, Ledger
from rl_core.tasks.rows.preview import Preview, preview
from rl_core.tasks.rows.reading import Placed, read
from rl_core.tasks.rows.row import Row
from rl_core.tasks.rows.shapes import (
    PREFERENCE_COLUMNS,
    SUPERVISED_COLUMNS,
    preference,
    prompt,
    supervised,
)
from rl_core.tasks.rows.sources import Source, beside, fetch, locate, named, published

__all__ = [
    "HELD_OUT_NAMES",
    "PREFERENCE_COLUMNS",
    "SUPERVISED_COLUMNS",
    "Chat",
    "LeaveOut",
    "Ledger",
    "Placed",
    "Preview",
    "Row",
    "Source",
    "Splits",
    "beside",
    "brought",
    "divide",
    "fetch",
    "load",
    "locate",
    "named",
    "preference",
    "preview",
    "prompt",
    "published",
    "read",
    "supervised",
    "without",
    "wording",
]
