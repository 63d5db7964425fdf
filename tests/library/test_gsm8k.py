import json
import random

import pytest

from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.tasks import gsm8k
from rl_core.tasks.gsm8k import data


@pytest.mark.parametrize(
    ("response", "answer"),
    [
        ("It costs 8,000 won.", "8000"),
        ("#### 8000", "8,000"),
        (r"So it is $\boxed{9{,}500}$.", "9500"),
        (r"\boxed{\$1,\!250.50}", "1250.5"),
        ("#### -3", "-3"),
        ("The change is −$3.", "-3"),
        ("She sold 72 clips, in all.", "72"),
        ("The answer is 72, as shown.", "72"),
        ("#### 42" + " and 7 more" * 500, "42"),
        ("#### 42\n- 7 were left", "42"),
        ("#### **$18.00**, after 3 days", "18"),
        ("#### 5\nNo, wait.\n#### 6", "6"),
        ("#### Step 1\nAdd them to get 12", "12"),
        ("#### 1. Find the total\nIt is 18", "18"),
        ("\\boxed{18}\n#### 2. Check", "18"),
        ("#### 42. That is 7 more", "42"),
        ("#### 5 + 3 = 8", "8"),
        ("<think>#### 4</think>There are 9.", "9"),
        ("<answer> 15 </answer> in 2 ways", "15"),
        ("#### 3/4", "0.75"),
        (r"\boxed{\frac{1}{2}}", ".5"),
        ("답은 1,200원입니다.", "1200"),
        ("Well...5", "5"),
    ],
)
def test_the_final_number_is_read_however_it_is_spelled(response, answer):
    assert gsm8k.score(response, answer) == gsm8k.Score(correct=True)
    assert gsm8k.score(response, answer).total == 1.0
    assert gsm8k.score(response, "7").total == 0.0


@pytest.mark.parametrize(
    "response",
    ["", "three", "#### -3", "#### 3.5", "#### 3,000", "#### 3/4", "3 4 5", "<think>3", "3/0"],
)
def test_a_near_miss_is_wrong(response):
    assert not gsm8k.score(response, "3").correct


@pytest.mark.parametrize("rest", [r" \times 7", "^{2}", r"\sqrt{2}", "e5"])
def test_the_first_number_of_a_formula_is_not_its_value(rest):
    assert not gsm8k.score(rf"\boxed{{3{rest}}}", "3").correct


@pytest.mark.parametrize(
    "piece", ["9", "1,111", ",111", "#", "#### ", "####1+", " ", "\\boxed{", "\\frac{1", "<think>"]
)
def test_a_huge_response_is_scored(piece):
    assert not gsm8k.score("1" + piece * 5_000, "7").correct


def test_no_text_raises():
    pieces = [*"0179,./-$ {}\n٣²", "####", "{,}", "\\boxed{", "\\frac{", "}{", "<think>", "\ud800"]
    chance = random.Random(0)
    texts = ["".join(chance.choices(pieces, k=8)) for _ in range(5000)]
    assert {gsm8k.score(text, "7").total for text in texts} == {0.0, 1.0}


def test_a_reference_that_is_no_number_is_refused():
    with pytest.raises(InputError, match="not a number"):
        gsm8k.score("anything", "many")


def sums(numbers):
    return [{"question": f"What is {n} + 1?", "answer": f"Add.\n#### {n + 1:,}"} for n in numbers]


def write(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def test_dev_comes_from_train_and_is_the_same_from_any_source_in_any_order(tmp_path):
    rows = sums(range(6000))
    write(tmp_path / "train.jsonl", rows)  # no test.jsonl: training must not need it
    train, dev = (gsm8k.problems(split, tmp_path) for split in ("train", "dev"))
    assert (len(train), len(dev), len({*train, *dev})) == (5500, 500, 6000)
    assert set(gsm8k.problems("dev", {"train": rows[::-1]}.__getitem__)) == set(dev)
    assert all(gsm8k.score(problem.solution, problem.answer).correct for problem in dev)


def test_a_repeated_question_stays_on_one_side(tmp_path):
    path = write(tmp_path / "mine.jsonl", sums(range(30)) * 2)
    train, dev = (gsm8k.problems(split, path) for split in ("train", "dev"))
    assert (len(train), len(dev)) == (54, 6)
    assert not set(train) & set(dev)


def test_the_test_split_is_only_for_testing(tmp_path, monkeypatch):
    path = write(tmp_path / "test.jsonl", sums(range(5)))
    monkeypatch.setattr(data, "_FIRST_TEST_QUESTION", sha256("What is 2 + 1?"))
    assert [problem.answer for problem in gsm8k.problems("test", tmp_path)] == [*"12345"]
    for split in ("train", "dev"):
        with pytest.raises(InputError, match=r"test.jsonl:3: this is from GSM8K's test split"):
            gsm8k.problems(split, path)
    with pytest.raises(InputError, match="give the folder"):
        gsm8k.problems("test", path)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"question": "Cut', "not valid JSON"),
        ("[" * 100_000, "lists and objects are nested over 32 deep"),
        ("[1]", "not a JSON object"),
        ('{"answer": "#### 1"}', "'question' is missing"),
        ('{"question": "Why?", "answer": 1}', "'answer' is missing, empty or not text"),
        ('{"question": "Why?", "answer": "1"}', "the answer must end with its number"),
        ('{"question": "Why?", "answer": "#### one"}', "the answer must end with its number"),
    ],
    ids=range(7),
)
def test_a_malformed_row_is_reported_with_its_line(tmp_path, line, message):
    path = write(tmp_path / "train.jsonl", [{"question": "One\u2028line", "answer": "#### 1"}])
    path.write_text(f"{path.read_text('utf-8')}\n{line}\n", "utf-8")
    with pytest.raises(InputError, match=f"train.jsonl:3: {message}"):
        gsm8k.problems("train", path)
