"""An export's reward, loaded as verl loads it, in a process that has none of this project."""

import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from typer.testing import CliRunner

from rl_core import user_code
from rl_core.algorithms.objective import ADVANTAGES, LOSSES
from rl_core.cli import app
from rl_core.errors import InputError
from rl_core.files import read_json_lines, sha256
from rl_core.tasks.countdown.full_size import make_problems
from rl_core.tasks.registry import TASKS

# One process serves several exports, as importing torch takes seconds. Each gets its own rl_core.
CALL = """
import builtins, importlib.util, json, sys
from concurrent.futures import ThreadPoolExecutor
results, imported = [], set()
def noted(name, scope=None, *rest, usual=builtins.__import__, **more):
    if (scope or {}).get("__name__", "").startswith("rl_core"):
        imported.add(name.partition(".")[0])
    return usual(name, scope, *rest, **more)
builtins.__import__ = noted
for path, calls in json.load(sys.stdin):
    for name in [name for name in sys.modules if name.partition(".")[0] == "rl_core"]:
        del sys.modules[name]
    spec = importlib.util.spec_from_file_location("custom_module", path + "/reward.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    ours = [m.__file__ for name, m in sys.modules.items() if name.startswith("rl_core")]
    assert all(file.startswith(path) for file in ours), ours
    def score(call):
        row, response = call
        return module.compute_score(
            data_source=row["data_source"], solution_str=response, extra_info=row["extra_info"],
            ground_truth=row["reward_model"]["ground_truth"], reward_router_address=None,
        )
    results.append(list(ThreadPoolExecutor(2).map(score, calls)))
print(json.dumps([results, [*imported - {"rl_core", *sys.stdlib_module_names}]]))
"""
HEAD = "import random\nfrom pathlib import Path\nfrom rl_core import algorithms, tasks\n"
PLAIN = """
@tasks.register("largest")
class Largest(tasks.Task):
    def problems(self):
        for line in open("digits.txt"):  # from the working folder, and in no fixed order
            digits = random.sample(line.split(), 3)
            yield tasks.Problem(" ".join(digits) + " :", max(digits))

    def reward(self, response, problem):
        return self.correct(response, problem) - len(response) / 100

@algorithms.register_loss("plain")
def plain(logprobs, old_logprobs, advantages, mask): ...

@algorithms.register_advantages("raw")
def raw(rewards): ...
"""
# Its problems are not JSON, come in a set's order, and share prompts.
WORDS = """
from dataclasses import dataclass
from verl_neighbour.spelling import backwards

@dataclass(frozen=True)
class Riddle:
    prompt: str
    word: str
    letters: frozenset

@tasks.register("mirror")
class Mirror(tasks.Task):
    weights = {"right": 0.75, "score": 0.25}

    def problems(self):
        words = set((Path(__file__).parent / "lists/words.txt").read_text("utf-8").split())
        return (Riddle(word[:-1], word, frozenset(word)) for word in words)

    def correct(self, response, problem):
        return response == backwards(problem.word)

    def reward_parts(self, response, problem):
        return {"right": self.correct(response, problem), "score": {*response} <= problem.letters}
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's working folder. What their files register is forgotten afterwards."""
    (folder := tmp_path / "home").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(user_code, "files_run", [])
    for registry in (TASKS, LOSSES, ADVANTAGES):
        monkeypatch.setattr(registry, "_parts", dict(registry))
        monkeypatch.setattr(registry, "origins", dict(registry.origins))
    return folder


def export(folder, recipe, *arguments):
    arguments = ["export-verl", recipe, "--out", str(folder), "--json", *arguments]
    return json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)


def rows(folder, name="train"):
    return read_json_lines(folder / f"{name}.jsonl")


def asked(row):
    return row["prompt"][-1]["content"]


def on_the_cluster(home, calls):
    """`calls` has each export's (row, response) pairs. The user's files go, and exports move."""
    for path in home.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    given = [[str(f.rename(f.with_name(f"옮긴 {f.name}"))), pairs] for f, pairs in calls.items()]
    command = [sys.executable, "-I", "-c", CALL]
    done = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results, imported = json.loads(done.stdout)
    listed = Path(given[0][0], "requirements.txt").read_text().splitlines()
    packages = packages_distributions()
    assert {packages[name][0].lower() for name in imported} - {*listed} == {"torch"}  # vLLM's
    return results


