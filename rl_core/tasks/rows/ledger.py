"""The account of what a user's files hold and a run does not use."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

_PLACES_KEPT = 3


class LeaveOut(Exception):
    """This row cannot be used, but the others can. The message is the reason."""


@dataclass
class Ledger:
    counts: Counter[str] = field(default_factory=Counter)  # rows left out, by reason
    places: dict[str, list[str]] = field(default_factory=dict)  # the first few of each
    notes: dict[str, str] = field(default_factory=dict)  # each with the first place it applies to

    def leave_out(self, place: str, reason: str) -> None:
        self.counts[reason] += 1
        if self.counts[reason] <= _PLACES_KEPT:
            self.places.setdefault(reason, []).append(place)

    def note(self, place: str, text: str) -> None:
        """Say once what is passed over or changed in rows that are kept."""
        self.notes.setdefault(text, place)

    def summary(self) -> dict[str, Any]:
        """`left_out` and `notes`, as a card holds them."""
        left_out = [
            {"reason": reason, "rows": count, "first": self.places[reason]}
            for reason, count in self.counts.items()
        ]
        notes = [f"{place}: {text}" for text, place in self.notes.items()]
        return {"left_out": left_out, "notes": notes}

    def lines(self) -> Iterator[str]:
        return summary_lines(self.summary())


def summary_lines(summary: Any) -> Iterator[str]:
    for entry in summary["left_out"]:
        count, places = entry["rows"], ", ".join(entry["first"])
        more = ", ..." if count > len(entry["first"]) else ""
        yield f"Left out {count:,} row{'s' * (count > 1)}: {entry['reason']} ({places}{more})."
    yield from summary["notes"]
