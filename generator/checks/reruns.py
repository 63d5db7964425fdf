"""A cell that shows a result must show the same one when it is run again after the last cell.

This follows names. What names cannot tell, such as a model that is trained further or a random
generator that has moved on, is left to `audit --redraw`.
"""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field

from generator.findings import Finding
from generator.lesson import LessonSource
from generator.source import Cell

_FIGURES = {"lesson.show", "lesson.show_map"}
_RESULTS = {*_FIGURES, "lesson.table", "print"}
_CHANGING = {"add", "append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def figure_cells(lesson: LessonSource) -> list[Cell]:
    """The cells that draw, themselves or through a function of the lesson's."""
    return [flow.cell for flow in _flows(lesson) if flow.reads & _FIGURES]


def check_reruns(lesson: LessonSource) -> Iterator[Finding]:
    flows = _flows(lesson)
    for index, reader in enumerate(flows):
        for name in sorted(reader.reads) if reader.reads & _RESULTS else []:
            makers = [flow for flow in flows[:index] if name in flow.writes]
            # An earlier result, shown again, would put its own value back under the name.
            earlier = [flow for flow in makers[:-1] if flow.reads & _RESULTS]
            for other in [*earlier, *flows[index:]]:
                if name in other.writes and not other.keeps(name, makers):
                    yield other.cell.finding(
                        f"this changes `{name}`, so [{reader.cell.id}] would show something else "
                        "when it is run again.",
                        "Give this value a name of its own.",
                        other.writes[name],
                    )


@dataclass
class _Flow:
    """What one cell takes from other cells, and the line on which it writes each name."""

    cell: Cell
    reach: dict[str, set[str]]  # for each name that holds functions, the globals that they read
    reads: set[str] = field(default_factory=set)
    writes: dict[str, int] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)  # where each imported name is from

    def keeps(self, name: str, makers: list["_Flow"]) -> bool:
        """Whether the new value does the same: a repeated import, or a checked exercise."""
        if makers and name in self.imports:
            return self.imports[name] == makers[-1].imports.get(name)
        return f"{name} = lesson.check(" in self.cell.text

    def visit(self, node: ast.AST, local: frozenset[str] = frozenset()) -> None:
        """In the order in which Python runs it. `local` are a comprehension's own names."""
        if isinstance(node, _DEFINITIONS):
            self.reach[node.name] = _globals_of(node)
            self.writes.setdefault(node.name, node.lineno)
            return
        if isinstance(node, ast.Lambda):  # it may be called at once, as a `key=` is
            for free in _globals_of(node) - local:
                self._read(free)
            return
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", "")
            self.imports |= {a.asname or a.name: f"{module}.{a.name}" for a in node.names}
        if isinstance(node, _COMPREHENSIONS):
            self.visit(node.generators[0].iter, local)
            local |= {name for loop in node.generators for name in _stored(loop.target)}
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            self._read(node.target.id)
        # Values come before the targets that they are assigned to.
        first = getattr(node, "iter", None) or getattr(node, "value", None)
        for child in sorted(ast.iter_child_nodes(node), key=lambda child: child is not first):
            self.visit(child, local)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in local:
            self._read(node.id)
        elif isinstance(node, ast.Attribute) and ast.unparse(node) in _RESULTS:
            self._read(ast.unparse(node))
        elif isinstance(node, ast.Assign):
            self._assign(node)
        if isinstance(node, ast.expr | ast.Expr | ast.alias):
            name = _written(node)
            if name and name not in local:
                self.writes.setdefault(name, node.lineno)

    def _assign(self, node: ast.Assign) -> None:
        """Functions that are stored, and not called here, read their globals later."""
        parts = list(ast.walk(node.value))
        called = [part.func for part in parts if isinstance(part, ast.Call)]
        later: set[str] = set()
        for part in parts:
            if isinstance(part, ast.Lambda):
                later |= _globals_of(part)
            elif isinstance(part, ast.Name) and part not in called:
                later |= self.reach.get(part.id, set())
        for name in _stored(node):
            self.reach[name] = later

    def _read(self, name: str) -> None:
        seen, waiting = set(), [name]
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                waiting += self.reach.get(name, ())
                if name not in self.writes:
                    self.reads.add(name)


def _flows(lesson: LessonSource) -> list[_Flow]:
    reach: dict[str, set[str]] = {}
    flows = [_Flow(cell, reach) for cell in lesson.cells("code")]
    for flow in flows:
        flow.visit(ast.parse(flow.cell.text))
    return flows


def _stored(node: ast.AST) -> set[str]:
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _written(node: ast.AST) -> str | None:
    """The name that `node` binds, or whose value it changes in place."""
    if isinstance(node, ast.alias):
        return node.asname or node.name.split(".")[0]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        node = node.value.func
        method = getattr(node, "attr", "")
        if method not in _CHANGING and not method.endswith("_"):  # as torch's in-place ones do
            return None
    elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
        return None
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _globals_of(function: ast.AST) -> set[str]:
    parts = [ast.unparse(part) for part in ast.walk(function) if isinstance(part, ast.Attribute)]
    names = _RESULTS.intersection(parts)
    scopes = list(symtable.symtable(ast.unparse(function), "cell", "exec").get_children())
    while scopes:
        scope = scopes.pop()
        names |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
        scopes += scope.get_children()
    return names
