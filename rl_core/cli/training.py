"""`train`, `resume` and `recipes`."""

import errno
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import Progress

from rl_core import recipes
from rl_core.cli.cards import how_to_resume, outcome_lines
from rl_core.cli.common import (
    AsJson,
    Code,
    MoreSettings,
    RunFolder,
    Settings,
    Yes,
    parse_settings,
    recipe_name,
    run_code,
    short,
    unused,
)
from rl_core.errors import CodeError

Until = Annotated[
    int | None, typer.Option(min=1, help="Stop after this step, keeping the full schedule.")
]

TensorBoard = Annotated[
    bool, typer.Option("--tensorboard", help="Also write the figures for TensorBoard.")
]

app = typer.Typer()


@app.command()
def train(
    recipe: Annotated[
        str, typer.Argument(help="A name from `rl-core recipes`, a YAML file or a manifest.")
    ],
    seed: Annotated[int | None, typer.Option(help="Replaces the recipe's seed.")] = None,
    settings: Settings = None,
    more_settings: MoreSettings = None,
    out: Annotated[Path | None, typer.Option(help="A new folder. Default: under runs/.")] = None,
    until: Until = None,
    yes: Yes = False,
    code: Code = None,
    tensorboard: TensorBoard = False,
    as_json: AsJson = False,
) -> None:
    """Train a recipe, writing its card, metrics, checkpoints and model."""
    run_code(code)
    overrides = parse_settings(settings, more_settings)
    if seed is not None:
        overrides["seed"] = seed
    from rl_core import runs
    from rl_core.runs.card import device_of
    from rl_core.runs.recipe import download, trainer_for

    if yes:
        download(runs.load_recipe(recipe, **overrides))
    trainer = trainer_for(recipe, overrides)
    config = trainer.config
    if config.device == "auto":
        print(f"device: auto chose {device_of(trainer)}", file=sys.stderr)
    run = out or unused(f"runs/{recipe_name(recipe)}-seed{config.seed}")
    with _progress(run, config.steps) as on_step:
        card = runs.train(trainer, run, until=until, on_step=on_step, tensorboard=tensorboard)
    _report(card, run, as_json)


@app.command()
def resume(
    run: RunFolder,
    settings: Settings = None,
    more_settings: MoreSettings = None,
    until: Until = None,
    yes: Yes = False,
    code: Code = None,
    tensorboard: TensorBoard = False,
    as_json: AsJson = False,
) -> None:
    """Continue a run from its last checkpoint. `--set steps=N` makes it longer."""
    run_code(code)
    overrides = parse_settings(settings, more_settings)
    from rl_core import runs
    from rl_core.runs.recipe import download

    config = runs.read_card(run)["config"] | overrides
    if yes:
        download(config)
    steps = config.get("steps")
    with _progress(run, steps if isinstance(steps, int) else None) as on_step:
        card = runs.resume(
            run, until=until, on_step=on_step, settings=overrides, tensorboard=tensorboard
        )
    if card["config"].get("device") == "auto":
        print(f"device: auto chose {card['device']}", file=sys.stderr)
    _report(card, run, as_json)


@app.command("recipes")
def list_recipes(as_json: AsJson = False) -> None:
    """List the named recipes."""
    described = recipes.descriptions()
    width = max(map(len, described))
    lines = [f"{name:{width}}  {text}" for name, text in described.items()]
    print(json.dumps(described) if as_json else "\n".join(lines))


@contextmanager
def _progress(run: Path, steps: int | None) -> Iterator[Callable[[dict[str, Any]], None]]:
    from rl_core import processes

    console = Console(stderr=True, markup=False, highlight=False, quiet=not processes.is_first())
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Training", total=steps)

        def on_step(row: dict[str, Any]) -> None:
            bar.update(task, completed=row["step"])
            if "held_out" in row:
                figures = "  ".join(f"{name} {short(v)}" for name, v in row["held_out"].items())
                console.print(f"step {row['step']:>5}  {figures}", soft_wrap=True)

        try:
            yield on_step
        except KeyboardInterrupt:
            if (run / "card.json").exists():
                console.print(f"Interrupted. {how_to_resume(run)}", soft_wrap=True)
            raise
        except CodeError as error:
            if not (run / "card.json").exists():
                raise
            then = f"  The last checkpoint is kept. Mend the code. {how_to_resume(run)}"
            raise CodeError(f"{error}\n{then}") from None
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            then = how_to_resume(run) if (run / "card.json").exists() else "Then train again."
            raise OSError(f"{run}: the disk is full. Free some space. {then}") from None


def _report(card: dict[str, Any], run: Path, as_json: bool) -> None:
    from rl_core import processes

    if not processes.is_first():
        return
    if as_json:
        print(json.dumps(card | {"folder": str(run)}))
    else:
        print(*outcome_lines(card, run), sep="\n")
