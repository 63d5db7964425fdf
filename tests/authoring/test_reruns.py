"""A cell that shows a result shows the same one when it is run again after the last cell."""

import pytest

from generator.audit import audit
from generator.check import check
from generator.checks.reruns import check_reruns, figure_cells
from generator.lesson import LessonSource
from generator.source import Cell

SHOW = "lesson.show(x, 'key')"
DRAW = f"def draw():\n    {SHOW}"


def lesson_of(cells):
    code = [Cell("ko.py", 0, "code", f"c{index}", text) for index, text in enumerate(cells)]
    return LessonSource("L00_sample", code, [], None)


# The cells, and the one that changes `x` under another.
CHANGED = {
    "assigned": (["x = 1", SHOW, "y, *x = 2, 3"], "c2"),
    "a loop's variable": (["x = 1", SHOW, "for x in range(3): pass"], "c2"),
    "with": (["x = 1", SHOW, "with open(y) as x: pass"], "c2"),
    "a walrus in a comprehension": (["x = 1", SHOW, "[x := y for y in z]"], "c2"),
    "imported": (["x = 1", SHOW, "from math import pi as x"], "c2"),
    "imported from elsewhere": (["from math import x", SHOW, "from torch import x"], "c2"),
    "defined": (["x = 1", SHOW, "def x(): pass"], "c2"),
    "deleted": (["x = 1", SHOW, "del x"], "c2"),
    "an item": (["x = {}", SHOW, "x[0].name = 2"], "c2"),
    "appended to": (["x = []", SHOW, "x.append(2)"], "c2"),
    "in place": (["x = y", SHOW, "x.mul_(2)"], "c2"),
    "by the cell itself": (["x = 1", f"x = x / 2\n{SHOW}"], "c1"),
    "added to by the cell itself": (["x = 1", f"x += 1\n{SHOW}"], "c1"),
    "by an earlier figure": ([f"x = 1\n{SHOW}", "x = 2", SHOW], "c0"),
    "under a function": ([f"x = 1\n{DRAW}", "def both(): draw()", "both()", "x = 2"], "c3"),
    "under a stored function": (["x = 1\ndef f(): x", "g = [f]", "print(g[0]())", "x = 2"], "c3"),
    "under a lambda": (["x = 1\nf = {0: lambda: x}", "print(f[0]())", "x = 2"], "c2"),
    "under a method": (
        ["x = 1\nclass A:\n def f(self): return x", "print(A().f())", "x = 2"],
        "c2",
    ),
    "under a comprehension": (["x = [1]", "print([x for x in x])", "x = 2"], "c2"),
    "under a table": (["x = 1", "lesson.table('key', x)", "x = 2"], "c2"),
}
UNCHANGED = {
    "the cell's own name": [f"x = 1\n{SHOW}", f"for x in y:\n    {SHOW}", "x = 2"],
    "before the figure": ["x = 1", "x = 2", SHOW],
    "a parameter": ["x = 1\ndef f(x): print(x)", "f(0)", "x = 2"],
    "a later function's local": ["x = 1", SHOW, "def f():\n    x = 2"],
    "a later comprehension's": ["x = 1", SHOW, "y = [x for x in range(3)]"],
    "a function that is not called": [f"x = 1\n{DRAW}", "x = 2"],
    "only a finished call read it": ["x = 1\ndef f(): return x\ny = f()", "print(y)", "x = 2"],
    "a repeated import": ["import x", SHOW, "import x", SHOW],
    "a checked exercise": ["x = maths.gae", SHOW, "x = lesson.check('gae', gae)"],
}


@pytest.mark.parametrize("cells, culprit", CHANGED.values(), ids=CHANGED)
def test_the_cell_that_changes_what_a_result_reads_is_named(cells, culprit):
    [finding] = check_reruns(lesson_of(cells))
    assert finding.place == f"ko.py:1 [{culprit}]"
    assert "this changes `x`" in finding.problem


@pytest.mark.parametrize("cells", UNCHANGED.values(), ids=UNCHANGED)
def test_a_name_may_be_used_again_where_no_result_depends_on_it(cells):
    assert list(check_reruns(lesson_of(cells))) == []


def test_a_figure_may_be_drawn_by_a_function_of_an_earlier_cell():
    cells = figure_cells(lesson_of([DRAW, "draw()", "print(1)", "lesson.show_map()"]))
    assert [cell.id for cell in cells] == ["c1", "c3"]


def test_check_names_both_cells(project):
    project.edit("ko", "# copy weights", "print(total)\ntotal = 0")
    found = "\n".join(map(str, check(project)))
    assert "[picture]: this changes `total`, so [picture] would show something else" in found


def test_an_audit_names_each_figure_that_comes_out_differently(project):
    def drawing(value):
        title = f"figure, axes = plots.figure(width=1, height=1)\naxes.set_title({value})"
        return f'{title}\nlesson.show(figure, "picture")'

    cells = {
        "state": "import torch\ncounter, once = iter(range(9)), [0]",
        "fails": drawing("once.pop()"),
        "seeded": f"torch.manual_seed(0)\n{drawing('torch.rand(1).item()')}",
        "unseeded": drawing("torch.rand(1).item()"),
        "text": f"{drawing(0)}\nprint(next(counter))",
    }
    added = "".join(f'# %% id="{name}"\n{code}\n\n' for name, code in cells.items())
    project.edit("ko", '# %% id="picture"', f'{added}# %% id="picture"')
    _, findings = audit(project, languages=["en"], redraw=True)
    again = "(en) run again after the last cell, it "
    assert {f.place.split()[-1]: f.problem.removeprefix(again) for f in findings} == {
        "[fails]": "fails with IndexError: pop from empty list",
        "[unseeded]": "draws another figure.",
        "[text]": "shows other text.",
    }
