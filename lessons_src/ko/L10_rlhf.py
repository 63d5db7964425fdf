# %% [markdown] id="title" needs=["L02", "L08", "L09"]
# # L10 · RLHF: 선호에서 배운 보상과 그 빈틈
#
# "이 편지를 더 정중하게 고쳐 줘"라는 요청의 응답은 프로그램으로 채점하기 어렵습니다. 하지만 응답 둘을 놓고 나은 쪽을 고르는 일은 누구나 할 수 있습니다. **RLHF**(Reinforcement Learning from Human Feedback)는 그런 선택을 모아 채점하는 신경망을 학습시키고, 언어 모델이 그 점수를 높이도록 강화학습을 합니다. 그 신경망이 열 번 중 여덟아홉 번 옳게 고른다면, 점수가 오를수록 응답도 좋아질까요?
#
# - 브래들리-테리 손실을 작성해서, 비교 결과만으로 점수를 학습합니다.
# - PPO 한 스텝에 나오는 모델 다섯 개를 구별하고, 그 손실을 작성합니다.
# - 점수는 오르는데 정답률은 무너지는 과정을 지켜보고, 원인을 찾고, KL 페널티로 억제합니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 1분쯤 걸리고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
import re
from copy import deepcopy
from types import SimpleNamespace

import torch

from rl_core import maths, plots
from rl_core.lesson import Lesson
from rl_core.lm import Rollout, Scorer, load_model, sample, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import countdown

lesson = Lesson("L10", LANG, SEED)
lesson.show_map()

# %% [markdown] id="preferences" tags=["core"] minutes=6
# ## 비교 결과만으로 점수를 배울 수 있습니다
#
# 과제는 이번에도 [L00](L00_map.ipynb)의 카운트다운입니다. 주어진 세 숫자를 한 번씩 써서 목표를 만듭니다. 정답을 가려내는 프로그램인 **검증기**(verifier)가 있으니 사실은 RLHF가 필요 없는 과제입니다. 그래서 골랐습니다. 학습한 점수가 진짜 실력과 어긋나는 순간을 검증기로 잡아낼 수 있기 때문입니다.
#
# 학습 데이터 한 건은 프롬프트 $x$, 선택된 응답 $y^+$, 탈락한 응답 $y^-$를 묶은 **선호 쌍**(preference pair)입니다. 여기서는 사람 대신 프로그램이 쌍을 만들고 언제나 정답을 선택합니다. 탈락한 응답의 80%는 주어진 숫자를 썼지만 값이 틀린 식이고, 나머지는 태그나 숫자를 빠뜨리는 등 형식이 깨진 답입니다.

# %% id="pairs"
base = load_model("countdown-base")
training, held_out = countdown.problems("train"), countdown.problems("test")
problem_of = {problem.prompt: problem for problem in training + held_out}

training_pairs = countdown.preferences("train", 5120, SEED)
held_out_pairs = countdown.preferences("test", 1000, SEED)

# %% id="pairs-table" tags=["plumbing"]
lesson.table("pairs", training_pairs[:4])

# %% [markdown] id="bradley-terry"
# 쌍에는 점수가 적혀 있지 않습니다. 그래서 응답마다 숨은 점수가 있고, 점수 차이가 클수록 높은 쪽이 자주 선택된다고 가정합니다. 차이가 0이면 50%, 1이면 73%, 3이면 95%입니다. 차이 $u$를 이렇게 확률로 바꾸는 함수가 **시그모이드**(sigmoid) $\sigma(u) = 1/(1+e^{-u})$이고, 이 가정이 **브래들리-테리 모델**(Bradley-Terry model)입니다.
#
# 점수를 매기는 신경망은 **보상 모델**(reward model) $r_\phi(x, y)$라고 합니다. $\phi$는 그 파라미터입니다. 실제로 일어난 선택의 확률이 높아지도록, 그 확률의 로그를 쌍 $N$개에 걸쳐 평균하고 부호를 뒤집어 손실로 씁니다.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} \log \sigma\bigl(r_\phi(x_i, y_i^+) - r_\phi(x_i, y_i^-)\bigr)
# $$
#
# 선택된 응답이 2점, 탈락한 응답이 1점이면 손실은 $-\log 0.73 = 0.31$이고, 거꾸로 매겼다면 1.31입니다. 12점과 11점이어도 손실은 0.31입니다. 차이만 배우므로 점수의 0에는 아무 뜻이 없습니다.
#
# **연습 문제 1.** 이 손실을 작성하세요. 차이가 아주 큰 음수이면 시그모이드가 0으로 반올림되어 로그가 음의 무한대가 됩니다. 두 연산을 한 번에 안전하게 하는 `functional.logsigmoid`를 쓰세요.

# %% id="write-pair-loss" tags=["exercise"]
from rl_core.maths import bradley_terry_loss  # exercise

# %% [markdown] id="pair-loss-hint" tags=["hint"]
# 두 텐서를 빼면 모든 쌍의 차이가 한꺼번에 나옵니다. 거기에 `functional.logsigmoid`, `.mean()`, 음수 부호를 차례로 적용하세요.

# %% id="check-pair-loss"
my_pair_loss = lesson.check("bradley_terry_loss", bradley_terry_loss)

# %% [markdown] id="reward-training"
# 보상 모델은 언어 모델로 만듭니다. `Scorer(base)`는 베이스 모델의 복사본인데, 자리마다 다음 토큰의 확률 대신 숫자 하나를 내놓습니다. 응답 전체를 읽은 마지막 토큰의 숫자가 점수(`scores`)입니다. 처음에는 모든 점수가 0입니다. 첫 손실은 얼마일까요?
#
# `Rollout`은 응답 여러 개의 토큰과 로그 확률을 묶어 둔 것입니다. `descend`는 그래디언트의 크기를 1 이하로 제한하고 모델을 한 번 업데이트합니다. `train_reward_model`은 받은 모델의 복사본을 학습합니다. 학습이 끝난 보상 모델은 `requires_grad_(False)`로 그래디언트를 꺼서 **동결**(freeze)합니다.

# %% id="train-reward"
def descend(loss, optimiser, learning_rate, *networks):
    optimiser.param_groups[0]["lr"] = learning_rate
    optimiser.zero_grad()
    loss.backward()
    for network in networks:
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
    optimiser.step()


def scores_of(model, pairs):
    texts = [(pair.prompt, text) for pair in pairs for text in (pair.chosen, pair.rejected)]
    scores = model.scores(Rollout.from_text(base.tokenizer, texts))
    return scores[0::2], scores[1::2]  # chosen, rejected


def train_reward_model(start, pairs):
    model = deepcopy(start).requires_grad_(True)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    steps, losses = len(pairs) // 32, []
    for step in lesson.progress(steps):
        loss = my_pair_loss(*scores_of(model, pairs[32 * step : 32 * (step + 1)]))
        descend(loss, optimiser, 1e-3 * (1 - step / steps), model)
        losses.append(loss.item())
    return model.requires_grad_(False), losses


reward_model, losses = train_reward_model(Scorer(base), training_pairs)

# %% id="reward-gaps"
def gaps_of(model, pairs):
    chosen, rejected = scores_of(model, pairs)
    return chosen - rejected


def share(conditions):
    return torch.as_tensor(conditions).float().mean().item()


gaps = gaps_of(reward_model, held_out_pairs)
verdicts = [countdown.score(pair.rejected, *problem_of[pair.prompt]) for pair in held_out_pairs]
valid = torch.tensor([verdict.expression for verdict in verdicts])

