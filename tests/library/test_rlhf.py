"""The reward model and RLHF-PPO: their maths, their files and their trainers."""

import copy
import json

import pytest
import torch
from torch.nn import functional

from rl_core import maths, runs
from rl_core.algorithms import RLHFConfig, RLHFTrainer, reward
from rl_core.errors import InputError
from rl_core.files import sha256
from rl_core.lm import (
    ModelConfig,
    Rollout,
    Scorer,
    TinyLM,
    Tokenizer,
    load_model,
    load_reward_model,
    sample,
    save_model,
    save_reward_model,
)
from rl_core.lm.storage import SHIPPED
from rl_core.tasks import countdown
from rl_core.tasks.countdown.corpus import TOKENIZER

SHARED = {"steps": 4, "seed": 1, "eval_every": 1, "checkpoint_every": 1, "eval_split": "dev"}
SMALL_REWARD = {"steps": 3, "pairs": 4}
SMALL_RLHF = {"steps": 3, "prompts": 4, "max_tokens": 12, "learning_rate": 2e-3}
NAN = float("nan")


def scorer(seed=0):
    model = Scorer(load_model())
    model.head.data.normal_(std=0.1, generator=torch.Generator().manual_seed(seed))
    return model


def same_weights(left, right):
    pairs = zip(left.state_dict().values(), right.state_dict().values(), strict=True)
    return all(torch.equal(a, b) for a, b in pairs)


@pytest.fixture
def reward_file(tmp_path):
    save_reward_model(scorer(), path := tmp_path / "reward.safetensors")
    return str(path)


def test_bradley_terry_is_binary_cross_entropy_on_the_margin():
    chosen = torch.tensor([2.0, -1.0, 0.3, -200.0], requires_grad=True)
    rejected = torch.tensor([1.0, 0.5, 0.3, 200.0], requires_grad=True)
    ours = maths.bradley_terry_loss(chosen, rejected)
    theirs = functional.binary_cross_entropy_with_logits(chosen - rejected, torch.ones(4))
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(
        *(torch.autograd.grad(loss, [chosen, rejected]) for loss in (ours, theirs))
    )


@pytest.mark.parametrize(
    ("lam", "first"), [(0.0, [0.3, -0.1, 0.6]), (0.5, [0.4, 0.2, 0.6]), (1.0, [0.8, 0.5, 0.6])]
)
def test_masked_gae_matches_a_hand_calculation_whatever_lies_outside_the_mask(lam, first):
    # Row 1: the TD errors are 0.5 - 0.2, 0.4 - 0.5 and 1 - 0.4. Row 2 ends in the last column.
    rewards = torch.tensor([[NAN, 0.0, 0.0, 1.0, NAN], [NAN] * 4 + [2.0], [NAN] * 5])
    values = torch.tensor([[NAN, 0.2, 0.5, 0.4, NAN], [NAN] * 4 + [0.5], [NAN] * 5])
    expected = torch.tensor([[0.0, *first, 0.0], [0.0] * 4 + [1.5], [0.0] * 5])
    torch.testing.assert_close(maths.masked_gae(rewards, values, ~values.isnan(), lam), expected)


def test_masked_gae_is_the_general_gae_with_no_discount():
    rewards, values = torch.randn(2, 3, 6, generator=torch.Generator().manual_seed(0))
    last = (torch.arange(6) == 5).expand(3, 6)
    general = maths.gae(rewards, values, values.roll(-1, 1), last, torch.zeros_like(last), 1.0, 0.9)
    torch.testing.assert_close(
        maths.masked_gae(rewards, values, torch.ones_like(last), 0.9), general
    )


def test_whitening_counts_only_the_mask_and_leaves_equal_values_at_zero():
    mask = torch.tensor([[True, False], [True, False]])
    whitened = maths.whiten(torch.tensor([[1.0, NAN], [5.0, 9.0]]), mask)
    assert whitened.flatten().tolist() == pytest.approx([-1, 0, 1, 0], abs=1e-3)
    assert maths.whiten(torch.full((2, 2), 0.1), mask).abs().max() < 1e-3


