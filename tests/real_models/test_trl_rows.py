"""Users' rows on their way to TRL: their shapes, their lengths, and `show-data`."""

import copy
import json
import random

import pytest
from typer.testing import CliRunner

from rl_core import runs
from rl_core.adapters.trl import kinds
from rl_core.adapters.trl.data import examples_sha256, load_data
from rl_core.adapters.trl.showing import preview
from rl_core.adapters.trl.tokenizing import lengths_for
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.tasks import rows


def chat(*texts, first="user"):
    roles = ["user", "assistant"] if first == "user" else ["assistant", "user"]
    return [{"role": roles[n % 2], "content": text} for n, text in enumerate(texts)]


def said(*texts):
    return chat(*texts, first="assistant")


def write(path, values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values))
    return str(path)


SYSTEM = [{"role": "system", "content": "Be kind."}]


def test_pairs_equal_what_trl_makes_of_them():
    from trl import maybe_extract_prompt

    chance = random.Random(0)

    def texts(count):
        return chance.choices(["yes", "no", "not now"], k=count)

    for _ in range(200):
        chats = {
            key: chat("Well?", *texts(chance.choice([1, 3, 5]))) for key in ("chosen", "rejected")
        }
        plain = {key: "So " + " ".join(texts(chance.randint(1, 3))) for key in chats}
        explicit = {key: value[1:] for key, value in chats.items()} | {"prompt": chat("Well?")}
        framed = {key: SYSTEM + value for key, value in chats.items()} | {"prompt": "Well?"}
        for row in (chats, plain, explicit, framed, chats | {"prompt": "Well?"}):
            assert rows.preference(rows.Row("", row)) == maybe_extract_prompt(copy.deepcopy(row))


def test_sharegpts_chats_equal_what_trl_makes_of_them():
    from trl import maybe_convert_to_chatml

    row = {"conversations": [{"from": t["role"], "value": t["content"]} for t in chat(*"abcd")]}
    ours = rows.supervised(rows.Row("", row))
    assert ours["prompt"] + ours["completion"] == maybe_convert_to_chatml(row)["messages"]


@pytest.mark.parametrize(
    ("row", "prompt", "completion"),
    [
        ({"prompt": "a", "response": 7}, chat("a"), said("7")),
        ({"prompt": "a", "completion": "b", "system": "Be kind."}, SYSTEM + chat("a"), said("b")),
        ({"prompt": chat("a"), "completion": said(*"bcd")}, chat("a"), said(*"bcd")),
        ({"prompt": SYSTEM + chat("a"), "completion": chat(*"ab")}, SYSTEM + chat("a"), said("b")),
        ({"prompt": "a", "messages": chat(*"abcd")}, chat(*"abc"), said("d")),
        ({"messages": json.dumps(chat(*"ab")), "system": None}, chat("a"), said("b")),
        ({"text": "Once upon a time"}, "", "Once upon a time"),
    ],
)
def test_no_turn_of_a_supervised_row_is_lost(row, prompt, completion):
    assert rows.supervised(rows.Row("", row)) == {"prompt": prompt, "completion": completion}


@pytest.mark.parametrize(
    ("values", "settings", "message"),
    [
        ([{"chosen": "yes", "rejected": "no", "question": "?"}], {}, "missing.*'question'"),
        ([{"chosen": chat(*"ab"), "rejected": chat(*"cd")}], {}, "'prompt' is missing"),
        ([{"chosen": chat(*"abc"), "rejected": chat(*"ab")}], {}, "end with the assistant's"),
        ([{"chosen": [{"role": "tool", "content": "7"}], "rejected": "a"}], {}, "tool call"),
        ([{"chosen": "a b", "rejected": "a c"}], {"system_prompt": "Hi"}, "no place for a system"),
        (
            [{"chosen": "a b", "rejected": "a c"}, {"prompt": "a", "chosen": "b", "rejected": "c"}],
            {},
            r":1 is plain text, and .*:2 is a chat",
        ),
        (
            [{"prompt": SYSTEM + chat("a"), "chosen": "b", "rejected": "c", "system": "Be curt."}],
            {},
            "'system' differs",
        ),
    ],
)
def test_a_row_that_could_be_misread_is_refused(small, tmp_path, values, settings, message):
    with pytest.raises(InputError, match=message):
        load_data(small("dpo", data=write(tmp_path / "a.jsonl", values), **settings))


def test_chats_that_end_alike_are_different_prompts(small, tmp_path):
    values = [{"messages": chat(f"{n} ?", "no", "Sure?", "yes")} for n in range(40)]
    data = load_data(small("sft", data=write(tmp_path / "a.jsonl", values)))
    assert data.sizes == {"train": 36, "held_out": 2, "set_aside": 2}


