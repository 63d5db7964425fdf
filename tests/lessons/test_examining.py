"""The verdict that the notebook and `grade` share, on functions typed as a learner would."""

import linecache
import sys
import time

import pytest
import torch

from rl_core import maths
from rl_core.lesson import Lesson, time_limit
from rl_core.lesson.content import exercises_of
from rl_core.lesson.examining import examine

EXERCISES = exercises_of("L04")
BACKUP = "def bellman_backup(values, transitions, rewards, discount):\n    "
RIGHT = BACKUP + "return rewards + discount * transitions @ values\n"
WRONG = BACKUP + "return rewards + transitions @ values\n"
BLANK = BACKUP + "raise NotImplementedError\n"
SWEEPS = """
def value_iteration(transitions, rewards, discount, sweeps):
    values = rewards[:, 0] * 0
    for _ in range(sweeps):
        values = {}(values, transitions, rewards, discount).amax(dim=1)
    return values
"""
CHAIN = torch.tensor([[[0.0, 1.0]], [[0.0, 0.0]]]), torch.tensor([[0.0], [1.0]]), 0.5, 2


def typed(code, namespace=None):
    namespace = namespace or {"__name__": "__main__", "maths": maths, "time": time}
    name = f"<cell {hash(code)}>"
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    exec(compile(code, name, "exec"), namespace)
    return namespace


def examined(code, name="bellman_backup"):
    return examine(EXERCISES, name, typed(code)[name])


@pytest.fixture
def short_limit(monkeypatch):
    monkeypatch.setattr(time_limit, "SECONDS", 0.5)


@pytest.mark.parametrize(
    "first", [WRONG, BLANK, "", BACKUP + "while True: pass\n"], ids=["wrong", "blank", "", "loops"]
)
def test_a_right_answer_is_not_blamed_for_an_earlier_one(first, short_limit):
    namespace = typed(first + SWEEPS.format("bellman_backup"))
    before = dict(namespace)
    found = examine(EXERCISES, "value_iteration", namespace["value_iteration"])
    assert (found.verdict.kind, found.stood_in) == ("passed", ("bellman_backup",))
    assert found.function(*CHAIN).tolist() == [0.5, 1.0]
    assert namespace == before


@pytest.mark.parametrize(
    "helper",
    [
        "step = bellman_backup",
        "def step(*given): return [bellman_backup(*given) for _ in 'x'][0]",
        "class Step:\n    def __call__(self, *given): return bellman_backup(*given)\nstep = Step()",
    ],
)
def test_an_earlier_answer_is_found_under_another_name_or_behind_a_helper(helper):
    found = examined(WRONG + helper + SWEEPS.format("step"), "value_iteration")
    assert (found.verdict.kind, found.stood_in) == ("passed", ("bellman_backup",))


def test_a_wrong_answer_is_still_wrong_on_a_stand_in():
    code = WRONG + SWEEPS.format("bellman_backup").replace("amax", "amin")
    assert examined(code, "value_iteration").verdict.kind == "wrong_value"


def test_a_helper_that_only_shares_an_exercises_name_is_left_alone():
    helper = "def discounted_return(now, later, discount): return now + discount * later\n"
    found = examined(
        helper + BACKUP + "return discounted_return(rewards, transitions @ values, discount)"
    )
    assert (found.verdict.kind, found.stood_in) == ("passed", ())


def test_breaking_an_earlier_answer_afterwards_does_not_reach_the_figures():
    namespace = typed(RIGHT + SWEEPS.format("bellman_backup"))
    found = examine(EXERCISES, "value_iteration", namespace["value_iteration"])
    assert (found.verdict.kind, found.stood_in) == ("passed", ())
    typed(WRONG, namespace)
    assert found.function(*CHAIN).tolist() == [0.5, 1.0]


def test_handing_on_the_librarys_answer_is_not_a_pass():
    call = "return maths.bellman_backup(values, transitions, rewards, discount)"
    assert examined(BACKUP + call).verdict.kind == "borrowed"
    assert (
        examined(SWEEPS.format("maths.bellman_backup"), "value_iteration").verdict.kind == "passed"
    )


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while discount < 9:\n        if discount:\n            values = values + 0",
        "while True:\n        time.sleep(0.01)",
        "while True:\n        try: values + 0\n        except Exception: pass",
        "while True:\n        print(discount)",
    ],
)
def test_an_endless_loop_is_stopped_and_quoted(loop, short_limit, capsys):
    verdict = examined(BACKUP + loop).verdict
    assert verdict.kind == "endless"
    assert verdict.details["lines"].split("\n")[1].strip() == loop.split("\n")[0]
    assert len(capsys.readouterr().out) < 11_000
    assert sys.getprofile() is None


def test_a_loop_that_fills_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(time_limit, "MEMORY", 20_000_000)
    loop = "kept = []\n    while True: kept.append(b'x' * 2_000_000); time.sleep(0.005)"
    assert examined(BACKUP + loop).verdict.kind == "too_big"


def test_a_slow_import_does_not_count_against_the_limit(short_limit, tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(1)")
    monkeypatch.syspath_prepend(tmp_path)
    assert examined(RIGHT.replace("return", "import slow_to_load; return")).verdict.kind == "passed"


def test_an_error_quotes_the_learners_line():
    assert examined(BACKUP + "return 1 / 0").verdict.details["error"].endswith("return 1 / 0")


@pytest.mark.parametrize("language", ["ko", "en"])
def test_the_tally_says_whose_functions_made_the_result(language, capsys):
    lesson = Lesson("L04", language)

    def tally():
        capsys.readouterr()
        lesson.tally()
        return capsys.readouterr().out

    assert lesson.text("tally.unmeasured") in tally()
    lesson.check("bellman_backup", typed(BLANK)["bellman_backup"])
    lesson.check("discounted_return", lambda rewards, discount: rewards)
    lesson.record(start_value=0.125)
    before = tally()
    assert lesson.text("tally.library", name="bellman_backup") in before
    assert lesson.text("tally.unchecked", name="value_iteration") in before
    assert lesson.text("tally.failed", name="discounted_return") in before
    assert "0.12" in before
    assert "L05" in before

    outdated = lesson.text("tally.outdated", names="bellman_backup")
    lesson.check("bellman_backup", typed(RIGHT)["bellman_backup"])
    assert outdated not in before
    assert outdated in tally()
    lesson.record(start_value=0.5)
    assert outdated not in tally()
    assert lesson.text("tally.exercises", passed=1, total=4) in tally()
