"""Hashes of what a file does, which its comments, docstrings and layout do not change."""

import ast
import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import yaml

from rl_core.files import sha256

STAMP = "made_by"  # a recorded result's note of the code behind it, which no lesson reads
_DOCUMENTED = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def of_file(path: Path) -> str:
    """Short, since a record lists dozens. A missing file's is empty."""
    return _of_content(path.suffix, path.read_bytes()) if path.is_file() else ""


def of_cell(code: str) -> str:
    """A cell shows its last expression, even a bare string, unless a semicolon follows it."""
    body = ast.parse(code).body
    last_line = code.encode().split(b"\n")[(body[-1].end_lineno or 0) - 1]
    quiet = last_line[body[-1].end_col_offset :].lstrip().startswith(b";")
    return sha256(json.dumps([_plain(body), quiet]))


@lru_cache(maxsize=1024)  # every notebook loads much the same files
def _of_content(suffix: str, content: bytes) -> str:
    meaning = content.replace(b"\r\n", b"\n")  # git may change line endings
    with suppress(SyntaxError, ValueError, RecursionError, yaml.YAMLError):  # then all of it counts
        if suffix == ".py":
            meaning = json.dumps(_plain(_without_docstring(ast.parse(content).body))).encode()
        elif suffix == ".yaml":
            meaning = ascii(yaml.safe_load(content)).encode()
        elif suffix == ".json" and isinstance(value := json.loads(content), dict):
            meaning = json.dumps(value | {STAMP: None}).encode()
    return sha256(meaning)[:16]


def _plain(node: object) -> object:
    """A syntax tree as JSON values. `ast.dump` will not do: its text changes with Python's version.

    Empty fields are left out, since a new version adds some to old nodes.
    """
    if isinstance(node, list):
        return [_plain(item) for item in node]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return node
    fields = dict(ast.iter_fields(node))
    if isinstance(node, _DOCUMENTED):
        fields["body"] = _without_docstring(node.body)
    elif isinstance(node, ast.JoinedStr):  # some versions put empty text between the fields
        fields["values"] = [part for part in node.values if _plain(part) != "''"]
    return [type(node).__name__, {k: _plain(v) for k, v in fields.items() if v not in (None, [])}]


def _without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    """Also without `pass` and `...`, which a docstring may have replaced."""
    return [
        statement
        for statement in body
        if not isinstance(statement, ast.Pass)
        and not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
    ]
