"""What changes a hash, and what does not."""

import pytest

from generator import fingerprints

MODULE = '''"""Scaling."""
import math

class Empty:
    pass

def scaled(x, by=2, *rest, name=None, **more):
    match x:
        case [first, *_] if first > 0:
            return {**more, "first": first}
    label = f"{name!r:>{by}} 값 {x=}" f"{by:.2f}{x:}" "🫨"
    return [lambda: math.sqrt(x) * by, label, b"\\0", 1e-4, ...][0:2]
'''


@pytest.fixture
def hashed(tmp_path):
    def of(text, suffix=".py"):
        path = tmp_path / f"file{suffix}"
        path.write_bytes(text.encode())
        return fingerprints.of_file(path)

    return of


def test_the_hash_is_the_same_on_every_python(hashed):
    assert hashed(MODULE) == "4142314863236554"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import math", "# Why.\n\nimport math  # for sqrt"),
        ('"""Scaling."""', ""),
        ("    pass", '    """Nothing."""'),
        ("    match x", '    """Scale x."""\n    match x'),
        ("(x, by=2,", "(\n    x,\n    by = 2,"),
        ('"first"', "'first'"),
        ("1e-4", "0.0001"),
        ("\n", "\r\n"),
    ],
)
def test_comments_docstrings_and_layout_do_not_count(hashed, old, new):
    assert old in MODULE
    assert hashed(MODULE.replace(old, new)) == hashed(MODULE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("by=2", "by=2.0"),
        ("by=2", "by='2'"),
        ("> 0", "> False"),
        ("> 0", ">= 0"),
        ("name=None", "name"),
        (" 값 ", " 값 # "),
        ("!r", "!s"),
        (".2f", ".3f"),
        ("[0:2]", "[0::2]"),
        ("    label", "            label"),
        ("import math", "import math ("),
    ],
)
def test_any_change_of_meaning_counts(hashed, old, new):
    assert old in MODULE
    assert hashed(MODULE.replace(old, new)) != hashed(MODULE)


def test_a_recipe_is_hashed_by_its_values(hashed):
    plain = hashed("steps: 60\nend: 'a # b'\n", ".yaml")
    assert hashed('# Why.\nsteps: 60  # enough\n\nend: "a # b"', ".yaml") == plain
    assert hashed("steps: 60\nend: 'a # c'\n", ".yaml") != plain
    assert hashed("steps: '60'\nend: 'a # b'\n", ".yaml") != plain


def test_confirming_a_recorded_result_makes_no_lesson_stale(hashed):
    plain = hashed('{"cards": [1], "made_by": "a"}', ".json")
    assert hashed('{"cards": [1], "made_by": "b"}', ".json") == plain
    assert hashed('{"cards": [2], "made_by": "a"}', ".json") != plain


def test_what_a_cell_displays_counts():
    cells = ["x = '값'; x", "x = '값'; x ;", "x = '값'; x\n'shown'", "x = '값'; x\n'other'"]
    assert len(set(map(fingerprints.of_cell, cells))) == len(cells)
    assert fingerprints.of_cell("x = '값'; x  # so;") == fingerprints.of_cell(cells[0])
