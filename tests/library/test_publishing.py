"""Writing a folder's files again, and the commands that do."""

import json
import random
import shutil

import pytest

from rl_core import publishing, runs
from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.publishing import RECORD, publish
from rl_core.runs.comparison import experiment
from rl_core.runs.report import write_report

SMALL = runs.load_recipe("bandit-ucb", steps=1, pulls=5, eval_episodes=5)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.is_file()}


@pytest.mark.parametrize("seed", range(5))
def test_no_edit_is_ever_lost_and_every_other_file_is_fresh(tmp_path, seed):
    draw, edits = random.Random(seed), {}
    for step in range(25):
        files = {name: f"{name} {draw.randrange(3)}".encode() for name in draw.sample("abcd", 3)}
        kept = publish(tmp_path, files, prune=draw.random() < 0.5)
        assert (files | edits).items() <= contents(tmp_path).items()
        assert {each.path.name for each in kept} == files.keys() & edits.keys()
        name = draw.choice(sorted(contents(tmp_path)))
        if draw.random() < 0.5:
            edits[name] = f"note {step}".encode()
            (tmp_path / name).write_bytes(edits[name])
        else:
            edits.pop(name, None)
            (tmp_path / name).unlink()


def test_an_interrupted_call_is_finished_by_the_next(tmp_path, monkeypatch):
    def stop_at_b(path, data):
        if path.name == "b":
            raise KeyboardInterrupt
        path.write_bytes(data)

    publish(tmp_path, dict.fromkeys("ab", "1"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(publishing, "write_atomically", stop_at_b)
        publish(tmp_path, dict.fromkeys("ab", "2"))
    assert contents(tmp_path) == {"a": b"2", "b": b"1"}
    assert publish(tmp_path, dict.fromkeys("ab", "3")) == []
    assert contents(tmp_path) == {"a": b"3", "b": b"3"}


def test_a_current_folder_is_not_written_to(tmp_path, monkeypatch):
    publish(tmp_path, {"a": "1"})
    monkeypatch.delattr(publishing, "write_json")
    monkeypatch.delattr(publishing, "write_atomically")
    assert publish(tmp_path, {"a": "1"}) == []


def test_records_of_the_first_release_and_of_a_later_one(tmp_path):
    out, old = tmp_path / "out", sha256("1")
    out.mkdir()
    for name in ("a", "b", "../outside"):
        (out / name).write_text("1")
    files = {"a": old, "b": [old], "../outside": old}
    (out / RECORD).write_text(json.dumps({"schema_version": 1, "files": files}))
    publish(out, dict.fromkeys("ab", "2"), prune=True)
    assert (contents(out), contents(tmp_path)) == ({"a": b"2", "b": b"2"}, {"outside": b"1"})
    (out / RECORD).write_text('{"schema_version": 2}')
    with pytest.raises(InputError, match="newer rl_core"):
        publish(out, {"a": "3"})


def test_a_note_in_a_reports_table_is_kept(tmp_path, caplog):
    runs.train(runs.make_trainer(SMALL), run := tmp_path / "run")
    write_report(tmp_path, {"first": [run]})
    with (tmp_path / "runs.csv").open("a") as table:
        table.write("my note\n")
    before = contents(tmp_path)
    write_report(tmp_path, {"second": [run]})
    after = contents(tmp_path)
    assert [name for name in before if before[name] == after[name]] == ["runs.csv"]
    [newer] = after.keys() - before.keys()
    assert b"second" in after[newer]
    assert newer in caplog.text


@pytest.mark.parametrize("has_record", [True, False])
def test_notes_in_a_comparison_are_kept(tmp_path, monkeypatch, has_record):
    def train_all(configs, **_):
        for run in [run for run in configs if not run.exists()]:
            runs.train(runs.make_trainer(configs[run]), run)
        return {run: runs.read_card(run) for run in configs}

    monkeypatch.setattr(experiment, "train_all", train_all)
    configs = dict.fromkeys("ab", SMALL)
    plain, noted = tmp_path / "plain", tmp_path / "noted"
    runs.compare(configs, plain, seeds=2)
    if not has_record:
        (plain / RECORD).unlink()
    shutil.copytree(plain, noted)
    for path in noted.glob("[!.]*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"note": "mine"}))
    for home in (plain, noted):
        runs.compare(configs, home, seeds=3)
    assert contents(plain).keys() == {"plan.json", "comparison.json"}
    assert json.loads(contents(plain)["comparison.json"])["seeds"] == [0, 1, 2]
    assert all(b"mine" in contents(noted)[name] for name in contents(plain))
    assert json.loads(contents(noted)["plan.json"])["seeds"] == 3
    [newer] = noted.glob("comparison.new-*.json")
    assert json.loads(newer.read_bytes())["seeds"] == [0, 1, 2]
