"""`ask`: using what a run made."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from rl_core.cli.common import AsJson, Code, RunFolder, Yes, run_code
from rl_core.errors import InputError

app = typer.Typer()


@app.command()
def ask(
    run: RunFolder,
    prompt: Annotated[str | None, typer.Argument(help="Without one, it asks you for many.")] = None,
    device: Annotated[str | None, typer.Option(help="Default: as the run's.")] = None,
    code: Code = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Have a run's model answer, beside the model that it started from."""
    run_code(code)
    from rl_core.runs import read_card
    from rl_core.runs.asking import Asker
    from rl_core.runs.recipe import download

    if yes:
        download(read_card(run)["config"])
    asker = Asker(run, {"device": device} if device else {})
    for asked in _typed() if prompt is None else [prompt]:
        try:
            responses = asker(asked)
        except InputError as error:
            if prompt is not None:
                raise
            print(error, file=sys.stderr)
            continue
        if as_json:
            print(json.dumps({"prompt": asked, "step": asker.step, **responses}), flush=True)
        else:
            print(*(_shown(when, text) for when, text in responses.items()), sep="\n", flush=True)


def _typed() -> Iterator[str]:
    print("Type a prompt, and press Enter. Ctrl-D or Ctrl-C ends.", file=sys.stderr)
    try:
        while True:
            print("> ", end="", file=sys.stderr, flush=True)
            if (line := input()).strip():
                yield line
    except (EOFError, KeyboardInterrupt):
        print(file=sys.stderr)


def _shown(when: str, text: str) -> str:
    """A control character is spelled out, so that a response cannot drive the terminal."""
    safe = "".join(c if c.isprintable() or c in "\n\t" else repr(c)[1:-1] for c in text)
    return f"{when + ':':8}" + (safe.replace("\n", "\n" + " " * 8) or "(nothing)")
