"""Each example learns, by the commands in its own docstring."""

import ast
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted(ROOT.glob("examples/*.py"))


def commands(name):
    docstring = (ROOT / "examples" / name).read_text("utf-8").split('"""')[1]
    return re.findall(r"^ +rl-core (.+)", re.sub(r"\\\n +", "", docstring), re.MULTILINE)


@pytest.fixture
def run(as_typed, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return as_typed


def test_the_task_is_learned_from_rewards_alone(run):
    (card,) = map(run, commands("largest.py"))
    assert card["before"]["pass@1"] < 0.2 and card["after"]["pass@1"] >= 0.9


def test_the_tool_is_learned_by_imitation_and_then_by_practice(run):
    imitated, practised = map(run, commands("fares.py"))
    assert imitated["before"]["pass@1"] == 0 and imitated["after"]["pass@1"] > 0.1
    assert practised["after"]["pass@1"] > practised["before"]["pass@1"] + 0.1
    assert practised["after"]["without_tool"] < 0.3


def test_the_loss_learns_beside_ours(run):
    (command,) = commands("sapo.py")
    ours, theirs = run(command + " --seeds 1")["recipes"]
    assert min(ours["iqm"], theirs["iqm"]) > 0.6
    assert ours["scores"] != theirs["scores"]


def test_no_example_is_left_untested():
    assert [path.stem for path in EXAMPLES] == ["fares", "largest", "sapo"]


@pytest.mark.parametrize("page", ["own-task.md", "ko/own-task.md"])
@pytest.mark.parametrize("name", ["largest", "sapo"])
def test_the_manual_shows_the_examples_own_code_and_commands(name, page):
    def bodies(code):
        functions = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.FunctionDef)]
        return {f.name: ast.dump(f.body[-1]) for f in functions}

    page = (ROOT / "docs" / page).read_text("utf-8")
    shown = bodies("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)))
    assert bodies((ROOT / f"examples/{name}.py").read_text("utf-8")).items() <= shown.items()
    assert all(command in page for command in commands(f"{name}.py"))