@pytest.mark.parametrize(
    ("method", "expected"),
    [("sft", "cae188cb5df9a7c8 b452c81f6ef606b5"), ("dpo", "01e7d39a2be1e1da b22f49c94c5ef20e")],
)
def test_stored_runs_find_their_rows_hashes_unchanged(small, method, expected):
    """`resume` compares these with the card, so they are part of its format."""
    data = load_data(small(method))
    assert " ".join(examples_sha256(part)[:16] for part in data[:2]) == expected


LONG_ROWS = {
    "sft": lambda n, words: {"prompt": f"{n} ?", "completion": words},
    "sft of text": lambda n, words: {"text": f"{n} {words}"},
    "dpo": lambda n, words: {"prompt": f"{n} ?", "chosen": "no", "rejected": words},
    "dpo of text": lambda n, words: {"chosen": f"{n} ? no", "rejected": f"{n} ? {words}"},
}


@pytest.mark.parametrize("kind", LONG_ROWS)
def test_a_long_row_is_left_out_and_the_others_reach_trl_whole(
    small, tiny_qwen, tmp_path, caplog, kind
):
    make, method = LONG_ROWS[kind], kind[:3]
    path = write(tmp_path / "a.jsonl", [make(n, "yes " * (9 + n)) for n in range(6)])
    write(tmp_path / "test.jsonl", [make(7, "yes"), make(8, "yes " * 30)])
    config = small(method, data=path, steps=1)
    lengths = lengths_for(config, tiny_qwen)(load_data(config).train)
    trainer = runs.make_trainer(small(method, data=path, steps=1, max_length=lengths[3]))
    theirs = [
        row["input_ids"] if method == "sft" else row["prompt_ids"] + row["rejected_ids"]
        for row in trainer.trl.train_dataset
    ]
    assert [*map(len, theirs)] == lengths[:4]
    assert {ids[-1] for ids in theirs} == {trainer.tokenizer.eos_token_id}
    card = runs.train(trainer, tmp_path / "run")
    assert card["rows"]["sizes"] == {"train": 4, "held_out": 1, "set_aside": 0}
    [left_out] = card["rows"]["left_out"]
    assert (left_out["rows"], left_out["first"][0]) == (3, f"{path}:5")
    assert "Left out 3 rows: longer than max_length" in caplog.text


def test_mostly_long_rows_are_refused_with_the_length_that_fits(small):
    # A row is <s> user N ? </s> <s> assistant, 1 to 3 words, </s>, and N has up to 2 digits.
    with pytest.raises(InputError, match=r"longer than 10 tokens.*max_length=12\."):
        preview(small("sft", max_length=10))
    [obstacle] = kinds.preflight(small("sft", max_length=10), {"memory_gb": 100})["obstacles"]
    assert "longer than 10 tokens" in obstacle
    shown = preview(small("sft", max_length=10, max_too_long=1, eval_split="dev"))
    assert 0 < shown["sizes"]["train"] < 18


def show(*arguments):
    result = CliRunner().invoke(app, ["show-data", *arguments], catch_exceptions=False)
    return result.stdout


def test_show_data_needs_no_model_and_prints_no_control_character(tmp_path, hub):
    lines = "".join(f"{n}\x1b[2J;00{n}\n" for n in range(60))
    (path := tmp_path / "a.csv").write_text(f"Prompt;Completion\n{lines}Unanswered;\n")
    arguments = ["smollm2-sft", "--set", "task=null", f"data={path}"]
    shown = json.loads(show(*arguments, "--json"))
    assert shown["sizes"] == {"train": 54, "held_out": 3, "set_aside": 3}
    assert (len(shown["train"]), len(shown["held_out"])) == (20, 3)
    assert shown["train"][0] == {"prompt": chat("0\x1b[2J"), "completion": said("000")}
    text = show(*arguments)
    assert "Left out 1 row: 'completion' is empty" in text and "max_length: not checked" in text
    assert "assistant: '000'" in text and "\x1b" not in text
    assert hub.requests == []


def test_show_data_gives_a_tasks_problems_with_their_answers():
    for row in json.loads(show("smollm2-grpo", "--json"))["held_out"]:
        _, _, a, _, b = row["prompt"][-1]["content"].rstrip("?").split()
        assert row["answer"] == str(int(a) + int(b))


def test_a_hub_data_set_in_two_formats_is_read_once(small, pairs, hub):
    files = {"train.jsonl": pairs.read_bytes(), "train.json": pairs.read_bytes()}
    hub.publish("someone/pairs", files, "c" * 40)
    on_hub = load_data(small("dpo", data="hf://datasets/someone/pairs"))
    assert on_hub[:2] == load_data(small("dpo"))[:2]