# %% id="reward-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, width_ratios=[2, 3])
left.plot(losses, linewidth=1)
left.set(xlabel=lesson.text("step"), ylabel=lesson.text("pair_loss"), ylim=(0, 0.9))
bins = torch.arange(-4, 9, 0.5)
for name, rows, colour in [("wrong", valid, plots.BLUE), ("malformed", ~valid, plots.ORANGE)]:
    label = f"{lesson.text(name)}: {share(gaps[rows] > 0):.0%}"
    right.hist(gaps[rows], bins, histtype="step", linewidth=2, color=colour, label=label)
right.axvline(0, color="black", linewidth=1)
right.set(xlabel=lesson.text("margin"), ylabel=lesson.text("pair_count"))
right.margins(y=0.5)
right.legend(title=lesson.text("wins_by_kind"), loc="upper right")
lesson.show(figure, "figure.reward")

wins, wrong_wins, malformed_wins = (share(m > 0) for m in (gaps, gaps[valid], gaps[~valid]))
lesson.record(wins=wins, wrong_wins=wrong_wins, malformed_wins=malformed_wins)
lesson.claim("claim.reward_learns", abs(losses[0] - 0.693) < 0.001 and wins > 0.8)
lesson.claim("claim.format_is_easier", malformed_wins > wrong_wins + 0.04)

# %% [markdown] id="reward-reading"
# 손실은 반반으로 찍을 때의 값인 $-\log 0.5 = 0.69$에서 출발해 내려갑니다. 오른쪽은 학습에 쓰지 않은 평가용 문제의 쌍에서 잰 점수 차이입니다. 검은 선의 오른쪽이 옳게 고른 쌍이고, 그 비율인 **선호 정확도**(preference accuracy)는 {{wins:.0%}}입니다.
#
# 두 윤곽선을 비교해 보세요. 형식이 깨진 답은 {{malformed_wins:.0%}}를 가려내지만, 값이 틀린 식은 {{wrong_wins:.0%}}에 그칩니다. 값이 틀린 식도 일부는 큰 차이로 가려내지만, 0 근처에 몰린 쌍에서는 거의 찍는 셈입니다. 보상 모델은 계산보다 겉모양을 쉽게 배웁니다. 평가용 쌍에 쉬운 쌍이 많을수록 정확도가 부풀려지니, 종류별로 나누어 봐야 합니다.

# %% [markdown] id="five-models" tags=["core"] minutes=8
# ## 모델은 다섯 개, 배우는 것은 둘뿐입니다
#
# 이제 언어 모델, 곧 **정책**(policy) $\pi_\theta$가 높은 점수를 받도록 학습시킵니다. 목적 함수는 [L09](L09_llm_as_policy.ipynb)에서 본 것에 보상 모델을 넣은 꼴입니다. KL 발산은 정책이 학습 전의 모델 $\pi_{\mathrm{ref}}$에서 멀어진 정도입니다. 여기에 $\beta$를 곱해 점수의 기댓값에서 뺍니다. 이 항이 **KL 페널티**(KL penalty)입니다.
#
# $$
# J = \mathbb{E}\bigl[r_\phi(x, y)\bigr] - \beta \, \mathrm{KL}(\pi_\theta \| \pi_{\mathrm{ref}})
# $$
#
# $J$를 키우는 방법은 [L08](L08_ppo.ipynb)의 PPO이고, 토큰 하나가 행동 하나입니다. 다만 **스텝**은 행동 한 번이 아니라, L00에서처럼 배치 하나를 뽑아 학습하는 단위입니다. 스텝마다 응답 64개를 뽑고, 절반씩 나누어 **업데이트**를 두 번 합니다. 그래서 둘째 업데이트 때의 정책은 응답을 뽑은 정책과 이미 다릅니다.

# %% id="five-models-picture" tags=["plumbing"]
looks = {
    "learns": {"fc": "#BFE1F5", "ec": plots.BLUE, "lw": 2.5},
    "frozen": {"fc": "#E4E4E4", "ec": plots.GREY, "lw": 1.5},
    "saved": {"fc": "white", "ec": plots.GREY, "lw": 1.5, "ls": "--"},
    "data": {"fc": "white", "ec": "white"},
}
nodes = {
    "policy": (0.7, 2.7, "learns"),
    "response": (2.35, 2.7, "data"),
    "value": (4.55, 4.5, "learns"),
    "reward": (4.55, 3.3, "frozen"),
    "reference": (4.55, 2.1, "frozen"),
    "old": (4.55, 0.9, "saved"),
    "rewards": (7.2, 2.7, "data"),
    "advantages": (9.0, 4.5, "data"),
    "loss": (9.0, 0.9, "data"),
}
links = [("policy", "response"), ("value", "advantages"), ("rewards", "advantages")]
links += [("response", name) for name in ("value", "reward", "reference", "old")]
links += [(name, "rewards") for name in ("reward", "reference", "old")]
links += [("advantages", "loss"), ("old", "loss")]

figure, axes = plots.figure(width=8.0, height=4.0)
boxes = {}
for name, (x, y, kind) in nodes.items():
    box = {"boxstyle": "round,pad=0.4", **looks[kind]}
    label = axes.text(x, y, lesson.text(f"node.{name}"), ha="center", va="center", bbox=box)
    boxes[name] = label.get_bbox_patch()
for start, stop in links:
    arrow = {"arrowstyle": "-|>", "color": "black", "linewidth": 1}
    tail, head = ((0.5, 0), (0.5, 1)) if start == "advantages" else ((1, 0.5), (0, 0.5))
    axes.annotate("", head, tail, xycoords=boxes[stop], textcoords=boxes[start], arrowprops=arrow)
for path, side, name in [
    ([(9.0, 0.55), (9.0, 0.0), (0.7, 0.0)], 0, "policy"),
    ([(9.6, 0.9), (10.1, 0.9), (10.1, 5.5), (4.55, 5.5)], 1, "value"),
]:
    axes.plot(*zip(*path, strict=True), color=plots.BLUE, linewidth=1.5)
    arrow = {"arrowstyle": "-|>", "color": plots.BLUE, "linewidth": 1.5, "shrinkA": 0}
    axes.annotate("", (0.5, side), path[-1], boxes[name], "data", arrow)
for x, y in [(2.0, 0.1), (7.2, 5.6)]:
    axes.text(x, y, lesson.text("update"), color=plots.BLUE, ha="center", va="bottom")
axes.set(xlim=(-0.2, 10.3), ylim=(-0.2, 6.0))
axes.axis("off")
lesson.show(figure, "figure.models")

