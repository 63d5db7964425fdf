"""The clinic's faults and their repairs, and the check that judges a loop by its behaviour."""

import functools
import math
import random
from collections import defaultdict
from pathlib import Path

import pytest
import torch

from generator.project import Project
from generator.render import Course
from rl_core.lesson import Lesson, clinic, time_limit
from rl_core.lesson.clinic import broken, diagnosis, repaired
from rl_core.lesson.clinic.probing import probe_loop, probe_the_probes
from rl_core.lesson.content import exercises_of
from rl_core.lesson.grading.attempts import find_attempts, mark
from rl_core.lesson.handout.notebooks import without_solutions
from rl_core.workspace import notebooks

opened = functools.cache(Lesson)
ONE_UPDATE = """
def grpo_loop(policy, problems, marker, count, log):
    adam = torch.optim.Adam(policy.parameters(), 0.01)
    for _ in range(count):
        some = random.sample(problems, 16)
        drawn = lm.sample(policy, some, group=8, max_tokens=4)
        texts = drawn.responses(policy.tokenizer)
        r = torch.tensor([marker(some[i // 8], texts[i]) for i in range(128)]).view(16, 8)
        gain = (r - r.mean(1, True)) / (r.std(1, keepdim=True) + 1e-6)
        new = lm.token_logprobs(policy, drawn)
        ratio = (new - new.detach()).exp()
        loss = -(ratio * gain.view(-1, 1))[drawn.mask].mean()
        loss.backward()
        log(drawn, new, r)
        adam.step()
        adam.zero_grad()
"""
MINIBATCHES = """
def grpo_loop(model, prompts, reward, steps, watch):
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.005)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.1, steps)
    for step in range(steps):
        asked = [prompts[i] for i in torch.randint(len(prompts), (12,)).repeat_interleave(10)]
        rollout = lm.sample(model, asked, temperature=1.2, max_tokens=3)
        scores = map(reward, asked, rollout.responses(model.tokenizer))
        rewards = torch.tensor(list(scores)).double().view(12, 10)
        advantages = (rewards - rewards.mean(dim=1, keepdim=True)).view(-1, 1)
        for number, rows in enumerate(torch.randperm(120).chunk(2)):
            batch, gain = rollout[rows], advantages[rows]
            logprobs = lm.token_logprobs(model, batch)
            ratio = torch.exp(logprobs - batch.logprobs)
            terms = torch.min(ratio * gain, ratio.clip(0.8, 1.28) * gain)
            model.zero_grad()
            (-(terms * batch.mask).sum(dim=1).mean()).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            if number == 0:
                watch(batch, logprobs, rewards)
            optimiser.step()
        schedule.step()
"""
GAIN = "(r - r.mean(1, True)) / (r.std(1, keepdim=True) + 1e-6)"
SCORING = "lm.token_logprobs(policy, drawn)"
AT_ANOTHER_TEMPERATURE = "lm.Rollout(drawn.tokens, drawn.authors, drawn.logprobs, 0.7)"
SHIFTED = "policy(drawn.tokens).log_softmax(2).gather(2, drawn.tokens.clamp(max=4)[..., None])"
FAULTS = {
    "old_logprobs": ("new.detach()", "new", "no_gradient"),
    "misaligned": ("i // 8", "i % 16", "paired"),
    "loose_reward": ("texts[i])", "texts[i][:1])", "inflated"),
    "learning_rate": ("0.01", "0.1", "collapse"),
    "temperature": ("policy, drawn)", f"policy, {AT_ANOTHER_TEMPERATURE})", "ratio"),
    "leftover_gradient": ("adam.zero_grad()", "", "leftover"),
    "advantage_axis": (GAIN, "(r - r.mean()) / (r.std() + 1e-6)", "tied"),
    "greedy": ("group=8", "group=8, temperature=0", "alike"),
    "shift": (SCORING, f"{SHIFTED}[..., 0]", "ratio"),
    "sign": ("loss = -", "loss = ", "backwards"),
    "no baseline": (GAIN, "r", "tied"),
    "no eps": (" + 1e-6", "", "not_finite"),
    "no update": ("adam.step()", "", "unmoved"),
    "no watch": ("log(drawn, new, r)", "", "watch_count"),
    "watch too soon": ("loss.backward()", "", "watch_early"),
    "flat rewards": ("new, r)", "new, r.flatten())", "watch_arguments"),
}
IMPORTS = "import random, torch\nfrom rl_core import lm\n"


def typed(source, old="", new=""):
    assert old in source
    exec(IMPORTS + source.replace(old, new), scope := {})
    return scope["grpo_loop"]


def test_an_untrained_model_guesses_and_no_held_out_prompt_is_trained_on():
    chance = clinic.expected_reward(clinic.start(0), clinic.HELD_OUT, clinic.first_letter)
    assert math.isclose(chance, 1 / 25, abs_tol=0.01)
    assert len({*clinic.HELD_OUT, *clinic.TRAINING}) == 16 + len(clinic.TRAINING) == 64