def test_the_rlhf_loss_matches_a_hand_calculation():
    logprobs = torch.tensor([[1.5, 0.5], [1.1, NAN]]).log().requires_grad_()
    values = torch.tensor([[1.0, 0.0], [0.0, NAN]], requires_grad=True)
    advantages, targets = torch.tensor([[1.0, 2.0], [-1.0, NAN]]), torch.full((2, 2), 2.0)
    mask = ~advantages.isnan()
    loss = maths.rlhf_loss(logprobs, torch.zeros(2, 2), advantages, values, targets, mask)
    assert loss.item() == pytest.approx(-(1.2 + 1.0 - 1.1) / 3 + 0.5 * (1 + 4 + 4) / 3)
    loss.backward()
    torch.testing.assert_close(logprobs.grad, torch.tensor([[0.0, -1.0], [1.1, 0.0]]) / 3)
    torch.testing.assert_close(values.grad, torch.tensor([[-1.0, -2.0], [-2.0, 0.0]]) / 3)


@torch.no_grad()
def test_a_score_reads_the_last_token_and_a_value_the_one_before_under_any_padding():
    model, generator = scorer(), torch.Generator().manual_seed(0)
    rollout = sample(model.body, ["2 3 4 → 18:", "7+3="], group=20, generator=generator)
    scores, values = model.scores(rollout), model.values(rollout)
    assert not values[~rollout.mask].any()
    for row, present in enumerate(rollout.authors != 0):
        alone = model.body.hidden_states(rollout.tokens[row, present][None])[0] @ model.head
        length = rollout.mask[row].sum()
        torch.testing.assert_close(scores[row], alone[-1])
        torch.testing.assert_close(values[row, rollout.mask[row]], alone[-length - 1 : -1])


def test_a_reward_model_comes_back_from_its_file(reward_file):
    rollout = Rollout.from_text(TOKENIZER, [("2 3 4 → 18:", "<answer>(4+2)*3</answer>")])
    assert load_reward_model(reward_file).scores(rollout) == scorer().scores(rollout) != 0


def test_the_wrong_kind_of_file_is_named(reward_file, tmp_path):
    with pytest.raises(InputError, match="is a reward model, not a language model"):
        load_model(reward_file)
    with pytest.raises(InputError, match=r"is a language model, not a reward.*countdown-reward"):
        load_reward_model(SHIPPED / "countdown-base.safetensors")
    with pytest.raises(InputError, match=r"not a reward model's file.*model.safetensors"):
        load_reward_model(tmp_path)
    (cut := tmp_path / "cut").write_bytes((tmp_path / "reward.safetensors").read_bytes()[:9000])
    with pytest.raises(InputError, match="damaged"):
        load_reward_model(cut)


def test_pairs_without_a_length_preference_stay_as_released():
    pairs = countdown.preferences("train", 50, seed=3, flipped=0.2)
    assert sha256(json.dumps(pairs))[:16] == "0104ca096abf7b72"


def test_a_labeller_who_only_counts_tokens_never_prefers_the_shorter_response():
    def shorter(**options):
        pairs = countdown.preferences("train", 200, **options)
        return sum(len(TOKENIZER.encode(c)) < len(TOKENIZER.encode(r)) for _, c, r in pairs)

    assert shorter(longer=1.0) == 0 < shorter(longer=0.5) < shorter()


def test_every_reward_setting_has_an_effect(check_settings):
    changes = {"base": "countdown-weak", "pairs": 5, "learning_rate": 1e-4}
    changes |= {"hard": 0.0, "flipped": 0.5, "longer": 1.0}
    check_settings("countdown-reward", SMALL_REWARD, SHARED | changes)


def test_the_reward_model_learns_and_its_evaluation_exposes_a_planted_length_shortcut(monkeypatch):
    monkeypatch.setattr(reward, "_HELD_OUT_PAIRS", 200)

    def trained(**settings):
        config = runs.load_recipe("countdown-reward", steps=40, pairs=16, **settings)
        trainer = runs.make_trainer(config)
        for _ in range(config.steps):
            trainer.step()
        return trainer.evaluate()

    fair, biased = trained(), trained(longer=1.0)
    assert fair["accuracy"] > 0.6
    assert fair["malformed"] > fair["wrong"]
    assert biased["longer"] > biased["shorter"] + 0.5
    assert biased["filler"] > abs(fair["filler"]) + 0.3


def test_the_invented_number_probe_changes_only_the_answers_last_number():
    response = "so <think>4+2=6</think><answer>3*(4+2)</answer>"
    changed = countdown.task._invent(response, countdown.Problem((2, 3, 4), 18))
    assert changed == "so <think>4+2=6</think><answer>3*(4+1)</answer>"