# %% [markdown] id="five-models-reading"
# 그림은 한 스텝입니다. 왼쪽의 정책이 응답을 쓰면 가운데의 넷이 그 응답에 숫자를 붙이고, 그 숫자들이 오른쪽의 손실로 모입니다. 손실에서 되돌아오는 파란 화살표는 둘에만 닿습니다.
#
# | 모델 | 답하는 질문 | 바뀌는 때 |
# |---|---|---|
# | 정책 $\pi_\theta$, L08의 액터 | 다음 토큰으로 무엇을 쓸까? | 업데이트마다 |
# | 옛 정책 $\pi_{\mathrm{old}}$ | 뽑을 때는 이 토큰의 확률이 얼마였나? | 스텝마다. 로그 확률만 적어 둡니다 |
# | 참조 모델 $\pi_{\mathrm{ref}}$ | 학습 전에는 이 토큰의 확률이 얼마였나? | 바뀌지 않습니다 |
# | 보상 모델 $r_\phi$ | 다 쓴 이 응답은 몇 점인가? | 바뀌지 않습니다 |
# | **가치 모델**(value model) $V$, L08의 크리틱 | 여기까지 썼으면 앞으로 보상을 얼마나 받을까? | 업데이트마다 |
#
# 점수와 KL 페널티는 각 토큰의 보상에 들어갑니다. L09에서처럼 토큰마다 참조 모델보다 높아진 로그 확률의 $\beta$배를 빼고, 마지막 토큰에는 점수를 더합니다. 토큰 $t$를 쓰기 직전에 가치 모델이 0.5를 예상했는데, 그 뒤로 받은 보상을 추정해 보니 0.8이었다고 합시다. L08에서처럼 예상을 넘어선 0.3이 그 토큰의 **어드밴티지**(advantage) $A_t$입니다. 예상에 어드밴티지를 더한 0.8은 가치 모델이 배울 **가치 타깃**(value target) $\hat G_t$입니다.
#
# 점수와 $\beta$는 이 두 값에 이미 들어 있으므로 손실에 따로 나오지 않습니다. $\rho_t = \pi_\theta / \pi_{\mathrm{old}}$는 토큰의 확률비이고, 합은 모델이 쓴 토큰 $M$개 전체에 걸친 것입니다.
#
# $$
# L = -\frac{1}{M} \sum_t \min\bigl(\rho_t A_t,\ \mathrm{clip}(\rho_t, 1-\varepsilon, 1+\varepsilon) A_t\bigr) + \frac{1}{2M} \sum_t \bigl(V_t - \hat G_t\bigr)^2
# $$
#
# 첫 항은 어드밴티지가 양수인 토큰의 확률을 올리다가 확률비가 $1+\varepsilon$보다 커지면 멈추고, 음수인 토큰의 확률을 내리다가 $1-\varepsilon$보다 작아지면 멈춥니다(클리핑). 둘째 항은 예상 $V_t$를 가치 타깃에 맞춥니다.
#
# **연습 문제 2.** 이 손실을 작성하세요. `mask`는 모델이 쓴 토큰에서 참이고 프롬프트와 패딩에서 거짓이라서, `values[mask]`에는 필요한 값만 모입니다. 그렇게 모은 값을 L08의 `ppo_loss(logprobs, old_logprobs, advantages, clip_low, clip_high)`에 넘기면 부호와 평균까지 포함한 첫 항이 나옵니다. 마지막 두 인자에는 모두 `clip`($\varepsilon$)을 넘기세요.

# %% id="write-loss" tags=["exercise"]
from rl_core.maths import rlhf_loss  # exercise

# %% [markdown] id="loss-hint" tags=["hint"]
# 텐서 다섯 개에 모두 `[mask]`를 붙이세요. 둘째 항은 차이에 `.square().mean()`을 하고 0.5를 곱한 값입니다.

# %% id="check-loss"
my_loss = lesson.check("rlhf_loss", rlhf_loss)

# %% [markdown] id="step-intro"
# 아래 코드에서 다섯 모델을 찾아보세요. 옛 정책은 `rollout.logprobs`입니다. 가치 모델은 InstructGPT(Ouyang 외, 2022)처럼 보상 모델의 복사본으로 시작하고, `values`로 토큰마다 예상을 하나씩 내놓습니다.
#
# L09에서 작성한 `token_rewards`가 각 토큰의 보상을 만들고(`kl_weight`가 $\beta$입니다), `my_gae`는 그 보상에서 [L08](L08_ppo.ipynb)의 GAE($\lambda = 0.95$)로 어드밴티지를 구합니다. 두 함수가 하는 일은 심화 절에서 자세히 봅니다. `whiten`은 어드밴티지를 평균 0, 표준편차 1로 맞춥니다. 학습률은 짧은 실행으로도 정책이 멀리 가도록 일부러 L00의 몇 배까지 올렸다가 내립니다. 그러니 이 결과로 PPO와 REINFORCE의 우열을 가리지는 마세요. 보상 모델 자리에 `None`을 주면 검증기가 1점이나 0점으로 채점합니다.

# %% id="models"
def make_models(reward):
    policy = load_model("countdown-base")
    reference = deepcopy(policy).requires_grad_(False)
    value = Scorer(policy) if reward is None else deepcopy(reward).requires_grad_(True)
    return SimpleNamespace(policy=policy, reference=reference, reward=reward, value=value)


@torch.no_grad()
def collect(models, problems, generator):
    rollout = sample(models.policy, [problem.prompt for problem in problems], generator=generator)
    responses = rollout.responses(base.tokenizer)
    correct = torch.tensor(list(map(countdown.correctness_reward, responses, problems)))
    scores = correct if models.reward is None else models.reward.scores(rollout)
    return rollout, scores, token_logprobs(models.reference, rollout), correct

# %% id="step"
STEPS, PROMPTS = 80, 64
my_gae = maths.masked_gae


def ppo_step(models, optimiser, kl_weight, step):
    generator = random_stream(SEED, "sampling", step)
    problems = [training[i] for i in torch.randperm(len(training), generator=generator)[:PROMPTS]]
    rollout, scores, reference_logprobs, _ = collect(models, problems, generator)
    mask = rollout.mask

    with torch.no_grad():
        old_values = models.value.values(rollout)
    rewards = maths.token_rewards(scores, rollout.logprobs, reference_logprobs, mask, kl_weight)
    advantages = my_gae(rewards, old_values, mask, 0.95)
    targets = old_values + advantages
    advantages = maths.whiten(advantages, mask)

    learning_rate = 1.2e-3 * min((step + 1) / 40, 1) * (1 - step / STEPS)
    for rows in torch.arange(PROMPTS).chunk(2):
        half = rollout[rows]
        logprobs, values = token_logprobs(models.policy, half), models.value.values(half)
        loss = my_loss(logprobs, half.logprobs, advantages[rows], values, targets[rows], half.mask)
        descend(loss, optimiser, learning_rate, models.policy, models.value)

# %% [markdown] id="verifier-intro"
# 바깥 반복문은 `checkpoints`에 적힌 스텝마다 평가용 문제 300개에서 점수, 정답률, KL, 응답의 길이를 재고, 그중 마지막 스텝에서 멈춥니다. 어디서 멈추든 학습률은 80스텝짜리 일정을 따릅니다. 먼저 속일 수 없는 채점자인 검증기로 12스텝만 돌려서, 이 PPO가 제대로 배우는지 확인합시다.

# %% id="train-loop"
def measure(models):
    rollout, scores, reference_logprobs, correct = collect(
        models, held_out[:300], random_stream(SEED, "evaluation")
    )
    kl, length = (rollout.logprobs - reference_logprobs).sum(dim=1), rollout.mask.sum(dim=1)
    measured = {"score": scores, "accuracy": correct, "kl": kl, "length": length.float()}
    return {name: values.mean().item() for name, values in measured.items()}


def train(models, kl_weight, checkpoints=(8, 16, 24, 36)):
    weights = [*models.policy.parameters(), *models.value.parameters()]
    optimiser = torch.optim.Adam(weights, fused=True)
    log = {0: measure(models)}
    progress = lesson.progress(checkpoints[-1], lesson.text("accuracy"))
    for step in progress:
        ppo_step(models, optimiser, kl_weight, step)
        if step + 1 in checkpoints:
            log[step + 1] = measure(models)
            progress.watch(log[step + 1]["accuracy"])
    return log


verified_log = train(make_models(None), kl_weight=0.0, checkpoints=[12])

# %% id="verifier-result" tags=["plumbing"]
before, verified = verified_log[0]["accuracy"], verified_log[12]["accuracy"]
print(lesson.text("result", before=before, after=verified))
lesson.record(before=before, verified=verified)
lesson.claim("claim.verifier_learns", verified > before + 0.3)

