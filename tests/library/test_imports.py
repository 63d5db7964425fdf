"""What the layers cannot show: circles inside one, and tasks imported outside theirs."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import rl_core

LIBRARY = Path(rl_core.__file__).parent


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("rl_core", cache_dir=None)
    needs = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(needs).static_order()]) == len(needs)  # a circle raises


def test_no_trainer_run_or_adapter_imports_a_particular_task():
    named = re.compile(r"rl_core\.tasks\.(countdown|gsm8k|addition|practice)\b")
    users = set()
    for path in LIBRARY.rglob("*.py"):
        place = path.relative_to(LIBRARY)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and place.parts[0] not in ("tasks", "lesson"):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                users |= {place.as_posix() for name in names if named.match(name)}
    assert users == {"cli/data.py"}  # the command `countdown-data`
