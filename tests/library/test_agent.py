"""Trajectories, credit, and the agent trainer."""

import random
from dataclasses import replace

import pytest
import torch

from rl_core import maths, metering, runs, tasks
from rl_core.algorithms.agent.credit import advantages_by_episode, advantages_by_turn, scored
from rl_core.errors import InputError
from rl_core.lm import Author, ModelConfig, TinyLM, load_model, save_model, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import tools
from rl_core.tasks.episodes.collecting import demonstration
from rl_core.tasks.tools import ToolEnvironment, Trajectory
from rl_core.tasks.tools.calculator import Product
from rl_core.tasks.tools.corpus import TOKENIZER, Habits, script

SMALL = {"steps": 2, "prompts": 3, "group": 6}
PROCESS = {"credit": "process", "process_reward": "every_call"}
ACTED = torch.tensor([[True, True, True], [True, False, False]])


@pytest.fixture(scope="module")
def base():
    return load_model("agent-base")


def played(model, task="calculator", count=24, **options):
    environments = [ToolEnvironment(p) for p in tools.problems(task, "dev")[:count]]
    return tools.play(model, environments, generator=random_stream(0, "test"), **options)


def trainer(process_reward=None, /, **settings):
    config = runs.load_recipe("calculator-grpo", **SMALL | settings)
    return runs.make_trainer(config, process_reward=process_reward)


def episode(**habits):
    problem = Product(374, 58)
    calls = script(problem, Habits(**habits), random.Random(0))
    task = tasks.load("calculator")
    return demonstration(task, problem, calls, TOKENIZER, task.reward)


@pytest.mark.parametrize(("task", "temperature"), [("calculator", 1.0), ("lookup", 1.6)])
def test_the_record_matches_what_the_model_sampled(base, task, temperature):
    trajectories = played(base, task, temperature=temperature)
    rollout = tools.as_rollout(trajectories, base)
    assert (rollout.authors == Author.TOOL).any()
    assert torch.allclose(token_logprobs(base, rollout), rollout.logprobs, atol=1e-4)
    mask = maths.author_mask(*tools.turn_spans(trajectories), rollout.tokens.shape[1])
    assert torch.equal(mask, rollout.mask)


def test_a_transcript_says_who_wrote_what():
    trajectory = episode()
    assert trajectory.transcript(TOKENIZER) == [
        (Author.PROMPT, "374*58?"),
        (Author.MODEL, '{"tool":"calculator","expression":"374*58"}'),
        (Author.TOOL, "<tool>21692</tool>"),
        (Author.MODEL, '{"tool":"answer","value":"21692"}'),
    ]
    first, second = trajectory.moves
    assert trajectory.turns[0].call == ("calculator", {"expression": "374*58"})
    assert (first.observation, first.result, second.observation) == ("374*58?", "21692", "21692")
    assert (second.trajectory, trajectory.outcome) == ((first.action,), 1)


def test_tokens_are_kept_as_written_even_when_they_imitate_the_tool():
    written = [TOKENIZER.pieces.index(piece) for piece in ("<tool>", "d1", "2", "</tool>")]
    assert TOKENIZER.encode(TOKENIZER.decode(written)) != written
    environment = ToolEnvironment(Product(374, 58))
    trajectory = Trajectory.begin(environment, TOKENIZER)
    trajectory.act(environment, TOKENIZER, written)
    assert trajectory.tokens[7:11] == written and trajectory.authors[7:11] == [Author.MODEL] * 4


def test_an_overflow_is_reported_and_nothing_is_cut():
    model = TinyLM(TOKENIZER, ModelConfig(width=8, layers=1, heads=1, context=26))
    trajectories = played(model, count=4)
    assert tools.summarise(trajectories)["overflow"] == 1
    assert all(t.turns[-1].observation == "error: not json" for t in trajectories)
    with pytest.raises(ValueError, match="do not fit"):
        played(model, max_tokens=25)


def test_episodes_cannot_share_an_environment(base):
    with pytest.raises(ValueError, match="new one for each"):
        tools.play(base, [ToolEnvironment(Product(374, 58))] * 2)


def test_playing_counts_its_steps_and_only_the_models_tokens(base):
    with metering.counting() as totals:
        trajectories = played(base)
    assert totals["environment_steps"] == sum(len(t.turns) for t in trajectories)
    assert totals["generated_tokens"] == sum(t.authors.count(Author.MODEL) for t in trajectories)
    assert totals.prompts == [t.instruction for t in trajectories]