# %% [markdown] id="over-optimisation" tags=["core"] minutes=7
# ## 점수는 계속 오르는데 정답률은 무너집니다
#
# 검증기로는 12스텝 만에 정답률이 {{before:.0%}}에서 {{verified:.0%}}까지 올랐습니다. 이제 채점을 선호 정확도 {{wins:.0%}}의 보상 모델에 맡깁니다. 한 번은 KL 페널티 없이($\beta = 0$), 한 번은 $\beta = 0.5$로 36스텝씩 돌립니다. 페널티가 없을 때 정답률은 처음부터 떨어질까요, 올랐다가 떨어질까요? 끝에는 학습 전보다 높을까요, 낮을까요?
#
# 그림보다 먼저 나오는 표에서는 동결한 모델이 정말 그대로인지 확인합니다. 페널티가 있는 실행에서 파라미터가 달라진 폭의 최댓값을 모델마다 적었습니다.

# %% id="two-runs"
hacked, penalised = make_models(reward_model), make_models(reward_model)
at_start = deepcopy(penalised)
hacked_log = train(hacked, kl_weight=0.0)
penalised_log = train(penalised, kl_weight=0.5)

changes = {}
for name, model in vars(penalised).items():
    weights = zip(model.parameters(), getattr(at_start, name).parameters(), strict=True)
    changes[name] = max((now - then).abs().max().item() for now, then in weights)

# %% id="changes-table" tags=["plumbing"]
lesson.table("changes", [(lesson.text(name), f"{size:.2g}") for name, size in changes.items()])
lesson.claim("claim.frozen", {name for name in changes if changes[name]} == {"policy", "value"})

# %% id="runs-picture" tags=["plumbing"]
def draw(axes, log, measured, style, colour, name):
    values = [row[measured] for row in log.values()]
    axes.plot(log.keys(), values, style, color=colour, markersize=4, label=lesson.text(name))
    axes.set(xlabel=lesson.text("step"), ylabel=lesson.text(measured))
    if measured == "accuracy":
        axes.yaxis.set_major_formatter("{x:.0%}")


def draw_band(axes, name, colour):
    cards = lesson.recorded(f"countdown-rlhf-{name}")
    recorded = torch.tensor([[point["pass@1"] for point in card["evaluations"]] for card in cards])
    steps = [point["step"] for point in cards[0]["evaluations"]]
    axes.fill_between(steps, *recorded.aminmax(dim=0), color=colour, alpha=0.25, linewidth=0)
    return recorded  # [seeds, steps]


figure, panels = plots.figure(3, height=3.4, width_ratios=[3, 4, 3])
runs = [("hacked", hacked_log, "o-", plots.RED), ("held", penalised_log, "s-", plots.BLUE)]
bands = {}
for name, log, style, colour in runs:
    for axes, measured in zip(panels, ["score", "accuracy", "kl"], strict=True):
        draw(axes, log, measured, style, colour, name)
    bands[name] = draw_band(panels[1], name, colour)
draw(panels[1], verified_log, "accuracy", "^--", plots.GREY, "verified")
control = draw_band(panels[1], "verified", plots.GREY)
figure.legend(*panels[1].get_legend_handles_labels(), loc="outside upper center", ncols=3)
lesson.show(figure, "figure.runs")

peak = max(hacked_log.values(), key=lambda row: row["accuracy"])
end, penalised_end = hacked_log[36], penalised_log[36]
held_peak = max(row["accuracy"] for row in penalised_log.values())
lesson.record(peak=peak["accuracy"], peak_score=peak["score"], end=end["accuracy"])
lesson.record(end_score=end["score"], end_kl=end["kl"], held_kl=penalised_end["kl"])
lesson.record(held=penalised_end["accuracy"], held_score=penalised_end["score"], held_peak=held_peak)
early, *later = control.mean(dim=0)[1:]
lesson.record(control_early=early, control_low=min(later), control_end=later[-1])
lesson.claim("claim.rises_first", peak["accuracy"] > before + 0.05)
lesson.claim("claim.collapses", end["accuracy"] < before - 0.03 and end["score"] > peak["score"])
lesson.claim("claim.recorded_collapse", bands["hacked"][:, -1].max() < 0.05)
lesson.claim("claim.recorded_held", bands["held"][:, 1:].min() > before)
lesson.claim("claim.control", min(later) < min(early, later[-1]) and control[:, 1:].min() > 0.4)
lesson.claim("claim.held", penalised_end["accuracy"] > end["accuracy"] + 0.12)
stays_close = penalised_end["kl"] < end["kl"] / 2
lesson.claim("claim.held_close", stays_close and penalised_end["score"] < end["score"])
lesson.claim("claim.verifier_wins", verified > penalised_end["accuracy"] + 0.15)

# %% [markdown] id="runs-reading"
# 주황 선($\beta = 0$)을 따라가 보세요. 가운데의 정답률은 처음에 점수와 함께 올라 {{peak:.0%}}에 이릅니다. 그 뒤로 왼쪽의 점수는 {{peak_score:.1f}}점에서 {{end_score:.1f}}점까지 더 오르는데, 정답률은 {{end:.0%}}까지 떨어집니다. 학습 전보다도 못합니다. 이렇게 진짜 목표 대신 쓰는 점수를 지나치게 높이다가 목표를 해치는 일을 **과최적화**(over-optimisation) 또는 **보상 해킹**(reward hacking)이라고 합니다. 검증기가 없는 과제였다면 왼쪽 그림만 보고 성공이라고 했을 것입니다.
#
# 가운데 그림의 옅은 띠는 같은 PPO를 시드 세 개로 80스텝까지 미리 돌려 둔 범위입니다. 보상 모델을 조금 더 오래 학습한 기록이라 방금 그린 선과 어긋날 수 있습니다. 그래도 페널티가 없으면 모두 무너지고, 끝까지 회복하지 못합니다.
#
# 혹시 학습률이 너무 높아서일까요? 회색 파선과 띠는 같은 PPO를 검증기로 채점한 것입니다(가치 모델의 출발점도 다릅니다). 파선은 앞 절의 실행이고, 띠를 이루는 시드들의 평균은 16스텝에 {{control_early:.0%}}까지 올랐다가 학습률이 높은 동안 {{control_low:.0%}}까지 처지고, 학습률이 내려가면 {{control_end:.0%}}로 돌아옵니다. 높은 학습률도 해를 끼치기는 하지만, 정답률을 바닥까지 끌어내리지는 않습니다. 무너진 원인은 보상에서 찾아야 합니다. 아래 표에서 정책이 쓴 응답을 프롬프트의 숫자와 맞춰 보세요.

# %% id="read-answers"
def against_policy(policy, pairs):
    """Each pair's right response against the policy's own, wherever the policy's is not right."""
    rollout = sample(policy, [pair.prompt for pair in pairs], generator=random_stream(SEED, "read"))
    written = zip(pairs, rollout.responses(base.tokenizer), strict=True)
    return [
        pair._replace(rejected=response)
        for pair, response in written
        if not countdown.correctness_reward(response, problem_of[pair.prompt])
    ]


def other_numbers(pair):
    last_three = map(int, re.findall(r"\d+", pair.rejected)[-3:])
    return sorted(last_three) != sorted(problem_of[pair.prompt].numbers)


hacks = against_policy(hacked.policy, held_out_pairs[:300])
right_scores, hack_scores = scores_of(reward_model, hacks)
invented, hack_wins = share([*map(other_numbers, hacks)]), share(right_scores > hack_scores)

