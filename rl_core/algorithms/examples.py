"""A user's file of responses for the tiny model to imitate, on a task that has its own problems."""

from collections.abc import Hashable

from rl_core.errors import InputError
from rl_core.lm import TinyLM
from rl_core.tasks import rows
from rl_core.tasks.task import Task
from rl_core.tasks.writing import writer_of

Example = tuple[str, str]  # a prompt and its response


def read_examples(data: str, task: Task) -> list[rows.Placed[Example]]:
    """Those about a held-out problem are left out, and counted in the task's ledger."""
    tokenizer = writer_of(task).tokenizer

    def example(row: rows.Row) -> Example:
        column = "response" if row.has("response") or not row.has("completion") else "completion"
        prompt, response = row.text("prompt"), "" if row.get(column) == "" else row.text(column)
        if not prompt.strip():
            raise rows.LeaveOut("'prompt' is empty")
        for word in (tokenizer.unknown(prompt) if tokenizer else [])[:1]:
            raise InputError(f"'{word}' is not in this model's vocabulary.", place=row.place)
        return prompt, response

    def wording(one: Example) -> Hashable:
        return tuple(tokenizer.encode(one[0])) if tokenizer else rows.wording(one[0])

    columns = ("prompt", "response", "completion")
    examples = rows.read(rows.fetch(data).files, columns, example, task.ledger)
    splits = [split for split in task.split_names if split != "train"]
    held_out = [(split, (task.text(one), "")) for split in splits for one in task[split]]
    return rows.without(examples, held_out, wording, task.ledger, data)


def fitting(
    examples: list[rows.Placed[Example]], model: TinyLM, ledger: rows.Ledger
) -> list[Example]:
    """Cutting a text would drop its end token, and teach the model not to stop."""
    context, kept, long = model.config.context, [], []
    for place, (prompt, response) in examples:
        try:
            length = len(model.tokenizer.encode(prompt) + model.tokenizer.encode_response(response))
        except ValueError as error:
            raise InputError(str(error), place=place) from None
        if length <= context:
            kept.append((prompt, response))
        else:
            ledger.leave_out(place, f"longer than the model's context, {context} tokens")
            long.append((place, length))
    if len(long) > len(kept):
        place, length = long[0]
        raise InputError(
            f"a prompt, its response and <end> make {length} tokens, but the model's context is "
            f"{context}, as for most rows. Shorten them, or use a base with more context.",
            place=place,
        )
    return kept
