"""`export-verl`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from rl_core.cli.common import (
    AsJson,
    Code,
    MoreSettings,
    Settings,
    parse_settings,
    recipe_name,
    run_code,
    unused,
)
from rl_core.cli.data import write_new_files

app = typer.Typer()


@app.command("export-verl")
def export_verl(
    recipe: Annotated[str, typer.Argument(help="A recipe of GRPO or a variant, tiny or real.")],
    settings: Settings = None,
    more_settings: MoreSettings = None,
    out: Annotated[Path | None, typer.Option(help="A new folder. Default: under runs/.")] = None,
    code: Code = None,
    include: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file or folder that your task reads, to go along."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write the data, reward function and launch script that run a recipe with verl."""
    run_code(code)
    overrides = parse_settings(settings, more_settings)
    from rl_core.adapters.verl.export import export_files
    from rl_core.adapters.verl.recipe import load_job
    from rl_core.tasks.rows.ledger import summary_lines

    job, name = load_job(recipe, overrides), recipe_name(recipe)
    files = export_files(job, name, code or (), include or ())
    folder = out or unused(f"runs/{name}-verl")
    write_new_files(folder, files)
    summary = json.loads(files["export.json"])
    if as_json:
        print(json.dumps(summary | {"folder": str(folder)}))
        return
    print(
        f"Wrote {folder}: {job.config.model} on {summary['problems']['train']:,} {job.config.task} "
        f"problems, for {job.cluster.nodes} × {job.cluster.gpus} GPUs."
    )
    for line in summary_lines(summary["rows"]):
        print(f"  {line}")
    for difference in summary["not_carried_over"]:
        print(f"  Not carried over: {difference}")
    needs, launch = (
        shlex.quote((folder / file).as_posix()) for file in ("requirements.txt", "launch.sh")
    )
    print(f"On the cluster, in a new environment for verl {summary['verl']}:")
    print(f"  pip install -r {needs}\n  bash {launch}")
    print("These settings are tested against verl's config, but have not been run on a GPU.")