# %% id="answers-table" tags=["plumbing"]
rows = zip(hacks[:6], hack_scores.tolist(), right_scores.tolist(), strict=False)
lesson.table("hacks", [(p.prompt, p.rejected, its, p.chosen, right) for p, its, right in rows])
lesson.record(invented=invented, hack_wins=hack_wins)
lesson.claim("claim.invents", invented > 0.5)
lesson.claim("claim.fooled", hack_wins < wins - 0.25)

# %% [markdown] id="answers-reading"
# 겉보기에는 그럴듯해도, 오답의 {{invented:.0%}}는 없는 숫자를 지어내거나 같은 숫자를 거듭 씁니다. 선호 쌍에서 숫자 셋으로 된 식은 정답이든 오답이든 주어진 숫자를 꼭 한 번씩 썼습니다. 보상 모델은 숫자를 대조하는 법을 배울 이유가 없었고, 정책은 그 빈틈에서 종종 정답보다도 점수가 높은 식을 찾았습니다. 이 오답들을 정답과 짝지으면 보상 모델이 정답을 고르는 쌍은 {{hack_wins:.0%}}뿐입니다. 앞에서 잰 선호 정확도 {{wins:.0%}}는 학습 데이터와 닮은 응답에서만 통하는 성적이었습니다.
#
# KL 페널티는 정책이 학습 데이터와 닮은 응답에서 크게 벗어나지 못하게 합니다. 참조 모델이 거의 쓰지 않는 토큰을 자주 쓰려면 큰 페널티를 내야 하기 때문입니다. 파란 선($\beta = 0.5$)은 KL이 {{held_kl:.1f}}에서 끝나고(주황 선은 {{end_kl:.0f}}), 점수는 더 낮은 {{held_score:.1f}}점입니다. 정답률은 가장 높을 때 {{held_peak:.0%}}, 마지막에 {{held:.0%}}로, 계속 오르지는 않지만 무너지지도 않습니다. 파란 띠에서 보듯이 더 오래 돌려도 마찬가지입니다. 그래도 검증기로 학습한 정책에는 한참 못 미칩니다. 페널티는 피해를 줄일 뿐, 보상 모델을 고쳐 주지는 않습니다.
#
# **직접 해 보기.** `train(penalised, kl_weight=0.5)`의 값을 0.05로, 다음에는 5로 바꾸어 그림까지 다시 실행해 보세요. KL과 정답률은 어느 쪽으로 움직일까요? 범례, 띠, 결과 확인은 0.5 기준 그대로이니 어긋난다는 안내가 나와도 괜찮습니다. 끝나면 값을 되돌려 다시 실행하세요.
#
# <details><summary>예상되는 결과</summary>
#
# 페널티가 작을수록 KL이 커지고 주황 선에 가까워집니다. 아주 크면 정책이 참조 모델 곁에 묶여서 정답률도 별로 오르지 못합니다.
#
# </details>

# %% [markdown] id="tokens" tags=["deep-dive"] minutes=9
# ## 점수 하나가 토큰별 어드밴티지가 됩니다
#
# 보상 모델은 응답 하나에 점수 하나만 줍니다. 이 점수는 `token_rewards`와 `my_gae`를 거쳐 토큰별 어드밴티지가 됩니다. 앞의 함수는 읽어 보고, 뒤의 함수는 직접 작성해 봅시다.
#
# 보상은 L09의 복습입니다. 세 토큰의 로그 확률이 참조 모델보다 0.2, 0, 0.4만큼 높고, $\beta = 0.5$, 점수가 2라면 보상은 -0.1, 0, 1.8입니다. $y_t$는 응답의 $t$번째 토큰, $s_t$는 프롬프트와 그 앞까지의 토큰, $T$는 마지막 토큰의 자리이고, $[t = T]$는 마지막에서만 1이고 다른 곳에서는 0입니다.
#
# $$
# r_t = -\beta \bigl(\log \pi_{\mathrm{old}}(y_t \mid s_t) - \log \pi_{\mathrm{ref}}(y_t \mid s_t)\bigr) + [t = T] \, r_\phi(x, y)
# $$
#
# L09의 연습 문제 2에서 작성한 함수입니다. 라이브러리는 반복문 없이 마지막 토큰을 찾습니다. `mask`가 0 1 1 1 0이면 `mask.cumsum(dim=-1)`은 0 1 2 3 3이고, 이 값이 행의 합과 같은 자리에 점수를 더합니다. 패딩에도 더해지지만 마지막 줄이 지웁니다. `logprobs`에는 응답을 뽑은 옛 정책의 로그 확률을 넘깁니다.

# %% id="read-rewards"
from rl_core.maths import token_rewards  # excerpt

# %% [markdown] id="gae"
# 다음은 [L08](L08_ppo.ipynb)의 **GAE**(generalised advantage estimation)입니다. 길다는 이유로 점수가 깎이지 않도록 할인은 하지 않습니다. **TD 오차** $\delta_t$는 토큰 하나를 쓰고 나서 예상이 얼마나 좋아졌는지이고, 어드밴티지는 그 토큰부터의 TD 오차를 $\lambda$배씩 줄여 가며 더한 값입니다.
#
# $$
# \delta_t = r_t + V_{t+1} - V_t, \qquad A_t = \delta_t + \lambda A_{t+1}, \qquad V_{T+1} = A_{T+1} = 0
# $$
#
# 보상이 0, 0, 1이고 가치가 0.2, 0.5, 0.4이면 TD 오차는 0.3, -0.1, 0.6입니다. 토큰을 1부터 세고 $\lambda = 0.5$로 뒤에서부터 계산하면 $A_3 = 0.6$, $A_2 = -0.1 + 0.5 \times 0.6 = 0.2$, $A_1 = 0.4$입니다.
#
# $V_{T+1} = 0$에 주의하세요. 마지막 토큰의 다음 열은 패딩이라서, 그 값을 쓰면 있지도 않은 미래가 어드밴티지에 섞입니다. 길이 제한에 걸린 응답도 잘린 자리에서 채점하고 끝내므로 그 뒤의 가치는 0입니다.
#
# **연습 문제 3.** 이 어드밴티지를 작성하세요. `lam`이 $\lambda$입니다. `mask` 밖의 입력에는 보상이든 가치든 아무 유한한 수나 들어 있을 수 있고, 그 자리의 결과는 0이어야 합니다. `torch.zeros_like(rewards)`에 한 열씩 채우세요.

# %% id="write-gae" tags=["exercise"]
from rl_core.maths import masked_gae  # exercise

# %% [markdown] id="gae-hint" tags=["hint"]
# `for t in reversed(range(rewards.shape[1]))`로 열을 거꾸로 돌면서, 다음 열의 가치와 어드밴티지를 변수 두 개에 들고 다니세요. 둘 다 0에서 시작하고, `mask[:, t]`가 거짓인 행에서는 `torch.where`로 다시 0을 넣습니다.

# %% id="check-gae"
my_gae = lesson.check("masked_gae", masked_gae)

# %% [markdown] id="tokens-predict"
# 이제부터 `ppo_step`도 이 함수를 씁니다. $\beta = 0.5$로 학습한 정책도 가끔은 숫자를 지어냅니다. 숫자 셋으로 된 식 하나만 쓴 응답에서 주어지지 않은 숫자를 모두 찾고, 그중 보상이 가장 낮은 것을 골라 봅시다. 이 숫자 하나로 답은 확실히 틀립니다. 그것을 알아채는 쪽은 보상 모델일까요, KL 페널티일까요? 그 앞의 토큰도 책임을 질까요?

