"""Reading and writing notebooks, and the hashes that tie them to a run."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from rl_core.errors import InputError
from rl_core.files import sha256, write_atomically

SCHEMA_VERSION = 1
LARGEST = 20_000_000  # bytes that we will read: three times the largest export for Colab
_SEAL = "content_sha256"


def digest(value: Any) -> str:
    return sha256(json.dumps(value, sort_keys=True))


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs_hash(notebook: NotebookNode) -> str:
    return digest([(cell.execution_count, cell.outputs) for cell in code_cells(notebook)])


def read(path: Path) -> NotebookNode:
    if path.is_file() and path.stat().st_size > LARGEST:
        raise InputError(f"the notebook is larger than {LARGEST:,} bytes.")
    try:
        content = json.loads(path.read_bytes())
        # Validating would repair a missing or repeated ID without a word, so look first.
        ids = [cell["id"] for cell in content["cells"]]
        if len(set(ids)) != len(ids):
            raise ValueError("a cell ID is repeated")
        nbformat.validate(content, version=4, version_minor=5)
    except FileNotFoundError:
        raise InputError("the notebook is missing.") from None
    except (ValueError, KeyError, TypeError, RecursionError, nbformat.ValidationError) as error:
        raise InputError(f"not a valid notebook: {str(error).splitlines()[0]:.200}.") from None
    notebook: NotebookNode = nbformat.v4.to_notebook_json(content)
    return notebook


def sealed(notebook: NotebookNode) -> bytes:
    """The file's content, with the hash by which a later hand edit is noticed."""
    metadata = own_metadata(notebook)
    metadata["course"][_SEAL] = _content_hash(notebook)
    text: str = nbformat.writes(nbformat.from_dict({**notebook, "metadata": metadata}))
    return f"{text}\n".encode()


def write(path: Path, notebook: NotebookNode) -> bool:
    """Returns whether that changed the file."""
    content = sealed(notebook)
    if path.exists() and path.read_bytes() == content:
        return False
    write_atomically(path, content)
    return True


def own_metadata(notebook: NotebookNode) -> dict[str, Any]:
    """The metadata without the seal."""
    course = {k: v for k, v in notebook.metadata.get("course", {}).items() if k != _SEAL}
    return {**notebook.metadata, "course": course}


def edited_by_hand(path: Path) -> bool:
    try:
        notebook = read(path)
    except InputError:
        return path.exists()
    return seal_is_broken(notebook)


def seal_is_broken(notebook: NotebookNode) -> bool:
    return bool(notebook.metadata.get("course", {}).get(_SEAL) != _content_hash(notebook))


def _content_hash(notebook: NotebookNode) -> str:
    return digest([notebook.cells, own_metadata(notebook)])
