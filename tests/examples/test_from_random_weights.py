"""`tiny-grpo`, as it ships, learns a task in one file from rewards alone."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/tasks.md").read_text("utf-8")


@pytest.mark.parametrize("task", ["largest", "heaviest"], ids=["digits", "Korean words"])
def test_the_manuals_task_reaches_its_figure(task, as_typed, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    (code,) = (block for block in blocks if f'register("{task}")' in block)
    (tmp_path / "mine.py").write_text(code, "utf-8")
    card = as_typed(f"train tiny-grpo --code mine.py --set task={task}")
    assert card["before"]["pass@1"] < 0.2 and card["after"]["pass@1"] >= 0.9