# %% id="tokens-picture"
rollout, scores, reference_logprobs, correct = collect(
    penalised, held_out, random_stream(SEED, "tokens")
)
mask = rollout.mask
with torch.no_grad():
    values = penalised.value.values(rollout)
rewards = token_rewards(scores, rollout.logprobs, reference_logprobs, mask, 0.5)
returns = maths.rewards_to_go(rewards, 1.0)
advantages = {lam: my_gae(rewards, values, mask, lam) for lam in (0.0, 0.95, 1.0)}

made_up = []  # the row and column of each number that was not given
for i, response in enumerate(rollout.responses(base.tokenizer)):
    answer = countdown.parse_expression(response.removeprefix("<answer>").removesuffix("</answer>"))
    if answer and len(answer.numbers) == 3:
        for t, token in enumerate(rollout.tokens[i].tolist()):
            piece = base.tokenizer.pieces[token]
            if piece.isdigit() and int(piece) not in held_out[i].numbers and mask[i, t]:
                made_up.append((i, t))
row, column = min(made_up, key=lambda place: rewards[place])

# %% id="tokens-figure" tags=["plumbing"]
shown = [base.tokenizer.pieces[token] for token in rollout.tokens[row, mask[row]]]
places, worst = range(len(shown)), int(mask[row, :column].sum())
figure, unused = plots.figure(width=7.6, height=5.6)
unused.remove()
top, middle, bottom = figure.subplots(3)
bars = top.bar(places, rewards[row, mask[row]], width=0.6, color=plots.ORANGE)
top.bar_label(bars, [f"{round(height, 1) + 0:.1f}" for height in bars.datavalues], fontsize=9)
spaced = held_out[row].prompt.replace(" ", "  ")
top.set_title(lesson.text("not_given", prompt=spaced, number=shown[worst]))
middle.plot(values[row, mask[row]], "o-", color=plots.GREEN, label=lesson.text("prediction"))
middle.plot(returns[row, mask[row]], ".:", color="black", label=lesson.text("to_go"))
for lam, shift, colour, hatch in [(0.0, -0.17, plots.PURPLE, "///"), (0.95, 0.17, plots.BLUE, "")]:
    look = {"color": colour, "hatch": hatch, "edgecolor": "white", "label": f"λ = {lam:g}"}
    bottom.bar([place + shift for place in places], advantages[lam][row, mask[row]], 0.34, **look)
for axes, name in [(top, "token_reward"), (middle, "reward_units"), (bottom, "advantage")]:
    axes.axhline(0, color=plots.GREY, linewidth=1)
    axes.axvspan(worst - 0.5, worst + 0.5, color=plots.GREY, alpha=0.2, linewidth=0, zorder=0)
    axes.set_xticks(places, labels=shown)
    for label in axes.get_xticklabels():
        label.set_fontsize(8 if len(label.get_text()) > 2 else 11)
    axes.set(ylabel=lesson.text(name), xlim=(-0.6, len(shown) - 0.4), ymargin=0.2)
    axes.grid(axis="x")
for axes in (middle, bottom):
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
lesson.show(figure, "figure.invented")

charges = torch.tensor([-rewards[place] for place in made_up])
inventors = sorted({i for i, _ in made_up})
lesson.record(number=int(shown[worst]), charge=-rewards[row, column], its_score=scores[row])
lesson.record(cheap=share(charges < 0.5), first_score=penalised_log[0]["score"])
lesson.record(made_up_score=scores[inventors].mean(), right_score=scores[correct == 1].mean())
lesson.claim("claim.unnoticed", scores[inventors].mean() > penalised_log[0]["score"] + 0.5)
lesson.claim("claim.charged", charges.max() > 1 and share(charges < 0.5) > 0.1)
lesson.claim("claim.blame_lands", advantages[0.0][row, column] < -0.5)
lesson.claim("claim.blame_spreads", advantages[0.95][row, mask[row]][: worst + 1].mean() < 0)
lesson.claim("claim.lam_one", (advantages[1.0] - (returns - values))[mask].abs().max() < 1e-3)

# %% [markdown] id="tokens-reading"
# 세 그림의 가로축은 모두 같은 응답입니다. 회색 띠의 숫자({{number:.0f}})는 제목의 프롬프트에서 화살표 왼쪽에 주어진 세 숫자에 없습니다. 그런 숫자가 더 있는지도 살펴보세요. 맨 위의 막대가 보상이고, 점수 {{its_score:.1f}}점은 마지막 막대에만 들어 있습니다. 이 응답 하나만 보지 말고 평균을 보면, 보상 모델은 이런 응답에도 후합니다. 학습 전의 응답은 평균 {{first_score:.1f}}점이었는데, 숫자를 지어낸 응답은 평균 {{made_up_score:.1f}}점을 받습니다(정답은 {{right_score:.1f}}점). 벌을 준 것은 KL 페널티입니다. 정책이 이 자리에 이 숫자를 쓸 확률이 참조 모델보다 훨씬 높아서 {{charge:.1f}}점이 깎였습니다.
#
# 페널티가 가장 큰 예를 골랐다는 점은 잊지 마세요. 지어낸 숫자의 {{cheap:.0%}}는 깎이는 점수가 0.5점도 안 됩니다. 참조 모델도 비슷한 확률로 하는 실수이기 때문입니다. 페널티는 참조 모델과 다른 정도를 잴 뿐, 답을 채점하지 않습니다.
#
# 가운데의 점선은 그 토큰부터 끝까지 받은 보상의 합이고, 초록 선은 가치 모델이 그 토큰을 쓰기 전에 예상한 값입니다. 무엇이 뽑힐지 미리 알 수는 없으니 띠까지는 예상이 실제보다 훨씬 높습니다. 맨 아래는 `whiten`을 하기 전의 어드밴티지입니다. $\lambda = 0$이면 TD 오차 그대로여서 띠의 페널티는 그 숫자 혼자 떠안습니다. $\lambda = 0.95$는 그 앞의 토큰에도, 멀쩡한 토큰에까지 책임을 나눕니다. 잡음이 늘어나는 대신, 가치 모델이 앞쪽의 실수를 알아보지 못해도 그 토큰에 신호가 닿습니다. $\lambda = 1$이면 정확히 점선에서 초록 선을 뺀 값이 됩니다.

# %% [markdown] id="trap" tags=["deep-dive"] minutes=5
# ## 참조 모델을 복사하지 않으면 KL이 0으로 보입니다
#
# "참조 모델은 정책과 같은 모델에서 출발한다"를 코드로 옮기다 보면 `reference = policy`라고 쓰기 쉽습니다. 파이썬의 대입은 복사가 아니라서 두 이름이 한 모델을 가리킵니다. 오류는 나지 않습니다. 이대로 $\beta = 0.5$로 16스텝을 돌리면 학습 기록에 찍히는 KL은 0입니다. 정책은 정말 제자리에 있을까요? 앞의 두 실행 가운데 어느 쪽을 닮을까요?

# %% id="trap-run"
aliased = make_models(reward_model)
aliased.reference = aliased.policy  # the mistake: no deepcopy
logged = train(aliased, kl_weight=0.5, checkpoints=[16])[16]
aliased.reference = base
actual = measure(aliased)

# %% id="trap-table" tags=["plumbing"]
summary = [
    ("held", penalised_log[16], penalised_log[16]),
    ("hacked", hacked_log[16], hacked_log[16]),
    ("aliased", logged, actual),
]
lesson.table("trap_kl", [(lesson.text(name), abs(a["kl"]), b["kl"]) for name, a, b in summary])
lesson.record(aliased_kl=actual["kl"])
drifted = actual["kl"] > 1.5 * penalised_log[16]["kl"]
lesson.claim("claim.aliased", abs(logged["kl"]) < 0.01 and drifted)

