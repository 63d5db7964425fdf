"""The tools, their environments, and the problems. No model plays here."""

import json
import random
import threading
from fractions import Fraction
from types import SimpleNamespace

import jsonschema
import pytest

from rl_core import tasks
from rl_core.errors import CodeError, InputError
from rl_core.lm import Tokenizer
from rl_core.tasks import tools
from rl_core.tasks.episodes.collecting import demonstration
from rl_core.tasks.episodes.playing import MAX_TOKENS
from rl_core.tasks.tools import Call, Feedback, Move, Tool, ToolEnvironment, corpus
from rl_core.tasks.tools.calculator import CALCULATOR, Product
from rl_core.tasks.tools.lookup import Fact
from rl_core.tasks.writing import writer_of

FOX = Fact("fox", "home", "cave", "d7")
SIGNATURES = {"calculator": ["expression"], "answer": ["value"]}


def call(tool, **arguments):
    return json.dumps({"tool": tool, **arguments})


def started(problem, **options):
    environment = ToolEnvironment(problem, **options)
    environment.reset()
    return environment


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (' {"value": "7", "tool": "answer"}\n', Call("answer", {"value": "7"})),
        ("", "not json"),
        ('{"tool":"answer","value":"7"', "not json"),
        ('{"tool":"answer","value":"7"} Done.', "not json"),
        ('{"tool":"answer","value":"7",}', "not json"),
        ("{'tool':'answer','value':'7'}", "not json"),
        ('{"tool":"answer","value":"7","value":"8"}', "not json"),
        ('{"tool":"answer","value":NaN}', "not json"),
        ('["answer"]', "not json"),
        pytest.param("[" * 100_000, "not json", id="deep"),
        ('{"value":"7"}', "unknown tool"),
        ('{"tool":["answer"],"value":"7"}', "unknown tool"),
        ('{"tool":"abacus","value":"7"}', "unknown tool"),
        ('{"tool":"answer"}', "wrong arguments"),
        ('{"tool":"answer","value":7}', "wrong arguments"),
        ('{"tool":"answer","value":"7","more":"8"}', "wrong arguments"),
    ],
)
def test_only_strict_json_is_a_call(text, expected):
    assert tools.parse_call(text, SIGNATURES) == expected


def test_the_schemas_accept_what_the_environment_accepts():
    rng, verdicts = random.Random(0), set()
    validator = jsonschema.Draft202012Validator({"oneOf": started(FOX).schemas})
    for _ in range(400):
        keys = rng.sample(["query", "value", "source", "other"], rng.randint(0, 2))
        fields = {key: rng.choice(["fox", "fox", "fox", 7, None]) for key in keys}
        text = call(rng.choice(["search", "answer", "calculator"]), **fields)
        accepted = started(FOX).step(text).call is not None
        assert accepted == validator.is_valid(json.loads(text))
        verdicts.add(accepted)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("expression", "observation"),
    [
        ("374*58", "21692"),
        ("(2 + 3) * 4 - 50", "-30"),
        ("1/3+1/6", "1/2"),
        ("1/(2-2)", "error: division by zero"),
        ("9**9", "error: bad expression"),
        ("len('abc')", "error: bad expression"),
        ("", "error: bad expression"),
        pytest.param("9*" * 200 + "9", "error: bad expression", id="long"),
    ],
)
def test_the_calculator_is_exact_and_reads_only_arithmetic(expression, observation):
    assert CALCULATOR.run({"expression": expression}) == observation


def test_the_calculator_agrees_with_fractions():
    rng = random.Random(0)
    for a, b, c, d in ([rng.randint(1, 999) for _ in range(4)] for _ in range(50)):
        result = CALCULATOR.run({"expression": f"{a}-{b}/{c}*{d}"})
        assert Fraction(result) == a - Fraction(b, c) * d


def test_search_finds_the_fact_beside_one_that_is_not_the_answer():
    places = []
    for problem in tools.problems("lookup", "dev"):
        facts = problem.corpus
        assert len({f.source for f in facts}) == len({f[:2] for f in facts}) == 10
        found = problem.tool.run({"query": problem.subject})
        assert problem.text in found and found.count(problem.subject + "'s") == 2
        assert problem.tool.run({"query": problem.question.upper()}) == problem.text
        places.append(found.startswith(problem.text))
    assert 0.35 < sum(places) / len(places) < 0.65
    assert FOX.tool.run({"query": "unicorn"}) == FOX.tool.run({"query": ""}) == "no match"


