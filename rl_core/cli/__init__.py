"""The `rl-core` command. torch is imported inside the commands, so `--help` is instant."""

from rl_core import threads
from rl_core.cli import (
    compare,
    data,
    demo,
    grade,
    handout,
    inspection,
    judge,
    lessons,
    training,
    using,
    verl,
)
from rl_core.cli.common import new_app, run_app

__all__: list[str] = []

app = new_app("Train the course's models, compare them, and open its lessons.")
for _commands in (
    *(lessons, handout, grade),
    *(training, inspection, using, compare, demo, data, verl, judge),
):
    app.add_typer(_commands.app)


def main() -> None:
    threads.one_by_default()
    run_app(app, "rl-core")