# %% [markdown] id="trap-reading"
# 기록된 KL은 0이라 더없이 안전해 보이지만, 진짜 베이스 모델과 비교하면 {{aliased_kl:.1f}}입니다. 자기 자신과 비교하니 페널티가 늘 0이어서, $\beta$가 얼마든 페널티 없이 학습한 셈입니다. 그래도 페널티에 아주 작은 반올림 오차가 남아서 표의 마지막 줄이 $\beta = 0$인 줄과 꼭 같지는 않을 수 있습니다. 그 탓에 뽑히는 토큰이 한 번 달라지면 두 실행은 다른 길을 갑니다.
#
# KL은 첫 스텝에만 0이어야 합니다. 점수가 오르는데도 계속 0이라면 참조 모델의 파라미터가 그대로인지 확인하세요. 이 실수는 참조 모델 자리에 옛 정책을 넣은 것과 같습니다. 클리핑이 멀쩡히 있는데도 정책이 멀어진 까닭이 여기 있습니다. $\pi_{\mathrm{old}}$는 스텝마다 정책을 따라오므로 클리핑은 한 걸음의 크기만 억제합니다. 출발점에서 걸어온 거리를 억제하는 것은 $\pi_{\mathrm{ref}}$뿐입니다.

# %% [markdown] id="length" tags=["deep-dive"] minutes=6
# ## 긴 답을 좋아하는 평가자는 응답을 길게 만듭니다
#
# 지금까지의 쌍에는 틀린 선택이 하나도 없었습니다. 실제 선호 데이터로 학습한 보상 모델은 긴 응답에 높은 점수를 주는 일이 많습니다. Singhal 외(2023)는 길이만 보상해도 RLHF로 얻는 향상의 대부분이 재현된다고 보고했습니다. 이런 **길이 편향**(length bias)을 일부러 심고 진단해 봅시다. 쌍에서 나은 쪽을 고르는 **평가자**(labeller)는 여기서도 프로그램입니다. `longer=0.5`이면 쌍의 절반에서는 정답인지 따지지 않고 긴 쪽을 고릅니다. 이런 쌍 1920개로 보상 모델의 복사본을 이어서 학습합니다.
#
# 진단은 세 가지입니다. 평가용 쌍을 정답이 더 긴 쌍과 더 짧은 쌍으로 나누어 선호 정확도를 잽니다. 같은 정답 앞에 뜻 없는 군말 `hmm`만 붙여서 점수의 변화를 봅니다. 끝으로 PPO를 잠깐 돌려 응답의 길이를 잽니다.

# %% id="length-run"
biased_pairs = countdown.preferences("train", 1920, SEED, longer=0.5)
biased_model, _ = train_reward_model(reward_model, biased_pairs)
biased_log = train(make_models(biased_model), kl_weight=0.0, checkpoints=(8, 16))

encode = base.tokenizer.encode
extra = torch.tensor([len(encode(p.chosen)) - len(encode(p.rejected)) for p in held_out_pairs])
by_length, gains = {}, {}
for name, model in [("fair", reward_model), ("biased", biased_model)]:
    won = gaps_of(model, held_out_pairs) > 0
    by_length[name] = [share(won[extra > 0]), share(won[extra < 0])]
    gains[name] = []
    for words in range(4):
        padded = [
            pair._replace(chosen="hmm " * words + pair.chosen, rejected=pair.chosen)
            for pair in held_out_pairs[:100]
        ]
        gains[name].append(gaps_of(model, padded).mean().item())

# %% id="length-picture" tags=["plumbing"]
figure, (left, middle, right) = plots.figure(3, height=3.4)
logs = {"fair": {step: hacked_log[step] for step in biased_log}, "biased": biased_log}
for name, shift, style, colour in [("fair", -0.2, "o-", plots.RED), ("biased", 0.2, "D-", plots.SKY)]:
    left.bar([shift, 1 + shift], by_length[name], width=0.4, color=colour)
    middle.plot(gains[name], style, color=colour, markersize=4)
    draw(right, logs[name], "length", style, colour, name)
left.set_xticks([0, 1], labels=[lesson.text("right_longer"), lesson.text("right_shorter")])
left.set(ylabel=lesson.text("wins"), ylim=(0, 1))
middle.set(xlabel=lesson.text("filler_words"), ylabel=lesson.text("gain"), xticks=range(4))
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.length")

(fair_long, fair_short), (biased_long, biased_short) = by_length.values()
lengths = {name: log[16]["length"] for name, log in logs.items()}
lesson.record(biased_long=biased_long, biased_short=biased_short, filler_gain=gains["biased"][3])
lesson.record(fair_length=lengths["fair"], biased_length=lengths["biased"])
lesson.claim("claim.split", abs(fair_long - fair_short) < 0.15 and biased_long > biased_short + 0.3)
lesson.claim("claim.filler", gains["biased"][3] > max(gains["fair"][3], 0) + 0.1)
lesson.claim("claim.longer", lengths["biased"] > lengths["fair"] + 1.5)

# %% [markdown] id="length-reading"
# 왼쪽에서 원래의 보상 모델은 두 막대의 높이가 비슷합니다. 편향된 모델은 정답이 더 길면 {{biased_long:.0%}}를 맞히고, 더 짧으면 {{biased_short:.0%}}만 맞힙니다.
#
# 그래도 이것은 상관관계입니다. 긴 응답에는 `<think>` 풀이도 자주 들어 있으니 그것을 좋아하는지도 모릅니다. 가운데의 실험은 군말만 바꾸므로 원인을 가려낼 수 있습니다. `hmm` 세 개에 편향된 모델의 점수가 {{filler_gain:.1f}}점 오릅니다. 정책의 응답도 길어집니다. 오른쪽에서 16스텝 뒤 응답은 평균 {{biased_length:.1f}}토큰으로, 원래의 보상 모델로 학습했을 때의 {{fair_length:.1f}}토큰보다 깁니다. 늘어난 것이 군말인지 풀이인지는 길이만으로 알 수 없습니다. 앞의 두 진단에는 강화학습이 필요 없으니, 보상 모델을 쓰기 전에 해 볼 수 있습니다.

# %% [markdown] id="repair" tags=["deep-dive"] minutes=5
# ## 오답을 한 번 보여 주는 것으로는 고쳐지지 않습니다
#
# 지어낸 숫자에 속은 까닭이 그런 응답을 본 적이 없어서라면, 보여 주면 될 것입니다. 무너진 정책에게 학습용 문제를 풀게 하고, 그 오답을 정답과 짝지어 새 선호 쌍을 만듭시다. 배운 것을 잊지 않도록 원래의 쌍과 번갈아 놓고, 보상 모델의 복사본을 이어서 학습합니다.
#
# 그런 다음 새 정책을 페널티 없이 처음부터 36스텝 학습합니다. 고친 보상 모델은 예전의 오답을 가려낼까요? 새 정책의 정답률은 이번에는 버틸까요?

# %% id="repair-run"
new_pairs = against_policy(hacked.policy, training_pairs[:600])
mixed = [pair for both in zip(new_pairs, training_pairs[600:], strict=False) for pair in both]
repaired_model, _ = train_reward_model(reward_model, mixed)
repaired_wins = share(gaps_of(repaired_model, hacks) > 0)