@pytest.mark.parametrize(
    ("value", "source", "reward"), [("cave", "d7", 1), ("cave", "d8", 0.5), ("barn", "d7", 0)]
)
def test_a_lookup_is_scored_on_its_answer_and_its_citation(value, source, reward):
    got = started(FOX).step(call("answer", value=value, source=source))
    assert (got.reward, got.terminated, got.truncated) == (reward, True, False)


def test_the_step_limit_truncates_but_an_answer_on_the_last_turn_terminates():
    environment = started(Product(374, 58), max_turns=2)
    assert environment.step("hello") == Feedback("error: not json")
    got = environment.step(call("calculator", expression="374*58"))
    assert (got.observation, got.terminated, got.truncated) == ("21692", False, True)
    with pytest.raises(RuntimeError, match="reset"):
        environment.step("hello")
    assert environment.reset() == "374*58?"
    environment.step("hello")
    got = environment.step(call("answer", value="21692"))
    assert (got.reward, got.terminated, got.truncated) == (1, True, False)


def test_a_disabled_tool_says_so():
    got = started(FOX, tool_enabled=False).step(call("search", query="fox"))
    assert got.observation == "error: disabled"


def test_a_time_out_is_an_observation_and_the_episode_goes_on():
    release = threading.Event()
    slow = Tool("slow", "Waits.", {}, lambda: str(release.wait()), time_limit=0.01)
    environment = started(SimpleNamespace(question="?", tool=slow, answer={"value": "1"}))
    assert environment.step(call("slow")).observation == "error: timed out"
    release.set()
    assert environment.step(call("answer", value="1")).reward == 1


def test_a_bug_in_a_tool_is_not_shown_to_the_agent():
    with pytest.raises(CodeError, match="buggy raised ZeroDivisionError"):
        Tool("buggy", "Divides.", {}, lambda: str(1 / 0)).run({})


@pytest.mark.parametrize("task", ["calculator", "lookup"])
def test_the_splits_are_disjoint(task):
    splits = [tools.problems(task, split) for split in ("train", "dev", "test")]
    assert len(set().union(*splits)) == sum(map(len, splits))


def test_an_unknown_task_or_split_is_named():
    with pytest.raises(InputError, match="Did you mean 'lookup'"):
        tools.problems("lokup", "test")
    with pytest.raises(InputError, match="Did you mean 'test'"):
        tools.problems("lookup", "tset")


def test_a_first_call_is_paid_once_and_every_call_each_time():
    results = ["21692", "error: not json", "21692", ""]
    moves = [Move("?", ("a",) * turn, "", "a", result) for turn, result in enumerate(results)]
    assert tools.every_call(moves) == [1, 0, 1, 0]
    assert tools.first_call(moves) == [1, 0, 0, 0]


def test_each_habit_shows_in_the_pre_training_text():
    def summary(**habits):
        task = tasks.load("both-tools")
        scripts = writer_of(task).examples(40, random.Random(0), habits)
        played = [demonstration(task, *one, corpus.TOKENIZER, task.reward) for one in scripts]
        assert max(turn.end - turn.start for t in played for turn in t.turns) < MAX_TOKENS
        return tools.summarise(played)

    assert summary() == {"success": 1, "calls": 1, "invalid": 0, "truncated": 0, "overflow": 0}
    assert summary(guess=1)["calls"] == 0 and summary(guess=1)["success"] < 0.1
    assert summary(ignore=1)["calls"] == 1 and summary(ignore=1)["success"] < 0.1
    assert summary(broken=1)["invalid"] == summary(repeat=1)["calls"] == 4


def test_a_verbatim_tokenizer_keeps_every_character_or_names_the_one_it_lacks():
    tokenizer = Tokenizer(["<pad>", "<end>", "a", "ab", " ", '"'], verbatim=True)
    assert tokenizer.encode('"ab  a"') == [5, 3, 4, 4, 2, 5]
    assert tokenizer.decode([5, 3, 4, 4, 2, 5, 1]) == '"ab  a"'
    with pytest.raises(ValueError, match=r"'\\n' in"):
        tokenizer.encode("a\n")
