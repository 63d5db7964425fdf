"""A notebook as top-level statements, and which of them a function needs in order to run."""

import __future__

import ast
import builtins
import dis
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType

_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # these run their cell as usual
_TIMED = re.compile(r"^([ \t]*(?:[\w, ]+= *)?)%time +", re.MULTILINE)
# After one of these, nothing that was bound to the same name before matters.
_REPLACING = ast.FunctionDef | ast.ClassDef | ast.ImportFrom | ast.Assign | ast.AnnAssign
_OPAQUE = {"exec", "globals", "setattr"}


@dataclass(frozen=True)
class Statement:
    """`reads` are the names looked up as it runs; `reads_later`, when its functions are called.

    `changes` are the names whose attribute or item it sets, as in `f.calls = 0`. One is `opaque`
    if it can bind names that its text does not show, as `exec` can.
    """

    cell: int
    node: ast.stmt
    code: CodeType
    binds: set[str]
    changes: set[str]
    reads: set[str]
    reads_later: set[str]
    opaque: bool


def parse(cells: Mapping[int, str]) -> tuple[list[Statement], dict[int, str]]:
    """The statements in order, and the error of each cell that is not valid Python."""
    statements, errors = [], {}
    for number, source in cells.items():
        try:
            statements += [statement(node, number) for node in _tree(source).body]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            errors[number] = f"{type(error).__name__}: {error}"
    return statements, errors


def statement(node: ast.stmt, cell: int) -> Statement:
    # IPython allows `await` outside a function, so it must not spoil the rest of its cell.
    flags = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code = compile(ast.Module([node], []), f"cell {cell}", "exec", flags)
    inner = list(_nested(code))
    reads_later = _names(inner, "LOAD_NAME", "LOAD_GLOBAL")
    reads = _names([code], "LOAD_NAME", "LOAD_GLOBAL")
    if not isinstance(node, ast.FunctionDef):  # a comprehension or a class body runs at once
        reads |= reads_later
    binds = _names([code], "STORE_NAME", "STORE_GLOBAL")
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds = {"*"}
    opaque = bool(_names(inner, "STORE_GLOBAL") or (reads | reads_later) & _OPAQUE)
    changes = set() if isinstance(node, ast.FunctionDef | ast.ClassDef) else {*_changed(node)}
    return Statement(cell, node, code, binds, changes, reads, reads_later, opaque)


def _changed(node: ast.stmt) -> Iterator[str]:
    for target in ast.walk(node):
        if isinstance(target, ast.Attribute | ast.Subscript) and isinstance(target.ctx, ast.Store):
            owner = target.value
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield owner.id


def needed(statements: Sequence[Statement], names: set[str], position: int) -> list[int]:
    """Which statements give `names` the values that they have at `position`, by their indices."""
    kept, seen = set(), set()
    waiting = [(name, position) for name in names]
    while waiting:
        name, at = use = waiting.pop()
        if use not in seen:
            seen.add(use)
            for index in _binders(statements, name, at):
                kept.add(index)
                binder = statements[index]
                waiting += [(read, index) for read in binder.reads]
                waiting += [(read, call) for read in binder.reads_later for call in (at, position)]
    return sorted(kept)


def _binders(statements: Sequence[Statement], name: str, position: int) -> list[int]:
    found = []
    for index in reversed(range(position)):
        if {name, "*"} & (statements[index].binds | statements[index].changes):
            found.append(index)
            if name in statements[index].binds and isinstance(statements[index].node, _REPLACING):
                break
    if found or hasattr(builtins, name):
        return found
    # People run cells out of order, so a helper or an import may stand below its use.
    below = range(position, len(statements))
    return [i for i in below if name in statements[i].binds and not statements[i].reads][:1]


def _tree(source: str) -> ast.Module:
    source = _WRAPPING_MAGIC.sub("", source)
    try:
        return ast.parse(source, "this cell")
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        # `%pip` and `!ls` become calls to get_ipython(), which would hide what `%time` binds.
        source = TransformerManager().transform_cell(_TIMED.sub(r"\1", source))
        return ast.parse(source, "this cell")


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _names(codes: Sequence[CodeType], *operations: str) -> set[str]:
    """The compiler has already told global names from local ones, so its output is read."""
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in operations}