retrained = make_models(repaired_model)
repaired_log = train(retrained, kl_weight=0.0)
new_hacks = against_policy(retrained.policy, held_out_pairs[:300])
new_wins = share(gaps_of(repaired_model, new_hacks) > 0)
still_invented = share([*map(other_numbers, new_hacks)])

# %% id="repair-picture" tags=["plumbing"]
lesson.table("new_hacks", [(pair.prompt, pair.rejected) for pair in new_hacks[:4]])

figure, axes = plots.figure(width=7.6, height=2.8)
draw(axes, repaired_log, "accuracy", "D-", plots.GREEN, "repaired")
draw(axes, hacked_log, "accuracy", "o-", plots.RED, "hacked")
draw_band(axes, "hacked", plots.RED)
axes.axhline(before, color=plots.GREY, linestyle=":", linewidth=1, label=lesson.text("untrained"))
axes.set(xlim=(-1, 37), ylim=(0, None))
figure.legend(loc="outside right center")
lesson.show(figure, "figure.repaired")

curve = {step: point["accuracy"] for step, point in repaired_log.items()}
apart = max(abs(curve[step] - hacked_log[step]["accuracy"]) for step in curve)
lesson.record(repaired_wins=repaired_wins, new_wins=new_wins, repaired=curve[36])
lesson.record(repaired_peak=max(curve.values()))
lowest, highest = bands["hacked"].aminmax(dim=0)
lesson.record(apart=100 * apart, seeds_apart=100 * (highest - lowest).max())
lesson.record(still_invented=still_invented)
lesson.claim("claim.repaired", repaired_wins > hack_wins + 0.25)
lesson.claim("claim.new_gaps", new_wins < repaired_wins - 0.1)
lesson.claim("claim.collapses_again", curve[36] < before - 0.03)

# %% [markdown] id="repair-reading"
# 예전의 오답과 짝지은 쌍에서 선호 정확도는 {{hack_wins:.0%}}에서 {{repaired_wins:.0%}}까지 올랐습니다. 이것만 보면 다 고친 것 같습니다. 하지만 초록 선을 처음부터 따라가 보세요. 가장 높을 때 {{repaired_peak:.0%}}이고(고치기 전에는 {{peak:.0%}}), 36스텝에는 {{repaired:.0%}}로(고치기 전에는 {{end:.0%}}) 학습 전보다 낮습니다.
#
# 도중에는 두 선이 {{apart:.0f}}%포인트까지 벌어집니다. 고친 쪽이 더 일찍 무너질 수도 있습니다. 다만 고치지 않은 보상 모델로 미리 돌려 둔 기록(띠)에서도 시드끼리 {{seeds_apart:.0f}}%포인트까지 벌어지니, 한 번씩 돌린 것으로 순위를 매길 수는 없습니다. 분명한 것은 둘 다 무너진다는 점입니다.
#
# 표의 응답을 예전의 오답과 비교해 보세요. 새 오답 가운데 {{still_invented:.0%}}는 여전히 숫자가 프롬프트와 다릅니다. 괄호의 짝처럼 형식까지 깨지지는 않았는지도 살펴보세요. 새 오답들에서 선호 정확도는 다시 {{new_wins:.0%}}로 떨어집니다. 보상 모델이 배운 것은 답을 검산하는 법이 아니었습니다. 새 쌍의 오답은 모두 한 정책이 썼으니, 즐겨 쓰는 숫자나 식의 생김새만 외워도 맞힐 수 있습니다.
#
# 생김새로는 가려낼 수 없을 만큼 다양한 오답이 필요하고, 정책이 바뀌면 오답도 바뀝니다. Bai 외(2022)는 사람의 선택을 새로 모아 보상 모델과 정책을 매주 업데이트했습니다. 보상 모델의 정확도는 지금의 정책이 쓰는 응답에서 재야 합니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 학습한 보상은 배운 범위 안에서만 믿을 수 있습니다
#
# RLHF는 선호 쌍의 점수 차이로 보상 모델을 학습하고, 그것을 동결한 채 PPO로 정책과 가치 모델을 학습합니다. 정책은 보상 모델이 본 적 없는 응답까지 찾아가므로 점수가 올랐다고 응답이 좋아진 것은 아닙니다. KL 페널티로 거리를 억제하고, 보상 모델과 무관한 방법으로 평가하고, 응답을 직접 읽어야 합니다. [L11](L11_dpo.ipynb)에서는 같은 방식으로 만든 선호 쌍으로 보상 모델 없이 정책을 학습하고, [L12](L12_grpo.ipynb)에서는 가치 모델을 없앱니다.
#
# <details><summary>보상 모델의 모든 점수에 100을 더하면 브래들리-테리 손실은 어떻게 될까요?</summary>
#
# 그대로입니다. 손실은 같은 프롬프트에 대한 두 점수의 차이만 봅니다. 그래서 서로 다른 보상 모델의 점수를 그대로 비교하면 안 됩니다.
#
# </details>
#
# <details><summary>옛 정책과 참조 모델은 둘 다 과거의 정책입니다. 무엇이 다를까요?</summary>
#
# 옛 정책은 이번 배치를 뽑은 정책이라 스텝마다 바뀌고, 확률비의 분모가 되어 한 걸음의 크기를 억제합니다. 참조 모델은 학습 전의 정책으로 끝까지 그대로이고, KL 페널티의 기준이 되어 전체 거리를 억제합니다.
#
# </details>
#
# <details><summary>보상 모델과 가치 모델은 구조가 같습니다. 왜 하나만 동결할까요?</summary>
#
# 보상 모델은 다 쓴 응답의 채점 기준이라 학습하는 동안 고정되어 있어야 합니다. 가치 모델은 쓰다 만 응답에서 지금의 정책이 받을 보상을 예상하므로, 정책이 바뀌면 따라 배워야 합니다.
#
# </details>
#
# <details><summary>동료가 "선호 정확도가 90%이고 점수도 계속 오르니 성공"이라고 합니다. 무엇을 물어봐야 할까요?</summary>
#
# 그 정확도를 지금의 정책이 쓴 응답에서 쟀는지 물어보세요. 그리고 KL과 길이가 얼마나 늘었는지, 다른 평가에서도 좋아졌는지, 점수가 높은 응답을 읽어 보았는지 확인하세요.
#
# </details>
#
# 노트북 밖에서는 JupyterLab의 터미널에서 `rl-core train countdown-reward --out reward`로 보상 모델을 만들고, `rl-core train countdown-rlhf --set reward_model=reward/model.safetensors`로 정책을 학습합니다. `--set` 부분을 빼면 검증기로 학습합니다.
#
# ### 참고 자료
#
# - Ouyang 외(2022), [Training language models to follow instructions with human feedback](https://arxiv.org/abs/2203.02155). 보상 모델의 손실, 토큰별 KL 페널티, 가치 모델의 초기화는 3.5절에 있습니다.
# - Gao 외(2022), [Scaling Laws for Reward Model Overoptimization](https://arxiv.org/abs/2210.10760). 정답 역할을 하는 보상 모델을 따로 두고 과최적화를 쟀습니다. 그 실험에서 KL 페널티의 효과는 학습을 일찍 멈추는 것과 비슷했지만, 저자들은 설정에 따라 달라질 수 있다고 덧붙입니다(3.6절).
# - Singhal 외(2023), [A Long Way to Go: Investigating Length Correlations in RLHF](https://arxiv.org/abs/2310.03716). RLHF의 향상에서 길이가 차지하는 몫을 조사했습니다.
# - Bai 외(2022), [Training a Helpful and Harmless Assistant with Reinforcement Learning from Human Feedback](https://arxiv.org/abs/2204.05862). 선호 수집과 학습을 되풀이했습니다.