def test_credit_by_hand():
    outcomes, process = torch.tensor([1.0, 0.5]), torch.tensor([[0.5, 0.5, 0], [0.25, 0, 0]])
    assert maths.outcome_credit(outcomes, ACTED).tolist() == [[1, 1, 1], [0.5, 0, 0]]
    returns = maths.process_credit(process, outcomes, ACTED, 0.5)
    assert returns.tolist() == [[1, 1, 1], [0.75, 0, 0]]
    starts, ends = torch.tensor([[1, 3]]), torch.tensor([[2, 5]])
    spread = maths.spread_over_tokens(torch.tensor([[7.0, 9.0]]), starts, ends, 6)
    assert spread.tolist() == [[0, 7, 0, 9, 9, 0]]


def test_without_discount_the_first_return_counts_each_reward_once():
    generator = random_stream(0, "test")
    acted = torch.arange(5) < torch.randint(1, 6, (50, 1), generator=generator)
    process, outcomes = torch.rand(50, 5, generator=generator) * acted, torch.arange(50.0)
    returns = maths.process_credit(process, outcomes, acted, 1.0)
    assert torch.allclose(returns[:, 0], process.sum(dim=1) + outcomes)
    only_outcome = maths.process_credit(0 * process, outcomes, acted, 1.0)
    assert torch.equal(only_outcome, maths.outcome_credit(outcomes, acted))


def test_a_turn_is_compared_only_with_episodes_that_took_it():
    acted = torch.arange(3) < torch.tensor([[3], [2], [1], [1]])
    returns = torch.tensor([[1.0, 1, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]])
    expected = [[1.5, 0.7071, 0], [-0.5, -0.7071, 0], [-0.5, 0, 0], [-0.5, 0, 0]]
    assert torch.allclose(maths.turn_advantages(returns, acted), torch.tensor(expected), atol=1e-3)


@pytest.mark.parametrize(
    ("settings", "first_turns"),
    [
        ({}, [1.5, -0.5, -0.5, -0.5, 0, 0]),
        ({"algorithm": "reinforce"}, [0.6, -0.6, -0.6, -0.6, 0.6, 0.6]),
        ({"algorithm": "reinforce", **PROCESS}, [0.84, -0.84, -0.84, -0.84, 0.84, 0.84]),
    ],
)
def test_grpo_compares_within_a_group_and_reinforce_across_the_batch(settings, first_turns):
    groups = [[episode(), *[episode(guess=1)] * 3], [episode()] * 2]
    episodes = scored(groups, tools.every_call)
    starts, ends = tools.turn_spans([e.trajectory for e in episodes])
    config = runs.load_recipe("calculator-grpo", **settings)
    outcomes = torch.tensor([episode.trajectory.outcome for episode in episodes])
    if config.algorithm == "grpo":
        advantages = advantages_by_episode(episodes, outcomes, maths.group_advantages)
    else:
        advantages = advantages_by_turn(episodes, outcomes, ends > starts, config)[:, 0]
    assert advantages.tolist() == pytest.approx(first_turns, abs=1e-3)


@pytest.mark.parametrize("algorithm", ["grpo", "reinforce"])
def test_no_gradient_reaches_the_predictions_of_the_tools_tokens(base, algorithm):
    learner, seen = trainer(algorithm=algorithm), []

    def watch(_, inputs, logits):
        logits.register_hook(lambda gradient: seen.append((inputs[0], gradient.abs().sum(-1))))

    learner.model.register_forward_hook(watch)
    learner.learn([played(base)])
    opens, closes = (TOKENIZER.pieces.index(tag) for tag in ("<tool>", "</tool>"))
    for tokens, gradient in seen:
        before_a_tools_token = (tokens == opens).cumsum(1) > (tokens == closes).cumsum(1)
        assert before_a_tools_token.any() and gradient.sum() > 0
        assert gradient[before_a_tools_token].sum() == 0


def test_an_unscored_episode_is_left_out_as_if_never_played(base):
    group = played(base)
    unlucky = group[3].instruction

    def judge(moves):
        scores = zip(moves, tools.every_call(moves), strict=True)
        return [None if move.instruction == unlucky else score for move, score in scores]

    with_it, without_it = trainer(judge, credit="process"), trainer(judge, credit="process")
    assert with_it.learn([group])["unscored"] == 1
    assert without_it.learn([group[:3] + group[4:]])["unscored"] == 0
    assert torch.equal(with_it.model.head.weight, without_it.model.head.weight)
    assert not torch.equal(with_it.model.head.weight, base.head.weight)


