"""Writing a run's real model as one folder, which appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rl_core.errors import InputError
from rl_core.runs import restoring
from rl_core.runs.card import MODEL, read_card, settings_of
from rl_core.runs.recipe import kind_of


def export_run(run: Path, out: Path, agreed: bool = False) -> dict[str, Any]:
    """Merge the newest checkpoint into the model that it adapts, and describe the result."""
    card = read_card(run)
    if not (open_model := kind_of(settings_of(card)).open_model):
        whole = "is already" if (run / MODEL).is_file() else "will be, when the run ends,"
        raise InputError(
            f"{run}: export merges a real model's adapter, and this run has none. Its model "
            f"{whole} one file: {run / MODEL}\n"
            "For a folder that transformers opens, train a real model, as smollm2-group does."
        )
    checkpoint, steps = restoring.newest_checkpoint(run, card), card["config"]["steps"]
    with _new_folder(out) as folder:
        model = open_model(run, card, checkpoint.state, "cpu", agreed)
        model.save_merged(folder)
        files = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    unfinished = f"The run is not finished: this is its model at step {checkpoint.step} of {steps}."
    return {
        "folder": str(out),
        "step": checkpoint.step,
        "model": card["model"],
        "system_prompt": model.system_prompt,
        "files": files,
        "notes": [unfinished] * (checkpoint.step < steps) + model.notes,
    }


@contextmanager
def _new_folder(out: Path) -> Iterator[Path]:
    """A hidden folder to fill, which then takes the name `out`."""
    final = out.resolve()
    if final == Path.cwd() or (final.exists() and (final.is_file() or any(final.iterdir()))):
        raise InputError(f"{out} is in use, and nothing is replaced. Choose a new folder.")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        beside = TemporaryDirectory(prefix=".export-", dir=final.parent)
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}. Choose another folder.") from None
    with beside:
        (folder := Path(beside.name, "model")).mkdir()
        yield folder
        for path in folder.iterdir():
            path.chmod(folder.stat().st_mode & 0o666)  # safetensors lets only the owner read
            with path.open("ab") as file:
                os.fsync(file.fileno())
        if final.exists():
            final.rmdir()  # which fails if it was filled meanwhile
        folder.rename(final)
