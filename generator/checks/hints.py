"""Each of an exercise's usual mistakes has its hint. `checks.py` is read here, and never run."""

import ast
from collections.abc import Iterator
from string import Formatter

from generator.findings import Finding
from generator.lesson import LessonSource
from generator.project import Project, number
from rl_core.files import read_text
from rl_core.lesson.content import CHECKS, TEXTS

Names = dict[str, ast.expr]


class UnclearError(Exception):
    """Only running the file would tell what the expression on this line is."""


def check_hints(project: Project, lesson: LessonSource) -> Iterator[Finding]:
    path = project.content / number(lesson.stem) / CHECKS
    if not path.is_file():
        return
    name, texts = project.name(path), lesson.catalogue.entries
    try:
        keys = hint_keys(read_text(path, name))
    except SyntaxError as error:
        yield Finding(f"{name}:{error.lineno}", f"{error.msg}.", "Correct that line.")
        return
    except UnclearError as error:
        fix = 'Write the names out, as in {"sign": ...}, here or in a function of this file.'
        yield Finding(f"{name}:{error}", "cannot tell which hints this needs.", fix)
        return
    named = [next(iter(call.args), None) for _, call in lesson.calls("check")]
    checked = {node.value if isinstance(node, ast.Constant) else None for node in named}
    for key, line in keys.items():
        if checked.isdisjoint({key.partition(".")[0], None}):  # None: it could be any exercise
            continue
        if key not in texts:
            fix = f"Add the text '{key}' to {TEXTS}, in both languages."
            yield Finding(f"{name}:{line}", "this mistake has no hint.", fix)
        elif _has_fields(texts[key].get("ko", "")):
            place = f"{lesson.catalogue.place(key)} [{key}]"
            yield Finding(place, "nothing fills a hint's fields.", "Write a brace as {{ or }}.")


def hint_keys(source: str) -> dict[str, int]:
    """Each `exercise.mistake`, with its line. One borrowed from another lesson is left out."""
    names: Names = {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                names |= {name: value} if value else {}
            case ast.FunctionDef(name=name, body=[*_, ast.Return(ast.expr() as value)]):
                names[name] = value
    keys = {}
    for exercise, (_, made) in _entries(ast.Name("EXERCISES", lineno=1), names).items():
        match _followed(made, names):
            case ast.Call(ast.Name("Exercise"), arguments, keywords):
                given = [*arguments[2:3], *(k.value for k in keywords if k.arg == "mistakes")]
                for mistakes in given:
                    for mistake, (line, _) in _entries(mistakes, names).items():
                        keys[f"{exercise}.{mistake}"] = line
    return keys


def _followed(node: ast.expr, names: Names) -> ast.expr:
    """What a name holds, or what a function of the file returns."""
    match node:
        case ast.Name(name) | ast.Call(ast.Name(name)) if name in names:
            return _followed(names[name], {key: names[key] for key in names if key != name})
    return node


def _entries(node: ast.expr, names: Names) -> dict[str, tuple[int, ast.expr]]:
    if not isinstance(written := _followed(node, names), ast.Dict):
        raise UnclearError(written.lineno)
    entries: dict[str, tuple[int, ast.expr]] = {}
    for key, value in zip(written.keys, written.values, strict=True):
        if key is None:
            entries |= _entries(value, names)
        elif isinstance(key, ast.Constant):
            entries[str(key.value)] = key.lineno, value
        else:
            raise UnclearError(key.lineno)
    return entries


def _has_fields(text: str) -> bool:
    try:
        return any(field is not None for _, field, _, _ in Formatter().parse(text))
    except ValueError:  # a stray brace, which the catalogue's own check reports
        return False