def test_every_rlhf_setting_has_an_effect(check_settings, reward_file):
    changes = {"base": "countdown-weak", "reward_model": reward_file, "prompts": 6}
    changes |= {"max_tokens": 5, "kl_weight": 0.0, "lam": 0.5, "clip": 0.01}
    changes |= {"learning_rate": 1e-4, "warmup": 3, "epochs": 2, "minibatches": 1}
    check_settings("countdown-rlhf", SMALL_RLHF, SHARED | changes)


def test_a_run_with_a_reward_model_resumes_exactly(check_resume, reward_file):
    check_resume("countdown-rlhf", SMALL_RLHF | {"reward_model": reward_file})


def test_resuming_refuses_a_reward_model_that_has_changed(reward_file, tmp_path, quick_evaluation):
    config = RLHFConfig(**SMALL_RLHF, reward_model=reward_file)
    runs.train(RLHFTrainer(config), run := tmp_path / "run", until=1)
    save_reward_model(scorer(seed=1), reward_file)
    with pytest.raises(InputError, match=r"reward.safetensors, has changed"):
        runs.resume(run)
    save_reward_model(scorer(), reward_file)
    assert runs.resume(run)["status"] == "completed"


def test_the_policy_and_the_value_model_learn_and_the_other_two_stay_frozen(reward_file):
    trainer = RLHFTrainer(RLHFConfig(**SMALL_RLHF, reward_model=reward_file))
    models = [trainer.model, trainer.value_model, trainer.reference, trainer.reward_model]
    before = copy.deepcopy(models)
    metrics = [trainer.step() for _ in range(3)]
    assert list(map(same_weights, models, before)) == [False, False, True, True]
    assert all(weights.grad is None for model in models[2:] for weights in model.parameters())
    assert abs(metrics[0]["kl"]) < 1e-4 < abs(metrics[2]["kl"])
    assert max(row["clip_fraction"] for row in metrics) > 0  # so the old policy is not the policy


def test_rlhf_on_the_verifier_learns_on_held_out_problems():
    trainer = runs.make_trainer(runs.load_recipe("countdown-rlhf"))
    held_out = countdown.problems("dev")
    before = countdown.attempts(trainer.model, held_out).float().mean()
    for _ in range(10):
        trainer.step()
    assert countdown.attempts(trainer.model, held_out).float().mean() > before + 0.1


@pytest.mark.parametrize(
    ("recipe", "part", "function"),
    [
        ("countdown-reward", "loss", lambda chosen, rejected: (chosen - rejected).mean()),
        ("countdown-rlhf", "reward", lambda response, problem: len(response)),
        ("countdown-rlhf", "token_rewards", lambda *given: -maths.token_rewards(*given)),
        ("countdown-rlhf", "advantages", lambda *given: -maths.masked_gae(*given)),
        ("countdown-rlhf", "loss", lambda *given: -maths.rlhf_loss(*given)),
    ],
)
def test_a_given_function_is_the_one_that_trains(recipe, part, function):
    config = runs.load_recipe(recipe, **SMALL_RLHF if "rlhf" in recipe else SMALL_REWARD)
    usual, custom = runs.make_trainer(config), runs.make_trainer(config, **{part: function})
    for trainer in (usual, custom):
        trainer.step()
    assert custom.custom_parts().keys() == {part}
    assert not same_weights(usual.model, custom.model)


def test_settings_that_cannot_work_together_are_refused(reward_file, tmp_path):
    with pytest.raises(InputError, match="Give only one"):
        RLHFTrainer(RLHFConfig(steps=1, reward_model=reward_file), reward=countdown.weighted_reward)
    with pytest.raises(InputError, match=r"max_tokens.*34 or less"):
        RLHFTrainer(RLHFConfig(steps=1, max_tokens=35))
    with pytest.raises(InputError, match="multiple of minibatches"):
        runs.load_recipe("countdown-rlhf", prompts=5)
    save_model(
        TinyLM(Tokenizer(TOKENIZER.pieces[::-1]), ModelConfig()), other := tmp_path / "other"
    )
    with pytest.raises(InputError, match="another vocabulary"):
        RLHFTrainer(RLHFConfig(steps=1, base=str(other), reward_model=reward_file))
