import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import prose
from generator.source import read_cells
from rl_core.errors import InputError

CLEAN = """# %% [markdown] id="a" tags=["core"]
# 왜?
#
# 정책

# %% id="b"
# copy weights
# ls
x = 1
"""


def read(folder, content):
    (folder / "L.py").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_cells(folder / "L.py", "L.py")


def test_comments_that_look_like_magics_stay_comments(tmp_path):
    cells = [(c.id, c.kind, c.line, c.tags, c.text) for c in read(tmp_path, CLEAN)]
    assert cells == [
        ("a", "markdown", 1, ["core"], "왜?\n\n정책"),
        ("b", "code", 6, [], "# copy weights\n# ls\nx = 1"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.rstrip(),
        CLEAN + "\n\n",
    ],
    ids=[
        "byte-order mark",
        "CRLF",
        "NFD",
        "trailing spaces",
        "no-break spaces",
        "no final newline",
        "blank lines",
    ],
)
def test_an_ordinary_save_reads_like_a_clean_file(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, CLEAN)


SLIPS = {
    "CP949": (CLEAN.encode("cp949"), 2, "UTF-8"),
    "UTF-16": (CLEAN.encode("utf-16"), 1, "UTF-8"),
    "oversized": (CLEAN + "#" * 2_000_000, 1, "larger than"),
    "empty": ("", 1, "no cells"),
    "no space before id": (CLEAN.replace('%% id="b"', '%%id="b"'), 6, "marker"),
    "no space before kind": (CLEAN.replace("%% [", "%%["), 1, "marker"),
    "no space after hash": (CLEAN.replace('# %% id="b"', '#%% id="b"'), 6, "marker"),
    "misspelt kind": (CLEAN.replace("markdown", "markdwon"), 1, "marker"),
    "unquoted id": (CLEAN.replace('"b"', "b"), 6, "marker"),
    "curly quotes": (CLEAN.replace('"b"', "“b”"), 6, "straight quotes"),
    "unquoted tag": (CLEAN.replace('"core"', "core"), 1, "tags="),
    "unknown tag": (CLEAN.replace('"core"', '"cor"'), 1, "Did you mean 'core'"),
    "skipped cell": (CLEAN.replace('"b"', '"b" tags=["skip-execution"]'), 6, "cannot have the tag"),
    "unknown option": (CLEAN.replace("tags", "tag"), 1, "Did you mean 'tags'"),
    "indented marker": (CLEAN.replace('# %% id="b"', '  # %% id="b"'), 6, "marker"),
    "unclosed fence": (CLEAN.replace("# 정책", "# ```python"), 4, "never closed"),
    "code in markdown": (CLEAN.replace("# 정책", "y = 2"), 4, "not a comment"),
    "prose as code": (
        CLEAN.replace('[markdown] id="a" tags=["core"]', 'id="a"'),
        1,
        "only comments",
    ),
    "missing id": (CLEAN.replace(' id="b"', ""), 6, "no ID"),
    "repeated id": (CLEAN.replace('"b"', '"a"'), 6, "also on line 1"),
    "Hangul id": (CLEAN.replace('"b"', '"셀"'), 6, "cannot be a cell ID"),
    "conflict": (CLEAN.replace("# 정책", "<<<<<<< HEAD"), 4, "merge conflict"),
    "conflict in prose": (CLEAN.replace("# 정책", "# >>>>>>> theirs"), 4, "merge conflict"),
    "line separator": (CLEAN.replace("정책", "정\u2028책"), 4, "U.2028"),
    "second byte-order mark": (CLEAN + "\ufeff" + CLEAN, 10, "U.FEFF"),
    "nested too deeply": (CLEAN.replace("x = 1", "x = " + "-" * 50_000 + "1"), 6, "too deeply"),
    "shell command": (CLEAN.replace("x = 1", "!pip install x"), 9, "plain Python"),
    "text before the first cell": ("x = 0\n" + CLEAN, 1, "before the first cell"),
}


@pytest.mark.parametrize(("content", "line", "message"), SLIPS.values(), ids=SLIPS)
def test_a_slip_gets_its_file_line_and_fix(tmp_path, content, line, message):
    with pytest.raises(InputError, match=rf"(?s)L\.py:{line}\b.*{message}"):
        read(tmp_path, content)


words = st.lists(
    st.sampled_from(["정책", "왜?", "ls", "%pip", "!x", "# 제목", "$a$", "'''", '"', "cd a"]),
    min_size=1,
    max_size=4,
).map(" ".join)


@given(
    st.lists(
        st.tuples(st.booleans(), st.lists(words, min_size=1, max_size=3)), min_size=1, max_size=5
    )
)
def test_any_cells_come_back_as_written(tmp_path_factory, cells):
    script, expected = "", []
    for index, (is_prose, lines) in enumerate(cells):
        comments = "\n".join(f"# {line}" for line in lines)
        body = comments if is_prose else f"{comments}\nx = {index}"
        script += f'# %%{" [markdown]" * is_prose} id="c{index}"\n{body}\n\n'
        expected.append("\n".join(lines) if is_prose else body)
    assert [cell.text for cell in read(tmp_path_factory.mktemp("cells"), script)] == expected


SAVES = {
    "spaces": lambda text: text.replace("\n", " \t\n"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "no final newline": str.rstrip,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
}


@given(st.sets(st.sampled_from(list(SAVES))))
def test_any_mix_of_ordinary_saves_reads_like_a_clean_file(tmp_path_factory, chosen):
    folder, text = tmp_path_factory.mktemp("saves"), CLEAN
    for name, save in SAVES.items():
        text = save(text) if name in chosen else text
    assert read(folder, text) == read(folder, CLEAN)


slips = st.sampled_from(
    [*"#%[]\"'= \n\t\\(“", "```", '"""', "# %%", "# In[1]:", "# ---", "\x0c", ""]
)


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 3), slips), max_size=3))
def test_any_typing_slip_loses_no_text_or_gets_its_place(tmp_path_factory, edits):
    text = CLEAN
    for position, removed, typed in edits:
        text = text[:position] + typed + text[position + removed :]
    try:
        cells = read(tmp_path_factory.mktemp("slips"), text)
    except InputError as error:
        assert re.match(r"(?s)L\.py:\d+\b.*Fix: ", str(error))
        return
    markers = {cell.line for cell in cells}
    written = [line for n, line in enumerate(text.split("\n"), 1) if n not in markers]
    kept = [cell.text for cell in cells]
    assert re.sub(r"[#\s]", "", "".join(kept)) == re.sub(r"[#\s]", "", "".join(written))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('# %% id="a"\nx = 1' + " + 1" * 400, "over 100 levels"),
        ('# %% id="a" tags=' + "[" * 90_000 + "]\nx = 1", "cannot read tags"),
        ("# %% " + "x" * 90_000 + "\nx = 1", "cannot read the cell marker"),
        ('# %% id="' + "x" * 90_000 + '"\nx = 1', "cannot be a cell ID"),
    ],
    ids=["long sum", "brackets", "marker", "ID"],
)
def test_an_outsized_source_gets_a_short_refusal(tmp_path, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(tmp_path, content.encode())
    assert len(str(refusal.value)) < 400


def test_a_code_span_that_wraps_hides_no_link_after_it():
    text = "Run `a\nb`, see [this](x.md), then `c`.\n\nA lone ` and\n\n[that](y.md) `"
    shown = prose.outside_literals(text)
    assert "[this](x.md)" in shown and "[that](y.md)" in shown and "`a" not in shown
