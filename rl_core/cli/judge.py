"""`judge`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from rl_core.cli.common import AsJson

if TYPE_CHECKING:
    from rl_core.tasks.judge import Judgement

SCHEMA_VERSION = 1

app = typer.Typer()


@app.command()
def judge(
    file: Annotated[
        Path,
        typer.Argument(
            help="JSON Lines with id, instruction, observation and action (text), "
            "and trajectory and checklist (lists of text)."
        ),
    ],
    base_url: Annotated[
        str, typer.Option(metavar="URL", help="An OpenAI-compatible server, often ending in /v1.")
    ],
    model: Annotated[str, typer.Option(metavar="NAME", help="The model's name on that server.")],
    samples: Annotated[int, typer.Option(help="Replies to average for each item.")] = 1,
    scoring: Annotated[
        str, typer.Option(metavar="logprobs|text", help="Where a verdict's score is read.")
    ] = "logprobs",
    temperature: Annotated[
        float | None, typer.Option(help="Default: 0 for one sample, 0.7 for several.")
    ] = None,
    retries: Annotated[int, typer.Option(help="Times to ask again after an unreadable reply.")] = 3,
    workers: Annotated[int, typer.Option(help="Requests under way at once.")] = 8,
    timeout: Annotated[float, typer.Option(help="Seconds for one request.")] = 120.0,
    attempts: Annotated[int, typer.Option(help="Tries for a request that fails in passing.")] = 5,
    max_tokens: Annotated[
        int | None,
        typer.Option(help="The longest reply. Default: 1024, or 8192 if thinking uses that up."),
    ] = None,
    api_key_env: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The key's variable. Default: JUDGE_API_KEY, if set."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score actions against checklists, with a language model as the judge."""
    from rl_core.adapters.chat import ChatEndpoint
    from rl_core.tasks.judge import Judge, read_items

    items = read_items(file)
    console = Console(stderr=True, soft_wrap=True)
    endpoint = ChatEndpoint(
        base_url,
        model,
        api_key_env=api_key_env,
        timeout=timeout,
        attempts=attempts,
        max_tokens=max_tokens,
    )
    bar = Progress(
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),  # results bound for a file must stay out of the bar
    )
    with endpoint, bar:
        task = bar.add_task("Judging", total=len(items))

        def show(judgement: "Judgement") -> None:
            print(_as_json(judgement) if as_json else _as_text(judgement), flush=True)
            bar.advance(task)

        judgements = Judge(
            endpoint,
            samples=samples,
            scoring=scoring,
            temperature=temperature,
            retries=retries,
            workers=workers,
        ).judge_all(items, show)
    if failed := [judgement for judgement in judgements if judgement.reward is None]:
        summary = f"{len(failed)} of {len(items)} items have no reward. {failed[0].reason}"
        print(summary, file=sys.stderr)
        raise typer.Exit(1)


def _as_json(judgement: "Judgement") -> str:
    return json.dumps(asdict(judgement) | {"schema_version": SCHEMA_VERSION})


def _as_text(judgement: "Judgement") -> str:
    reward = "none" if judgement.reward is None else f"{judgement.reward:.3f}"
    details = [*(judgement.rationale or "").splitlines(), judgement.reason or ""]
    lines = [f"{judgement.id}  {reward}", *(f"    {line}" for line in details if line.strip())]
    # The text is a model's or a server's, and must not drive the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
