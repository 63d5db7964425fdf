"""The reader of users' files: formats, spreadsheets, limits, and what is held out."""

import csv
import hashlib
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rl_core.errors import InputError
from rl_core.tasks import gsm8k, rows
from rl_core.tasks.countdown import full_size
from rl_core.tasks.rows import reading, records

COLUMNS = ["prompt", "label"]
CLEAN = [("Which agent?", "007"), ('A "quote", and; more', "1.10"), ("두 줄\n질문", "배송")]


def pair(row):
    return rows.prompt(row), row.text("label")


def read(path, content=None):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    found = rows.read([path], COLUMNS, pair, ledger := rows.Ledger())
    return [item for _, item in found], ledger


def table(lines, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(lines)
    return text.getvalue()


def objects(pairs):
    return [dict(zip(COLUMNS, one, strict=True)) for one in pairs]


def json_lines(path, values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values))
    return path


SAVED = {
    "plain.csv": table([COLUMNS, *CLEAN], lineterminator="\n"),
    "excel.CSV": table([COLUMNS, *CLEAN]).encode("utf-8-sig"),
    "semicolons.csv": "sep=;\r\n" + table([COLUMNS, *CLEAN], delimiter=";"),
    "tabs.tsv": table([COLUMNS, *CLEAN], delimiter="\t"),
    "titled.csv": table([["Prompt", ""], [], [" PROMPT", "Label "], *CLEAN]),
    "gaps.csv": table([[*COLUMNS, ""], ["", "", ""], *CLEAN, [], [" ", ""]]),
    "indexed.csv": table([["", *COLUMNS], *((n, *one) for n, one in enumerate(CLEAN))]),
    "typed.csv": "prompt, label\n" + table(CLEAN).replace(",007", ", 007"),
    "list.json": json.dumps(objects(CLEAN), indent=2).replace('"1.10"', "1.10"),
    "lines.json": "\n\n".join(json.dumps(one, indent=1) for one in objects(CLEAN)),
    "lines.jsonl": "\r\n".join(map(json.dumps, objects(CLEAN))).replace("label", "Label"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_rows(tmp_path, name):
    found, ledger = read(tmp_path / name, SAVED[name])
    assert found == CLEAN and not ledger.counts
    assert {type(text) for one in found for text in one} == {str}


def test_parquet_gives_the_same_rows_and_names_a_row_by_its_number(tmp_path):
    from pyarrow import Table, parquet

    path = tmp_path / "rows.parquet"
    parquet.write_table(Table.from_pylist(objects([*CLEAN, ("Blank", None)])), path)
    found, ledger = read(path)
    assert (found, ledger.places) == (CLEAN, {"'label' is empty": [f"{path}, row 4"]})
    with pytest.raises(InputError, match="not a whole Parquet file"):
        read(path, path.read_bytes()[:-9])


CELLS = st.text('ab가 ,;\t"\n0', min_size=1).filter(str.strip)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(pairs=st.lists(st.tuples(CELLS, CELLS), min_size=1), delimiter=st.sampled_from(",;\t"))
def test_whatever_csv_writes_is_read_back(tmp_path_factory, pairs, delimiter):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    assert read(path, table([COLUMNS, *pairs], delimiter=delimiter))[0] == pairs


def test_all_that_is_not_used_is_told_with_its_line(tmp_path):
    header = [*COLUMNS, "author"]
    lines = [["Tickets"], header, ["a\nb", "x", "Kim"], ["c", ""], header, ["", "y"], ["e"]]
    found, ledger = read(path := tmp_path / "t.csv", table(lines))
    assert found == [("a\nb", "x")]
    assert [*ledger.lines()] == [
        f"Left out 2 rows: 'label' is empty ({path}:5, {path}:8).",
        f"Left out 1 row: it repeats the header ({path}:6).",
        f"Left out 1 row: 'prompt' is empty ({path}:7).",
        f"{path}:1: what stands above the header of t.csv is not read.",
        f"{path}: these columns are not used: 'author'.",
    ]


REFUSED = {
    "cp949.csv": ("prompt,label\na,b\n질문,답".encode("cp949"), ":3: not UTF-8.*CP949.*CSV UTF-8"),
    "utf16.tsv": ("prompt\tlabel\na\tb".encode("utf-16"), "UTF-16.*CSV UTF-8"),
    "book.xlsx": ("PK", "save as CSV UTF-8"),
    "comma.csv": ("prompt,label\na,b\nwell, then,c", ":3: 3 cells under a header of 2"),
    "open.csv": ('prompt,label\n"a,b\nc,d\n"e",f', ":2: a cell starts with a quote"),
    "twice.csv": ("prompt,label,Label\na,b,c", ":1: two columns are 'label'"),
    "other.csv": ("ask;say\na;b", "no header names.*first row has 'ask', 'say'"),
    "half.csv": ("prompt,tag\na,b", ":2: 'label' is missing. The columns are 'prompt', 'tag'"),
    "bare.csv": ("prompt,label\n", "no rows to use"),
    "twice.jsonl": ('\n{"prompt": "a", "prompt": "b"}', ":2: an object has the key 'prompt' twice"),
    "emoji.jsonl": (r'{"prompt": "a\ud83d", "label": "b"}', ":1: the text holds half of a"),
    "comma.json": ('[\n{"prompt": "a", "label": "b"},\n{,}]', ":3: not valid JSON"),
    "deep.json": ('{"prompt": ' + "[" * 32 + "]" * 32 + "}", "nested over 32 deep"),
    "deeper.json": ("[" * 100_000, "nested over 32 deep"),
    "long.jsonl": (json.dumps({"prompt": ["x" * 900_000]}), "'prompt' must be text, or messages"),
    "repr.csv": (table([COLUMNS, [[{"role": "user", "content": "a"}], "b"]]), "not valid JSON"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_rightly_is_refused_briefly(tmp_path, name):
    content, message = REFUSED[name]
    with pytest.raises(InputError, match=message) as refusal:
        read(tmp_path / name, content)
    assert len(str(refusal.value)) < 600


@pytest.mark.parametrize(
    ("module", "limit", "name"),
    [
        (reading, "LARGEST_FILE", "a.csv"),
        (reading, "MOST_ROWS", "a.csv"),
        (records, "LARGEST_UNPACKED", "a.parquet"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit, name):
    from pyarrow import Table, parquet

    (tmp_path / "a.csv").write_bytes(SAVED["excel.CSV"])
    parquet.write_table(Table.from_pylist(objects(CLEAN)), tmp_path / "a.parquet")
    monkeypatch.setattr(module, limit, 2)
    with pytest.raises(InputError, match=r" 2 (bytes|rows)\. Use a part"):
        read(tmp_path / name)


def test_a_cell_may_be_longer_than_csvs_own_limit(tmp_path):
    long = [("x" * 200_000, "y")]
    assert read(tmp_path / "a.csv", table([COLUMNS, *long]))[0] == long


def test_csv_is_read_with_none_of_the_heavy_libraries(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(SAVED["excel.CSV"])
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "trl", "pyarrow", "pandas", "huggingface_hub"]))
from rl_core.tasks import rows
print(len(rows.read(rows.fetch({str(path)!r}).files, ["prompt"], rows.prompt, rows.Ledger())))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "3"


def load(path, **options):
    ledger = rows.Ledger()
    splits = rows.load(rows.fetch(str(path)), COLUMNS, pair, lambda p: p[0], ledger, **options)
    return [[prompt for _, (prompt, _) in part] for part in splits], ledger


def questions(path, numbers):
    return json_lines(path, objects((f"Is {n} odd?", n % 2) for n in numbers))


def test_the_lowest_hashes_are_dev_and_the_highest_test_in_the_files_order(tmp_path):
    (train, dev, test), ledger = load(questions(tmp_path / "a.jsonl", [*range(60), *range(60)]))
    prompts = [f"Is {n} odd?" for n in range(60)]
    ranks = sorted(prompts, key=lambda text: hashlib.sha256(text.encode()).digest())
    assert (set(dev), set(test)) == (set(ranks[:3]), set(ranks[-3:]))
    assert train == [prompt for prompt in prompts * 2 if prompt in ranks[3:-3]]
    assert not ledger.counts


@pytest.mark.parametrize(
    ("own", "name"),
    [
        ("mine.jsonl", "held_out.jsonl"),
        ("mine.jsonl", "Test.csv"),
        ("mine.jsonl", "validation.jsonl"),
        ("shop_train.jsonl", "shop_test.jsonl"),
    ],
)
def test_a_held_out_file_is_used_and_its_prompts_are_not_trained_on(tmp_path, own, name):
    held_out = [("Is  4 odd? ", "0"), ("Is 99 odd?", "1")]
    json_lines(tmp_path / name, objects(held_out))
    if name.endswith("csv"):
        (tmp_path / name).write_bytes(table([COLUMNS, *held_out]).encode())
    (train, _, test), ledger = load(path := questions(tmp_path / own, range(6)), needs_dev=False)
    assert test == [prompt for prompt, _ in held_out]
    assert train == [f"Is {n} odd?" for n in (0, 1, 2, 3, 5)]
    assert ledger.places == {"the same prompt is held out": [f"{path}:5"]}


def test_dev_is_taken_from_the_training_rows_unless_it_was_brought(tmp_path):
    path = questions(tmp_path / "train.jsonl", range(40))
    questions(tmp_path / "test.jsonl", [50, 51, 52])
    assert [*map(len, load(tmp_path)[0])] == [38, 2, 3]
    questions(tmp_path / "held_out.jsonl", [60])
    assert [*map(len, load(path)[0])] == [40, 1, 3]


def test_a_neighbour_that_cannot_serve_as_held_out_is_named(tmp_path):
    path = questions(tmp_path / "mine.jsonl", range(9))
    questions(tmp_path / "test.json", range(9))
    with pytest.raises(InputError, match="nothing is left to train on"):
        load(path)
    json_lines(tmp_path / "test.json", [{"debug": True}])
    with pytest.raises(InputError, match=r"test.json:1: .* lies beside mine.jsonl"):
        load(path)
    (tmp_path / "test.csv").touch()
    with pytest.raises(InputError, match="could both be meant"):
        load(path)


TURNS = st.lists(st.sampled_from(["a", "b", "a ", "c  d", "c d", "e", "f"]), min_size=1, max_size=2)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(chats=st.lists(TURNS, max_size=40))
def test_every_row_is_accounted_for_and_no_prompt_is_on_both_sides(chats):
    chats = [[{"role": "user", "content": c} for c in chat] for chat in [*chats, *"xyz"]]
    ledger = rows.Ledger()
    splits = rows.divide([("", chat) for chat in chats], lambda chat: chat, ledger, "chats")
    assert all(splits) and sum(map(len, splits)) + ledger.counts.total() == len(chats)
    train, dev, test = (
        {tuple(tuple(turn["content"].split()) for turn in chat) for _, chat in part}
        for part in splits
    )
    assert not train & (dev | test)


def test_gsm8k_rows_in_a_spreadsheet_lose_the_questions_of_the_test_file(tmp_path):
    def write(name, numbers):
        lines = [["Question", "Answer"], *((f"Half of {2 * n}?", f"#### {n}") for n in numbers)]
        (tmp_path / name).write_bytes(table(lines, delimiter=";").encode())

    write("mine.csv", range(12))
    write("held_out.csv", [11, 12])
    splits = gsm8k.data.load(rows.fetch(str(tmp_path / "mine.csv")), ledger := rows.Ledger())
    assert [problem.answer for _, problem in splits.test] == ["11", "12"]
    assert {int(problem.answer) for _, problem in splits.train + splits.dev} == set(range(11))
    assert ledger.counts.total() == 1


def test_countdown_rows_in_a_spreadsheet_are_held_out_by_their_numbers(tmp_path):
    lines = [["nums", "target"], [[1, 2, 3], 6], [[2, 3, 4], 9]]
    (path := tmp_path / "mine.csv").write_bytes(table(lines).encode())
    others = [{"numbers": [4, 3, 2], "target": 24}, {"numbers": [5, 5, 5], "target": 15}]
    json_lines(tmp_path / "test.jsonl", others)
    splits = full_size.load(rows.fetch(str(path)), ledger := rows.Ledger())
    assert [[problem.target for _, problem in part] for part in splits] == [[6], [24], [15]]
    assert ledger.places == {"the same prompt is held out": [f"{path}:3"]}
