"""`ask` and `export`: using what a run made."""

import json
import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rl_core.cli.common import AsJson, Code, RunFolder, Yes, run_code
from rl_core.errors import InputError, brief

app = typer.Typer()


class Device(StrEnum):
    cpu = "cpu"
    cuda = "cuda"
    mps = "mps"
    auto = "auto"


@app.command()
def ask(
    run: RunFolder,
    prompt: Annotated[str | None, typer.Argument(help="Without one, it asks you for many.")] = None,
    device: Annotated[Device | None, typer.Option(help="Default: as the run's.")] = None,
    code: Code = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Have a run's model answer, beside the model that it started from."""
    run_code(code)
    from rl_core.runs.asking import Asker

    asker = Asker(run, device.value if device else None, yes)
    for note in asker.notes:
        print(note, file=sys.stderr)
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


@app.command()
def export(
    run: RunFolder,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A new or empty folder.")],
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Write a real model's run as one merged folder, which transformers opens."""
    from rl_core.runs.exporting import export_run

    written = export_run(run, out, yes)
    if as_json:
        print(json.dumps(written))
        return
    size = sum(written["files"].values()) / 1e6
    print(f"Wrote {out}: the model of step {written['step']}, in float32 ({size:,.0f} MB).")
    if written["system_prompt"]:
        print(f"Its chat template adds the system prompt {brief(written['system_prompt'])}.")
    for note in written["notes"]:
        print(note)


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
