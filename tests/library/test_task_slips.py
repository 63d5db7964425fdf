"""A slip in a user's task is named, where it would crash or only fail to learn."""

import pytest

from rl_core import runs, tasks
from rl_core.errors import CodeError, InputError

ECHO = tasks.Tool("echo", "Says it back.", {"text": "Any text."}, lambda text: text)


class Larger(tasks.Task):
    def problems(self):
        return [tasks.Problem(f"{a}, {b}?", str(max(a, b))) for a in range(6) for b in range(6)]


def trainer(recipe="tiny-sft", **parts):
    tasks.register("slip")(type("Slip", (Larger,), parts))
    return runs.make_trainer(runs.load_recipe(recipe, task="slip"))


def calls(*lines, tools=(ECHO,)):
    """A task with tools, whose solution is `lines`, with the answer in the place of ANSWER."""
    return {
        "tools": lambda self, problem: tools,
        "solution": lambda self, problem: "\n".join(lines).replace("ANSWER", problem.answer),
    }


ASK, ANSWER = tasks.call("echo", text="hi"), tasks.call("answer", value="ANSWER")


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"held_out": 0.2}, "held_out is 0.2. Give a count"),
        ({"max_tokens": "3"}, "max_tokens is '3'. Give a count"),
        ({"weights": ["correct"]}, "weights is .* Write it like"),
        ({"problems": lambda self: map(tasks.Problem, "abcd")}, "have no answers"),
        ({"difficulty": lambda self, problem: problem.level}, "difficulty raised AttributeError"),
        ({"solution": lambda self, problem: "so " + problem.answer}, "`correct` refuses 'so "),
        ({"tools": lambda self, problem: [ECHO]}, "Give it a method `solution`"),
        ({"tools": lambda self, problem: [ECHO] * (problem.answer == "5")}, "some problems only"),
        (calls(ANSWER, tools=ECHO), "Return a list of tasks.Tool"),
        (calls(ANSWER, tools=[len]), "Return a list of tasks.Tool"),
        (calls(ANSWER, tools=[ECHO, ECHO]), "a name of its own"),
        (calls("ANSWER"), "error: not json"),
        (calls(tasks.call("echo", txt="hi"), ANSWER), "error: wrong arguments"),
        (calls(ANSWER, ASK), "answers before its last line"),
        (calls(ASK), "never answers"),
        (calls(ASK, tasks.call("answer", value="hi")), "`correct` refuses 'hi'"),
    ],
)
def test_a_slip_is_refused_before_the_run(parts, said):
    with pytest.raises(InputError, match=said):
        trainer(**parts)


def test_solutions_may_be_sloppy_if_some_are_right():
    sloppy = trainer(**calls(ASK, tasks.call("answer", value="5")))
    assert sloppy.step()["loss"] > 0


@pytest.mark.parametrize(
    "parts",
    [
        {"reward_parts": lambda *_: {"correct": 0, "short": 1}},
        {"weights": {"correct": 1, "short": 1}},
    ],
)
def test_a_reward_part_is_never_dropped_for_want_of_a_weight(parts):
    with pytest.raises(CodeError, match="Give both the same names"):
        trainer("tiny-grpo", **parts).step()


def test_an_agent_without_a_base_is_sent_to_sft():
    with pytest.raises(InputError, match="Train tiny-sft on this task"):
        trainer("tiny-agent", **calls(ASK, ANSWER))


@pytest.mark.parametrize(("prompt", "word"), [("3,4?", ",4"), ("3, 4 ?", r"4 \?"), ("3, 9?", "9")])
def test_ask_shows_a_known_word_that_is_spaced_otherwise_with_its_neighbour(prompt, word):
    with pytest.raises(InputError, match=f"no word '{word}'"):
        trainer().ask(prompt)