def test_the_librarys_tasks_reward_without_their_files(tmp_path, home):
    countdown, gsm8k, labels, verdict, addition = (tmp_path / name for name in "abcde")
    summary = export(countdown, "countdown-dapo")
    first, train = make_problems(1024, 256)[0][0], rows(countdown)
    assert (asked(train[0]), len(train), summary["config"]["thinking"]) == (first.question, 1024, 1)
    assert not {*map(asked, train)} & {*map(asked, rows(countdown, "held_out"))}
    assert all(sha256((countdown / n).read_bytes()) == h for n, h in summary["files"].items())
    answers = [first.solution, "+".join(map(str, first.numbers)), "7", ""]
    calls = {countdown: [(train[0], f"<answer>{answer}</answer>") for answer in answers]}
    export(verdict, "countdown-grpo", "--set", "reward=correct")
    calls[verdict] = calls[countdown]

    sums = [{"question": f"{n} thousand?", "answer": f"#### {n},000"} for n in range(1, 51)]
    (home / "sums").mkdir()
    (home / "sums/train.jsonl").write_text("\n".join(map(json.dumps, sums)))
    (home / "sums/test.jsonl").write_text(json.dumps(sums[0]))
    written = export(gsm8k, "qwen3-0.6b-gsm8k", "--set", "data=sums", "gpus=1")
    assert written["problems"] == {"train": 45, "held_out": 4} and written["rows"]["left_out"]
    assert sums[0]["question"] not in map(asked, rows(gsm8k) + rows(gsm8k, "held_out"))
    row = rows(gsm8k, "held_out")[-1]
    calls[gsm8k] = [(row, f"#### {asked(row).split()[0]}000"), (row, "#### 7")]

    (home / "표.csv").write_text(
        "문제,답\n" + "".join(f"{n}의 절반,{n / 2}\n" for n in range(60)), "utf-8"
    )
    columns = ["task=rows", "data=표.csv", "prompt_column=문제", "answer_column=답", "match=number"]
    export(labels, "tiny-grpo", "--set", *columns)
    row = rows(labels)[7]
    calls[labels] = [(row, f"It is {int(asked(row)[:-4]) / 2:.2f}."), (row, "It is 99.")]

    export(addition, "smollm2-grpo", "--set", "task=addition", "gpus=1")
    row = rows(addition)[-1]
    total = sum(map(int, re.findall(r"\d+", asked(row))))
    calls[addition] = [(row, f"The sum is {total}."), (row, f"The sum is {total + 1}.")]

    results = on_the_cluster(home, calls)
    assert [[(one["score"], one["acc"]) for one in each] for each in results] == [
        [(1, 1), (0.5, 0), (0.3, 0), (0, 0)],
        [(1, 1), (0, 0), (0, 0), (0, 0)],
        [(1, 1), (0, 0)],
        [(1, 1), (0, 0)],
        [(1, 1), (0, 0)],
    ]
    assert summary["settings"]["algorithm.filter_groups.metric"] in results[0][0]


def write_plain(home):
    (home / "mine.py").write_bytes((HEAD + PLAIN).replace("\n", "\r\n").encode())
    lines = (f"{a} {b} {c}\n" for a in range(10) for b in range(a) for c in range(b))
    (home / "digits.txt").write_text("".join(lines))


def test_a_users_task_goes_along_unchanged_and_gives_its_own_reward(tmp_path, home):
    write_plain(home)
    plain, mirror = tmp_path / "plain", tmp_path / "mirror"
    summary = export(plain, "tiny-grpo", "--code", "mine.py", "--set", "task=largest")
    assert (plain / "code/mine.py").read_bytes() == (home / "mine.py").read_bytes()
    assert "entropy_weight: 0.2" in summary["not_carried_over"][0]
    assert summary["config"]["thinking"] is False
    every = rows(plain) + rows(plain, "held_out")
    calls = {plain: [(row, r) for row in every for r in (max(asked(row).split()[:3]), "none")]}

    (home / "words.py").write_text(HEAD + WORDS)
    for name, text in {
        "verl_neighbour/spelling.py": "def backwards(word):\n    return word[::-1]\n",
        "lists/words.txt": " ".join(f"말{n}{end}" for n in range(30) for end in "ab"),
        "lists/.env": "private",
    }.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(text, "utf-8")
    given = ["--code", "words.py", "--include", "lists", "--set", "task=mirror", "gpus=1"]
    export(mirror, "smollm2-grpo", *given)
    assert not (mirror / "code/lists/.env").exists()
    calls[mirror] = [(row, "a" + asked(row)[::-1]) for row in rows(mirror)]

    largest, mirrored = on_the_cluster(home, calls)
    assert largest == [{"score": 0.99, "acc": 1}, {"score": -0.04, "acc": 0}] * len(every)
    right = {"score": 1, "acc": 1, "right": 1, "reward_score": 1}
    assert mirrored.count(right) == mirrored.count(dict.fromkeys(right, 0)) == 24


def test_a_task_that_would_be_another_on_the_cluster_is_refused(tmp_path, home):
    (home / "mine.py").write_text(
        HEAD
        + """
@tasks.register("secret")
class Secret(tasks.Task):
    def __init__(self):
        self.bonus = float(Path("bonus.txt").exists())

    def problems(self):
        return (tasks.Problem(str(n), str(n)) for n in range(60))

    def reward(self, response, problem):
        return self.bonus
"""
    )
    (home / "bonus.txt").touch()
    with pytest.raises(InputError, match=r"(?s)earns .*'score': 0.0.*'score': 1.0.*--include"):
        export(tmp_path / "out", "tiny-grpo", "--code", "mine.py", "--set", "task=secret")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("recipe", ["tiny-grpo", "smollm2-grpo"])
@pytest.mark.parametrize("setting", ["loss=plain", "advantages=raw"])
def test_a_users_objective_is_refused_by_name(tmp_path, home, recipe, setting):
    write_plain(home)
    with pytest.raises(InputError, match=setting.replace("=", " is ") + ", which cannot be"):
        export(tmp_path / "out", recipe, "--code", "mine.py", "--set", setting)
