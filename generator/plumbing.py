"""Counting the lines in view that only draw, tabulate or record.

docs/lesson-reference.md has the rule.

python -m generator.plumbing [L04 ...]
"""

import ast
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from generator.folding import TAG
from generator.project import Project, number
from generator.source import Cell, read_cells
from rl_core.errors import InputError

LIMIT = 0.10
_REPORTS = {"lesson.show", "lesson.table", "lesson.record", "lesson.claim"}
_CANVASES = {"plots", "figure", "axes", "panels"}
# Calls that move values about, or summarise them for display.
_ARRANGING = {
    *("dict", "list", "tuple", "zip", "enumerate", "range", "sorted", "reversed", "len"),
    *("str", "int", "float", "round", "format", "join", "text", "append", "extend"),
    *("items", "keys", "values", "item", "tolist", "detach", "numpy", "tensor", "stack"),
    *("mean", "min", "max"),
}
_BLOCKS = ast.For | ast.If | ast.With | ast.While | ast.FunctionDef


@dataclass(frozen=True)
class Count:
    """Of one cell in view. `plumbing` has line numbers of the source file."""

    cell: Cell
    lines: int
    plumbing: list[int]


def count(cells: Sequence[Cell]) -> list[Count]:
    """For each code cell that is neither folded nor an exercise."""
    trees = {cell.id: ast.parse(cell.text) for cell in cells if cell.kind == "code"}
    folded = [trees[cell.id] for cell in cells if TAG in cell.tags]
    found = _plumbing(list(trees.values()), folded)
    counts = []
    for cell in cells:
        if cell.kind == "code" and not {TAG, "exercise"} & {*cell.tags}:
            lines = [line.strip() for line in cell.text.split("\n")]
            code = {n for n, line in enumerate(lines, 1) if line and not line.startswith("#")}
            spans = [_span(node) for node in _statements(trees[cell.id]) if node in found]
            marked = sorted(cell.line + n for n in code if any(n in span for span in spans))
            counts.append(Count(cell, len(code), marked))
    return counts


def share(counts: Sequence[Count]) -> float:
    return sum(len(each.plumbing) for each in counts) / max(sum(each.lines for each in counts), 1)


def count_course(project: Project, names: Sequence[str] = ()) -> dict[str, list[Count]]:
    paths = {number(stem): project.source(stem, "ko") for stem in project.select(names)}
    return {name: count(read_cells(path, project.name(path))) for name, path in paths.items()}


def _plumbing(trees: Sequence[ast.Module], folded: Sequence[ast.Module]) -> set[ast.stmt]:
    """Grown from the statements that show something, back through those that only serve them."""
    statements = [node for tree in trees for node in _statements(tree)]
    found = {node for tree in folded for node in _statements(tree)}
    reads = {node: _names(node, ast.Load) for node in statements}
    drawers = _CANVASES | {
        alias.asname or alias.name
        for node in statements
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("rl_core.plots")
        for alias in node.names
    }

    def only_serves(node: ast.stmt) -> bool:
        written = _written(node)
        later = statements[statements.index(node) + 1 :]
        readers = [other for other in later if written & reads[other] - _written(other)]
        return bool(readers) and found.issuperset(readers)

    size = -1
    while size < len(found):
        size = len(found)
        for node in statements:
            draws = bool(drawers & reads[node])
            if isinstance(node, _BLOCKS):
                inside = [each for each in _statements(node) if each is not node]
                if found.issuperset(inside):
                    found.add(node)
            elif draws or _reports(node) or (_arranges(node) and only_serves(node)):
                found.add(node)
            if draws or (isinstance(node, ast.FunctionDef) and node in found):
                drawers |= _canvases(node, drawers)
    return found


def _canvases(node: ast.stmt, drawers: set[str]) -> set[str]:
    """The further names through which this statement lets the code draw."""
    if isinstance(node, ast.FunctionDef):
        used = {name for each in _statements(node) for name in _names(each, ast.Load)}
        return {node.name} if used & drawers else set()
    is_new_figure = isinstance(node, ast.Assign) and "plots.figure(" in ast.unparse(node.value)
    return _written(node) if is_new_figure else set()


def _reports(node: ast.stmt) -> bool:
    called = [ast.unparse(each.func) for each in _own(node) if isinstance(each, ast.Call)]
    return bool(_REPORTS.intersection(called)) or {"print", "lesson.text"} <= {*called}


def _arranges(node: ast.stmt) -> bool:
    """Whether it only regroups values. Arithmetic computes, and literals alone set something up."""
    parts = list(_own(node))
    calls = [ast.unparse(each.func) for each in parts if isinstance(each, ast.Call)]
    computes = any(isinstance(each, ast.BinOp | ast.AugAssign | ast.Compare) for each in parts)
    literal = not _names(node, ast.Load) and any(isinstance(each, ast.Constant) for each in parts)
    return not computes and not literal and {c.rpartition(".")[2] for c in calls} <= _ARRANGING


def _written(node: ast.stmt) -> set[str]:
    """The names that it binds, and those of the lists and dictionaries that it fills."""
    if isinstance(node, ast.Assign):
        targets = node.targets
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        method = node.value.func
        fills = isinstance(method, ast.Attribute) and method.attr in ("append", "extend")
        targets = [method] if fills else []
    else:
        return set()
    return {name for target in targets for name in _roots(target)}


def _roots(target: ast.expr) -> Iterator[str]:
    if isinstance(target, ast.Name):
        yield target.id
    elif isinstance(target, ast.Tuple | ast.List):
        for each in target.elts:
            yield from _roots(each)
    elif isinstance(target, ast.Subscript | ast.Attribute | ast.Starred):
        yield from _roots(target.value)


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    """In the order of the text."""
    if isinstance(node, ast.stmt):
        yield node
    for child in ast.iter_child_nodes(node):
        yield from _statements(child)


def _own(node: ast.AST) -> Iterator[ast.AST]:
    """Its parts, without the statements of its body."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield from _own(child)


def _names(node: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    return {n.id for n in _own(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _span(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _summary(name: str, counts: Sequence[Count]) -> str:
    marked, lines = sum(len(each.plumbing) for each in counts), sum(each.lines for each in counts)
    return f"{name}: {marked} of {lines} lines in view ({share(counts):.1%})"


def main(names: Sequence[str]) -> int:
    """The exit status is 1 if a lesson is not under the limit."""
    try:
        course = count_course(Project(Path(__file__).parents[1]), names)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    for name, counts in course.items():
        print(_summary(name, counts))
        for each in counts:
            if each.plumbing:
                lines = ", ".join(map(str, each.plumbing))
                print(f"  {each.cell.file} [{each.cell.id}] lines {lines}")
    print(_summary("All", [each for counts in course.values() for each in counts]))
    over = [name for name, counts in course.items() if share(counts) >= LIMIT]
    if over:
        print(f'Not under {LIMIT:.0%}: {", ".join(over)}. Move them to cells with tags=["{TAG}"].')
    return int(bool(over))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