@pytest.mark.parametrize(("run", "fault"), diagnosis.FAULTS.items())
def test_a_runs_symptom_appears(run, fault):
    """test_exercises.py shows that its repair passes the same probes."""
    assert probe_loop(getattr(broken, f"run_{run.lower()}")).name == FAULTS[fault][2]


@pytest.mark.parametrize("source", [ONE_UPDATE, MINIBATCHES], ids=["one update", "minibatches"])
def test_right_loops_pass_and_the_lessons_random_numbers_are_left_alone(source):
    lesson = opened("L19", "en")
    states = torch.get_rng_state(), random.getstate()
    lesson.check("grpo_loop", typed(source))
    assert lesson.exercises["grpo_loop"] == "passed"
    assert torch.equal(states[0], torch.get_rng_state()) and states[1] == random.getstate()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_loop_with_a_fault_fails_the_probe_for_it(fault):
    old, new, expected = FAULTS[fault]
    symptom = probe_loop(typed(ONE_UPDATE, old, new))
    assert symptom.name == expected
    for language in ("ko", "en"):
        assert "{" not in opened("L19", language).text(f"symptom.{expected}", **symptom.figures)


def test_shifted_log_probs_do_not_learn_as_a_wrong_diagnosis_is_told():
    model, loop = clinic.start(0), typed(ONE_UPDATE, *FAULTS["shift"][:2])
    loop(model, clinic.TRAINING, clinic.first_letter, 40, lambda *batch: None)
    assert clinic.expected_reward(model, clinic.HELD_OUT, clinic.first_letter) < 0.3


def test_the_learner_is_told_what_failed_and_the_librarys_loop_stands_in(capsys, monkeypatch):
    lesson, library = opened("L19", "en"), exercises_of("L19")["grpo_loop"].solution
    monkeypatch.setattr(time_limit, "SECONDS", 3.0)
    for old, new, said in [
        ("adam.zero_grad()", "", "The fading probe: on a step whose rewards were all 0"),
        (".view(16, 8)", ".view(16, 9)", "RuntimeError: shape '[16, 9]'"),
        ("adam.step()", "while True: pass", "still running"),
    ]:
        assert lesson.check("grpo_loop", typed(ONE_UPDATE, old, new)) is library
        assert said in capsys.readouterr().out


def test_grading_names_the_symptom():
    cells = {1: IMPORTS + ONE_UPDATE.replace("new.detach()", "new")}
    [(name, attempt)] = find_attempts(cells, ["grpo_loop"])
    assert mark(exercises_of("L19"), name, attempt) == ("wrong", "misbehaves (no gradient)")


def test_code_that_was_not_repaired_is_unsolved_and_its_fault_is_not_given_away(capsys):
    lesson = opened("L19", "en")
    assert lesson.check("run_a", broken.run_a) is repaired.run_a
    assert lesson.exercises["run_a"] == "unsolved" and "gradient" not in capsys.readouterr().out


def test_a_handout_has_the_faulty_code_and_neither_its_repair_nor_its_explanation():
    built = Course(Project(Path(__file__).parents[2])).render(
        "L19_debugging", "en", defaultdict(float)
    )
    whole, given = (
        "".join(c["source"] for c in n["cells"]) for n in (built, without_solutions(built))
    )
    assert "logprobs.clone()" in given and "Of the loss's four arguments" in given
    for answer in ("old_logprobs = logprobs.detach()", "does not cut the graph"):
        assert answer in whole and answer not in given
    assert notebooks.exercise(next(c for c in built.cells if c.id == "write-a")).startswith(
        "run_a("
    )


PROBES = {
    "constant": lambda p, r: r == "d",
    "paired": lambda p, r: int((p, r) in {("a :", "c"), ("b :", "a")}),
    "tied": lambda p, r: 0.3 if "b" in p else -2,
}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, None),
        ({"constant": PROBES["paired"]}, "not_constant"),
        ({"paired": PROBES["constant"]}, "not_paired"),
        ({"constant": lambda p, r: "d" in r}, "one_letter"),
        ({"paired": lambda p, r: r == p}, "one_letter"),
        ({"tied": PROBES["paired"]}, "not_tied"),
        ({"tied": lambda p, r: 0.0}, "no_contrast"),
        ({"tied": lambda p, r: None}, "three_rewards"),
        ({"tied": 0.0}, "three_rewards"),
    ],
)
def test_any_probe_rewards_pass_that_have_the_stated_properties(change, expected):
    symptom = probe_the_probes(lambda: [*(PROBES | change).values()])
    assert (symptom and symptom.name) == expected
    assert not symptom or opened("L19", "ko").text(f"symptom.{expected}", **symptom.figures)


@pytest.mark.parametrize("language", ["ko", "en"])
def test_only_the_right_name_is_accepted_and_a_wrong_one_gets_a_clue(language, capsys):
    lesson = opened("L19", language)
    for run, fault in diagnosis.FAULTS.items():
        for guess in [*diagnosis.SUSPECTS, "?", "gremlins"]:
            clinic.diagnose(lesson, run, guess)
            said = capsys.readouterr().out
            assert said.startswith("✓") == (guess == fault)
            wrong = guess in diagnosis.SUSPECTS and guess != fault
            assert (lesson.text(f"look.{run}") in said) == wrong
