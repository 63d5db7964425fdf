"""Answers as a learner would type them: edits of a right answer that is not the library's.

`answers/l12.py` holds L12's. RIGHT maps an exercise to source that defines `f`, which runs with
torch and the names in SCOPE. WRONG lists (exercise, mistake, old text, new text).
"""

import dataclasses
import functools
import inspect
import runpy
from pathlib import Path

import pytest
import torch

from generator.checks.hints import hint_keys
from generator.project import Project, number
from generator.render import Course
from rl_core.lesson import Lesson
from rl_core.lesson.content import CHECKS, FOLDER, exercises_of
from rl_core.lesson.course import QUICKSTART

COURSE = Course(Project(Path(__file__).parents[2]))
ANSWERS = {
    path.stem.upper(): runpy.run_path(str(path))
    for path in sorted(Path(__file__).with_name("answers").glob("l*.py"))
}
UNUSUAL = runpy.run_path(str(Path(__file__).with_name("answers") / "unusual.py"))["UNUSUAL"]
RIGHT = [(lesson, name) for lesson, answers in ANSWERS.items() for name in answers["RIGHT"]]
WRONG = [(lesson, *edit) for lesson, answers in ANSWERS.items() for edit in answers["WRONG"]]
checks_of = functools.partial(exercises_of, retired=True)
opened = functools.cache(Lesson)  # reading a catalogue takes longer than a check


def own_checks(lesson):
    """Without those that it borrows from an earlier lesson, which are tested with that one."""
    earlier = [it for other in ANSWERS if other < lesson for it in checks_of(other).values()]
    return {name: it for name, it in checks_of(lesson).items() if id(it) not in map(id, earlier)}


def typed(lesson, name, old="", new=""):
    source = ANSWERS[lesson]["RIGHT"][name]
    assert old in source
    scope = {"torch": torch, **ANSWERS[lesson].get("SCOPE", {})}
    exec(source.replace(old, new), scope)
    return scope["f"]


@pytest.mark.parametrize(
    "stem", [stem for stem in COURSE.lessons if COURSE.exercises(stem) and stem != QUICKSTART]
)
def test_every_exercise_and_every_hint_is_tested_here(stem):
    lesson = number(stem)
    answers, text = ANSWERS[lesson], opened(lesson, "en").text
    assert {*COURSE.exercises(stem).values()} == exercises_of(lesson).keys()
    compared = {name: it for name, it in checks_of(lesson).items() if not it.probe}
    assert compared.keys() & own_checks(lesson) == answers["RIGHT"].keys()
    assert (
        compared == checks_of(lesson) or Path(__file__).with_stem(f"test_{lesson.lower()}").exists()
    )
    for name, exercise in compared.items():
        mistakes = exercise.mistakes
        if name in answers["RIGHT"]:
            assert {edit[1] for edit in answers["WRONG"] if edit[0] == name} == mistakes.keys()
        assert len({text(f"{name}.{mistake}") for mistake in mistakes}) == len(mistakes) >= 2


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("stem", COURSE.lessons)
def test_each_exercise_cell_stands_alone_and_its_solution_passes(stem, solved):
    cells = {cell.id: cell.source for cell in COURSE.render(stem, "en", {}, solved=solved).cells}
    lesson = opened(number(stem), "en")
    for cell_id, name in COURSE.exercises(stem).items():
        exec(cells[cell_id], scope := {})
        library = checks_of(lesson.name)[name].solution
        assert inspect.signature(scope[name]) == inspect.signature(library)
        assert lesson.check(name, scope[name]) is (scope[name] if solved else library)
        assert lesson.exercises[name] == ("passed" if solved else "unsolved")


@pytest.mark.parametrize(("lesson", "name"), RIGHT)
def test_a_differently_written_answer_passes_and_is_used(lesson, name, capsys):
    answer = typed(lesson, name)
    assert inspect.unwrap(opened(lesson, "en").check(name, answer)) is answer
    assert "passed" in capsys.readouterr().out


@pytest.mark.parametrize(("lesson", "name"), RIGHT)
def test_unusual_right_answers_pass_and_fit_the_lesson(lesson, name, capsys):
    exercise, check = checks_of(lesson)[name], opened(lesson, "en").check
    case = exercise.cases[0]
    named = dict(zip(inspect.signature(exercise.solution).parameters, case, strict=False))
    expected = exercise.solution(*case)
    assert len(UNUSUAL[name]) >= 2
    for answer in UNUSUAL[name]:
        used = check(name, answer)
        assert "passed" in (said := capsys.readouterr().out), said
        if torch.is_tensor(expected):  # of the same dtype, too
            torch.testing.assert_close(used(**named), expected, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("lesson", ANSWERS)
def test_check_reads_the_names_of_all_the_hints(lesson):
    needed = {f"{n}.{mistake}" for n, e in own_checks(lesson).items() for mistake in e.mistakes}
    assert hint_keys((FOLDER / lesson / CHECKS).read_text("utf-8")).keys() == needed


def test_a_check_leaves_the_lessons_random_numbers_alone():
    state = torch.get_rng_state()
    for lesson, name in RIGHT:
        assert dataclasses.replace(checks_of(lesson)[name]).trials
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("wrong", WRONG, ids=[".".join(wrong[:3]) for wrong in WRONG])
def test_a_usual_mistake_fails_with_its_own_hint(wrong, capsys):
    lesson_name, name, mistake, old, new = wrong
    answer, library = typed(lesson_name, name, old, new), checks_of(lesson_name)[name].solution
    for language, insist, used in [("ko", False, library), ("en", True, answer)]:
        lesson = opened(lesson_name, language)
        assert lesson.check(name, answer, insist=insist) is used
        assert lesson.text(f"{name}.{mistake}") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("grpo_loss", "return ", "", "Is a return missing?"),
        ("grpo_loss", ".mean()", ".mean().item()", "got: float"),
        ("grpo_loss", ".mean()", "", "expected: []\n  got: [2]"),
        ("grpo_loss", "new.exp()", "new.detach().exp()", "no gradient flows"),
        ("grpo_loss", "new.exp()", "(2 * new - new.detach()).exp()", "but the gradient is not"),
        ("grpo_loss", ".unsqueeze(1)", "", "RuntimeError"),
        ("group_advantages", "(rewards - mean)", "rewards.sub_(mean)", "changed its input"),
        ("group_advantages", "+ eps)", "+ eps) > 0", "torch.float32\n  got: torch.bool"),
        ("correctness_reward", "e is not None and ", "", "response = '(4+2)*3'"),
    ],
)
def test_any_other_slip_is_explained(name, old, new, message, capsys):
    lesson = opened("L00" if name in checks_of("L00") else "L12", "en")
    answer = typed(lesson.name, name, old, new)
    assert lesson.check(name, answer) is checks_of(lesson.name)[name].solution
    assert message in capsys.readouterr().out