def test_with_no_score_at_all_nothing_is_learned(base):
    learner = trainer(lambda moves: [None] * len(moves), credit="process")
    assert learner.step()["unscored"] == 18
    assert torch.equal(learner.model.head.weight, base.head.weight)


@pytest.mark.parametrize("scores", [lambda moves: [1.0], lambda moves: [torch.nan] * len(moves)])
def test_a_broken_process_reward_is_refused(scores):
    with pytest.raises(InputError, match="one for each move"):
        trainer(scores, credit="process").step()


def test_a_trajectory_older_than_the_lag_is_refused(base):
    learner, group = trainer(max_lag=1, steps=4), played(base, count=4)
    learner.learn([group])
    learner.learn([group])
    with pytest.raises(InputError, match=r"policy_version 0.*allows 1 to 2"):
        learner.learn([group])
    with pytest.raises(InputError, match="policy_version 3"):
        learner.learn([[replace(trajectory, policy_version=3) for trajectory in group]])
    assert learner.steps_done == 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"process_reward": "every_call"}, "Set credit to process"),
        ({"algorithm": "reinforce", "max_lag": 1}, "max_lag does nothing"),
        ({"base": "countdown-base"}, "cannot write tool calls"),
        ({"task": "lookup", "prompts": 20_000}, "at most 65,536"),
        ({"algorithm": "reinforce", "loss": "gspo"}, "loss does nothing"),
        ({"credit": "process", "advantages": "centred"}, "advantages does nothing"),
        ({"group": 1}, "group is 1"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        trainer(**settings)


def test_a_process_reward_needs_process_credit():
    with pytest.raises(InputError, match="unless credit is process"):
        trainer(tools.every_call)


def test_each_setting_has_an_effect(check_settings, base, tmp_path):
    other = load_model("agent-base")
    other.head.weight.data *= 0.9
    save_model(other, tmp_path / "other.safetensors")
    changes = {
        "steps": 3,
        "seed": 1,
        "eval_every": 1,
        "checkpoint_every": 1,
        "eval_split": "dev",
        "task": "lookup",
        "base": str(tmp_path / "other.safetensors"),
        "prompts": 2,
        "group": 5,
        "max_turns": 2,
        "credit": "process",
        "process_reward": ({"credit": "process"}, "every_call"),
        "process_weight": (PROCESS, 2.0),
        "discount": (PROCESS, 0.3),
        "algorithm": "reinforce",
        "learning_rate": 1e-4,
        "minibatches": 3,
        "clip": 0.001,
        "max_lag": 1,
        "advantages": "centred",
        "loss": "gspo",
        "average": "response",
        "clip_high": 0.001,
        "kl_weight": 0.5,
        "kl_in": ({"kl_weight": 0.5}, "reward"),
        "entropy_weight": 0.1,
        "epochs": 2,
    }
    check_settings("calculator-grpo", SMALL, changes)


def test_a_run_with_a_lagging_player_resumes_exactly(check_resume):
    check_resume("lookup-grpo", SMALL | PROCESS | {"max_lag": 1})


def test_pre_training_keeps_its_tokenizer(tmp_path):
    runs.make_trainer(runs.load_recipe("agent-pretrain")).export(tmp_path)
    tokenizer = load_model(tmp_path / "model.safetensors").tokenizer
    assert tokenizer.verbatim and tokenizer.pieces == load_model("agent-base").tokenizer.pieces


@pytest.mark.parametrize(
    ("mixture", "message"),
    [({"right": 1}, "no text 'right'"), ({"guess": 0.5, "repaet": 1}, "Did you mean 'repeat'")],
)
def test_a_slip_in_the_pre_training_mixture_is_named(mixture, message):
    with pytest.raises(InputError, match=message):
        runs.load_recipe("agent-pretrain", **{"stages.0.mixture": mixture})


def test_the_base_learns_to_use_its_tool_and_fails_without_it():
    learner = trainer(steps=20, prompts=8, group=8)
    problems = tools.problems("calculator", "dev")[:12]
    assert tools.evaluate(learner.model, problems)["greedy"] <= 0.3
    for _ in range(20):
        learner.step()
    after = tools.evaluate(learner.model, problems)
    assert after["greedy"] >= 0.8 and after["without_tool"] == 0
