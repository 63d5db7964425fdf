# %% [markdown] id="title" needs=["L08", "L12"]
# # L13 · GRPO의 변형: 어느 토큰을 얼마나 세게 밀 것인가
#
# 한 문제에서 오답이 둘 나왔습니다. 하나는 4토큰 만에 틀렸고, 하나는 16토큰을 쓰고 틀렸습니다. 보상은 같습니다. GRPO는 두 응답의 토큰을 똑같이 억누를까요? 그렇지 않습니다. Dr. GRPO, DAPO, GSPO는 모두 이런 세부 사항을 따지다가 나왔고, 이름은 달라도 [L12](L12_grpo.ipynb)의 코드에서 몇 줄을 바꾼 것입니다.
#
# - 토큰 하나하나가 받는 가중치를 그려서, 변형마다 무엇을 바꿨는지 읽어 냅니다.
# - 그 부품을 직접 작성하고, 하나씩만 바꿔 끼워 학습시킵니다.
# - 바꾼 부품이 실제로 작동했는지 확인하고, 그 효과를 시드에 따른 차이와 구별합니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 2분이 채 걸리지 않고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import torch

from rl_core import maths, plots
from rl_core.lesson import Lesson
from rl_core.lm import joined, load_model, quantised, sample, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import countdown

lesson = Lesson("L13", LANG, SEED)
lesson.show_map()

# %% [markdown] id="weights" tags=["core"] minutes=7
# ## 변형마다 토큰에 주는 가중치가 다릅니다
#
# GRPO의 손실을 떠올려 봅시다. 어드밴티지 $A_i$는 응답 $y_i$가 그룹 평균보다 얼마나 나았는지를 나타냅니다. 확률비 $\rho_{i,t}$는 $t$번째 토큰의 현재 확률을, 그 토큰을 뽑았을 때의 확률로 나눈 값입니다.
#
# $$
# J_{i,t} = \min\bigl(\rho_{i,t} A_i,\ \mathrm{clip}(\rho_{i,t}, 0.8, 1.2) A_i\bigr)
# $$
#
# 이것을 응답의 토큰 $|y_i|$개에 걸쳐, 다시 응답 $N$개에 걸쳐 평균하고 부호를 뒤집으면 손실 $L$입니다. 클리핑은 좋은 응답($A_i > 0$)에서는 확률비가 상한을 넘을 때만, 나쁜 응답에서는 하한 밑으로 내려갈 때만 걸립니다.
#
# 이 손실을 토큰 하나의 로그 확률로 미분하고 부호를 뒤집은 값을 그 토큰의 **가중치** $w_{i,t}$라고 부르겠습니다. 양수이면 그 토큰의 확률을 올리고, 음수이면 내립니다. 클리핑에 걸린 토큰은 0입니다. 확률비는 $\rho = e^{\log \pi_\theta - \log \pi_{\mathrm{old}}}$라서 $\log \pi_\theta$로 미분해도 $\rho$ 그대로이므로, 나머지 토큰은 다음과 같습니다.
#
# $$
# w_{i,t} = \frac{\rho_{i,t} A_i}{N |y_i|}
# $$
#
# 분모의 $|y_i|$ 때문에, 다른 조건이 같다면 4토큰짜리 오답의 토큰은 16토큰짜리 오답의 토큰보다 네 배 세게 밀립니다. 응답의 로그 확률은 토큰 로그 확률의 합이니, 응답에 $A_i$가 아니라 $A_i/|y_i|$를 점수로 준 셈입니다. $A_i = -1$이면 두 오답의 점수는 $-1/4$과 $-1/16$이라, 어차피 틀릴 바에는 길게 쓰는 편이 덜 깎입니다. 이 **길이 편향**(length bias)은 [L10](L10_rlhf.ipynb)에서와 달리 보상이 아니라 손실에서 생깁니다. **Dr. GRPO**(GRPO Done Right)는 응답의 실제 길이 대신 길이 제한 $T_{\max}$로 나눕니다.
#
# $$
# L = -\frac{1}{N T_{\max}} \sum_{i=1}^{N} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# Dr. GRPO는 어드밴티지도 바꿉니다. 아주 쉽거나 아주 어려운 문제는 보상의 표준편차가 작아서, 그것으로 나누면 어드밴티지가 부풀려집니다. 그래서 평균만 뺍니다.
#
# **연습 문제 1.** 음수 부호만 제외하고 위의 식을 작성하세요. `values`가 $J_{i,t}$, 그 행의 수가 $N$, `max_tokens`가 $T_{\max}$이고, `mask`가 참인 자리만 더합니다. `masked_sum(values, mask)`는 그 합을 응답마다 구해 줍니다.

# %% id="write-constant-mean" tags=["exercise"]
from rl_core.maths import constant_mean  # exercise

# %% [markdown] id="constant-mean-hint" tags=["hint"]
# 응답마다의 합에 `.mean()`을 하면 $N$으로 나눈 것이 됩니다. 남은 일은 상수로 한 번 더 나누는 것뿐입니다.

# %% id="check-constant-mean"
my_constant_mean = lesson.check("constant_mean", constant_mean)

# %% [markdown] id="parts-intro"
# 다른 변형도 이렇게 손실의 부품을 바꿉니다. 심화 절에서 직접 작성하기 전까지는 라이브러리의 것을 씁니다.
#
# | 변형 | 어드밴티지 | 확률비 | 클리핑 범위 | 나누는 수 |
# |---|---|---|---|---|
# | GRPO | 표준편차로 나눔 | 토큰마다 | 0.8에서 1.2 | 그 응답의 길이 |
# | Dr. GRPO | **평균만 뺌** | 토큰마다 | 0.8에서 1.2 | **상수** |
# | DAPO | 표준편차로 나눔 | 토큰마다 | 0.8에서 **1.28** | **모든 응답의 토큰 수** |
# | GSPO | 표준편차로 나눔 | **응답마다 하나** | **0.99에서 1.013** | 그 응답의 길이 |
#
# DAPO는 확률 낮은 토큰이 더 자랄 수 있게 상한을 높입니다. 손실 밖에서는 보상이 모두 같은 그룹을 버리고 새로 뽑으며, 너무 긴 응답의 보상을 깎습니다. GSPO는 한 응답의 토큰 확률비를 모두 곱하고 $1/|y_i|$제곱한 **기하 평균**(geometric mean) 하나로 응답 전체를 판단합니다. 평균은 1에서 멀리 가지 않으므로 범위도 좁습니다. 표의 범위는 짧은 응답에 맞춰 이 강좌에서 고른 것이고, 논문의 범위는 훨씬 더 좁습니다.
#
# `Variant`는 표의 한 행입니다. `replace`는 몇 칸만 바꾼 사본을 만들고, `partial`은 함수의 인자를 미리 채웁니다. 범위는 1에서 떨어진 폭으로 적어서, `with_widths(0.2, 0.28)`이 0.8에서 1.28입니다.

# %% id="parts"
PROMPTS, GROUP, MAX_TOKENS = 16, 8, 24


@dataclass
class Variant:
    advantages: Callable = maths.group_advantages
    ratio: Callable = maths.token_ratio
    objective: Callable = maths.clipped_objective
    average: Callable = maths.response_mean


def loss_of(variant, logprobs, old_logprobs, advantages, mask):
    ratio = variant.ratio(logprobs, old_logprobs, mask)
    return -variant.average(variant.objective(ratio, advantages), mask)


def with_widths(below, above, objective=maths.clipped_objective):
    return partial(objective, clip_low=below, clip_high=above)


GRPO = Variant()
by_constant = partial(my_constant_mean, max_tokens=MAX_TOKENS)
variants = {
    "GRPO": GRPO,
    "Dr. GRPO": replace(GRPO, advantages=maths.centred_advantages, average=by_constant),
    "DAPO": replace(GRPO, objective=with_widths(0.2, 0.28), average=maths.token_mean),
    "GSPO": replace(GRPO, ratio=maths.sequence_ratio, objective=with_widths(0.01, 0.013)),
}

# %% [markdown] id="heat-intro"
# 문제 `2 3 4 → 18:`의 예시 그룹을 만들어 봅시다. 짧은 정답, 긴 정답, 짧은 오답, 긴 오답이고, 부분 점수는 주지 않습니다. 확률비는 짧은 정답의 `*`가 1.25, `4`가 0.85, 긴 정답의 `<think>`가 1.5이고 나머지는 1입니다. 가중치를 자동 미분으로 구해 히트맵으로 그리겠습니다. 확률비가 1.25인 토큰의 가중치는 어느 변형에서 0이 될까요?

# %% id="token-weights"
base = load_model("countdown-base")
responses = [
    "<answer> ( 4 + 2 ) * 3 </answer> <end>",
    "<think> 4 + 2 = 6 </think> <answer> ( 4 + 2 ) * 3 </answer> <end>",
    "<answer> 18 </answer> <end>",
    "hmm <think> 2 * 4 = 8 </think> <answer> 2 * 4 + 3 </answer> <end>",
]
written = [response.split() for response in responses]
example_rewards = torch.tensor([[1.0, 1.0, 0.0, 0.0]])
example_mask = torch.arange(17) < torch.tensor([[len(tokens)] for tokens in written])
example_ratios = torch.ones(4, 17)
example_ratios[0, 2], example_ratios[0, 6], example_ratios[1, 0] = 0.85, 1.25, 1.5


def token_weights(variant):
    old_logprobs = torch.zeros(4, 17)  # any values would do: the loss sees only the ratios
    logprobs = (old_logprobs + example_ratios.log()).requires_grad_()
    advantages = variant.advantages(example_rewards).flatten()
    loss_of(variant, logprobs, old_logprobs, advantages, example_mask).backward()
    weights = -logprobs.grad
    return weights / weights[3, 0].abs()  # a token of the long wrong answer counts as -1

# %% id="heat-map"
def draw_weights(variants, description):
    figure, _ = plots.figure(width=8.6, height=1.3 * len(variants) + 1.7)
    figure.clear()
    top, *panels = figure.subplots(len(variants) + 1, sharex=True)
    for row, column in example_mask.nonzero().tolist():
        ratio, token = example_ratios[row, column], written[row][column]
        label = token if ratio == 1 else f"{token}\nρ={ratio:.3g}"
        size = 9 if len(label) <= 3 else 6
        top.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=size)
    for axes, variant in zip(panels, variants.values(), strict=True):
        weights = token_weights(variant).where(example_mask, torch.nan)
        axes.pcolormesh(weights, cmap="RdBu", vmin=-6.5, vmax=6.5, edgecolor="white")
        for row, column in example_mask.nonzero().tolist():
            weight = weights[row, column]
            label = f"{weight:.2f}" if weight else "0"
            axes.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=8)
    for axes, title in zip([top, *panels], [lesson.text("tokens"), *variants], strict=True):
        axes.set_yticks(torch.arange(4) + 0.5, labels=lesson.text("rows").split("|"), size=8)
        for row, column in (example_ratios != 1).nonzero().tolist():
            axes.bar(column + 0.5, 1, 1, row, fill=False, edgecolor="black", clip_on=False)
        axes.set(title=title, xlim=(0, 17), ylim=(4, 0), frame_on=False)
        axes.tick_params(length=0)
        axes.grid(False)
    axes.set_xticks(torch.arange(17) + 0.5, labels=range(1, 18), size=8)
    axes.set_xlabel(lesson.text("position"))
    lesson.show(figure, description)


draw_weights(variants, "figure.weights")
grpo, dr_grpo, dapo, gspo = map(token_weights, variants.values())
lesson.claim("claim.four_times", (grpo[2, 0] / grpo[3, 0]).round() == 4)
lesson.claim("claim.equal", dr_grpo[2, 0] == dr_grpo[3, 0] and dapo[2, 0] == dapo[3, 0])
lesson.claim("claim.zeros", grpo[0, 6] == 0 < dapo[0, 6] and gspo[0, 6] > 0 and not gspo[1].any())

# %% [markdown] id="heat-reading"
# 전체 크기는 학습률로도 바꿀 수 있으므로, 그림마다 긴 오답의 토큰을 -1로 맞췄습니다. 그룹이 하나뿐이라 표준편차로 나눴는지는 드러나지 않습니다. 각 그림에서 붉은 오답 두 행을 보세요. GRPO와 GSPO에서는 짧은 오답이 긴 오답보다 네 배 세게 밀리고, Dr. GRPO와 DAPO에서는 둘이 같습니다.
#
# 다음은 테두리 친 칸입니다. 확률비가 1.25인 `*`는 GRPO와 Dr. GRPO에서 클리핑에 걸리지만, 상한을 높인 DAPO에서는 살아남습니다. 이 세 변형에서 `4`는 확률비만큼 가중치도 줄어듭니다. GSPO에서 첫 행은 기하 평균이 $(1.25 \times 0.85)^{1/10} = 1.006$이라 모든 토큰이 남습니다. 둘째 행은 `<think>` 하나 때문에 $1.5^{1/17} = 1.024$가 되어 상한 1.013을 넘고, 응답 전체가 0이 됩니다.

# %% [markdown] id="training" tags=["core"] minutes=5
# ## 배치마다 한 번만 업데이트하면 클리핑을 바꿔도 소용없습니다
#
# 이제 [L12](L12_grpo.ipynb)의 반복문으로 카운트다운 모델을 학습시키되, 클리핑이 자주 걸리도록 학습률을 높입니다. 한 스텝에 뽑은 응답 128개(배치)를 16개씩 미니배치 8개로 나누고, 미니배치마다 손실을 구해 한 번씩 업데이트합니다. `retain_grad()`로 로그 확률의 그래디언트를 남겨서 모든 토큰의 가중치를 적어 둡니다. 첫 셀은 응답을 뽑고 측정하는 도구이니 훑어보고 넘어가도 됩니다.

# %% id="tools"
training, held_out = countdown.problems("train"), countdown.problems("test")
tally = Counter()


def collect(model, generator):
    problems = [training[i] for i in torch.randperm(len(training), generator=generator)[:PROMPTS]]
    rollout = sample(model, [p.prompt for p in problems], group=GROUP, generator=generator)
    texts = rollout.responses(model.tokenizer)
    rewards = [countdown.weighted_reward(t, problems[i // GROUP]) for i, t in enumerate(texts)]
    tally["sampled"] += PROMPTS
    return rollout, torch.tensor(rewards).view(PROMPTS, GROUP)


def measure(model, seed):
    rollout = sample(model, [p.prompt for p in held_out], generator=random_stream(seed, "test"))
    texts = rollout.responses(model.tokenizer)
    right = [countdown.score(t, *p).correct for t, p in zip(texts, held_out, strict=True)]
    scratch = ["<think>" in text for text in texts]
    facts = {"right": right, "scratch": scratch, "length": rollout.mask.sum(dim=1)}
    return {name: torch.as_tensor(values).float() for name, values in facts.items()}


def token_facts(minibatch, logprobs, advantages, step):
    facts = {
        "weight": -logprobs.grad,
        "clipped": (logprobs.grad == 0) & (advantages[:, None] != 0),
        "ratio": (logprobs.detach() - minibatch.logprobs).exp(),
        "old_probability": minibatch.logprobs.exp(),
        "advantage": advantages[:, None],
        "response_length": minibatch.mask.sum(dim=1, keepdim=True),
        "step": torch.tensor(step),
    }
    return {name: fact.expand_as(logprobs)[minibatch.mask].float() for name, fact in facts.items()}

# %% id="loop"
def train(variant, seed=SEED, steps=10, updates=8, collect=collect):
    model, log, size = load_model("countdown-base"), [], PROMPTS * GROUP // updates
    optimiser = torch.optim.Adam(model.parameters())
    tally.clear()
    for step in lesson.progress(steps):
        optimiser.param_groups[0]["lr"] = 3e-4 * (1 - step / steps)
        rollout, rewards = collect(model, random_stream(seed, "sampling", step))
        advantages = variant.advantages(rewards).flatten()
        for start in range(0, len(rollout), size):
            minibatch, gains = rollout[start : start + size], advantages[start : start + size]
            logprobs = token_logprobs(model, minibatch)
            logprobs.retain_grad()
            optimiser.zero_grad()
            loss_of(variant, logprobs, minibatch.logprobs, gains, minibatch.mask).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            log.append(token_facts(minibatch, logprobs, gains, step))
    tokens = {name: torch.cat([facts[name] for facts in log]) for name in log[0]}
    return {"model": model, "tally": tally.copy(), **tokens, **measure(model, seed)}

# %% [markdown] id="trap-predict"
# 시간을 아끼려고 배치 전체로 한 번만 업데이트하는 것(`updates=1`)은 흔한 함정입니다. GRPO에서 상한만 바꾼 **상한 높이기**(clip-higher)와 GSPO로 한 스텝씩 학습하고, 파라미터가 GRPO와 얼마나 달라졌는지 재겠습니다. GRPO가 움직인 거리를 1로 칩니다. GSPO는 확률비 자체를 바꾸니, 이것만은 GRPO와 달라질까요?

# %% id="trap"
def flat(model):
    return torch.nn.utils.parameters_to_vector(model.parameters()).detach()


higher = replace(GRPO, objective=with_widths(0.2, 0.28))
rivals = {lesson.text("clip_higher"): higher, "GSPO": variants["GSPO"]}
rows, apart = [], {1: [], 8: []}
for updates in (1, 8):
    plain = flat(train(GRPO, steps=1, updates=updates)["model"])
    for name, variant in rivals.items():
        run = train(variant, steps=1, updates=updates)
        apart[updates].append((flat(run["model"]) - plain).norm() / (plain - flat(base)).norm())
        rows.append([updates, name, f"{run['clipped'].mean():.1%}", f"{apart[updates][-1]:.3f}"])
lesson.table("trap", rows)
lesson.claim("claim.trap", max(apart[1]) < 0.005 and min(apart[8]) > 0.02)

# %% [markdown] id="trap-reading"
# GSPO마저 반올림 오차를 빼고는 같은 모델이 나옵니다. 뽑은 직후에는 확률비가 모두 1이어서 어디서 자르든 걸리는 토큰이 없습니다. 또 이때 기하 평균을 토큰 하나의 로그 확률로 미분하면 지수인 $1/|y_i|$만 남습니다. GRPO의 평균이 토큰마다 주는 몫과 같으니 그래디언트도 같습니다. 이 상태로 "GSPO가 GRPO보다 낫다"는 결과를 얻었다면 같은 알고리즘을 두 번 돌려 비교한 것입니다. 8번 업데이트한 행에서야 클리핑이 걸리고 모델이 달라집니다.
#
# 이번에는 학습률을 줄여 가며 10스텝을 학습합니다. GRPO는 시드 세 개로 돌려서, 운만으로 결과가 얼마나 달라지는지도 봅니다. 오른쪽 그림에는 더 큰 배치로 30스텝씩 돌려 둔 기록을 싣습니다.

# %% id="train"
SEEDS = [3 * SEED, 3 * SEED + 1, 3 * SEED + 2]
grpo_runs = [train(GRPO, seed) for seed in SEEDS]
runs = {name: [train(variants[name], SEEDS[0])] for name in ["Dr. GRPO", "DAPO", "GSPO"]}
runs = {"GRPO": grpo_runs, **runs}


def each_seed(runs, fact):
    return {name: [run[fact].mean().item() for run in seeds] for name, seeds in runs.items()}


def recorded_scores(name):
    return [card["after"]["pass@1"] for card in lesson.recorded(f"countdown-{name}")]


def draw_seeds(axes, values, label, **options):
    for row, seeds in enumerate(values.values()):
        axes.plot(seeds, [row] * len(seeds), "o", color=plots.BLUE, alpha=0.55, markersize=7)
    axes.set_yticks(range(len(values)), labels=values)
    axes.set(xlabel=lesson.text(label), ylim=(len(values) - 0.5, -0.5), **options)
    axes.xaxis.set_major_formatter("{x:g}")

# %% id="training-picture"
clipped, accuracy = each_seed(runs, "clipped"), each_seed(runs, "right")
before = measure(base, SEED)["right"].mean()
files = ["grpo-short", "drgrpo", "dapo", "gspo"]
recorded = dict(zip(variants, map(recorded_scores, files), strict=True))

figure, (left, middle, right) = plots.figure(3, height=2.6, sharey=True)
live = lesson.text("live")
draw_seeds(left, clipped, "clipped_share", title=live, xlim=(0, None))
draw_seeds(middle, accuracy, "held_out_accuracy", title=live, xlim=(0, 1))
middle.axvline(before, color=plots.GREY, linestyle=":")
draw_seeds(right, recorded, "zoomed_accuracy", title=lesson.text("five_seeds"), xlim=(0.8, 0.85))
lesson.show(figure, "figure.training")

lesson.record(before=before, grpo_clipped=clipped["GRPO"][0], gspo_clipped=clipped["GSPO"][0])
lesson.record(low=min(map(min, recorded.values())), high=max(map(max, recorded.values())))
lesson.claim("claim.all_learn", min(map(min, accuracy.values())) > before + 0.2)
lesson.claim("claim.clipping", clipped["GSPO"][0] > 3 * clipped["GRPO"][0] > 0.02)
trio = [recorded[name] for name in ["GRPO", "Dr. GRPO", "GSPO"]]
lesson.claim("claim.overlap", max(map(min, trio)) < min(map(max, trio)))
lesson.claim("claim.dapo", sum(recorded["DAPO"]) > sum(recorded["GRPO"]))  # five seeds each

# %% [markdown] id="training-reading"
# 점 하나가 시드 하나입니다. 왼쪽에서는 GSPO만 눈에 띄게 다릅니다. 클리핑으로 버린 토큰이 GRPO는 {{grpo_clipped:.1%}}, GSPO는 {{gspo_clipped:.1%}}입니다(학습률이 줄어든 뒤까지 평균해서 앞의 표보다 낮습니다). Dr. GRPO와 DAPO가 바꾼 것은 이 비율에 잘 드러나지 않아서 심화 절에서 따로 잽니다. 가운데의 정답률은 모두 처음의 {{before:.0%}}(점선)보다 훨씬 높습니다. GRPO끼리도 시드에 따라 흔들리니, 점 하나로 우열을 가리지는 마세요.
#
# 오른쪽의 기록은 모두 {{low:.0%}}에서 {{high:.0%}} 사이입니다. GRPO, Dr. GRPO, GSPO는 시드의 범위가 겹쳐서 순위를 매길 수 없습니다. DAPO는 평균이 GRPO보다 조금 높습니다. 하지만 이번 실행과 달리 기록에서는 손실 밖의 부품도 켜서 응답을 더 뽑았으므로, 같은 비용의 비교가 아닙니다. 뽑는 응답의 수를 줄여 똑같이 맞추면 오히려 DAPO가 낮습니다(명령은 정리 절에 있습니다). 게다가 이 변형들은 수천 토큰짜리 응답을 겨냥해 나왔고, 여기서는 길어야 20토큰쯤입니다.

# %% [markdown] id="length-bias" tags=["deep-dive"] minutes=5
# ## 길이로 나누면 오답이 길어집니다
#
# 길이 편향이 실제로 길이를 바꾸는지, 길이만 고를 수 있는 정책으로 확인해 봅시다. 응답의 절반은 정답($A = 1$), 절반은 오답($A = -1$)으로 미리 정해져 있습니다. 정책은 토큰마다 계속 쓰거나 멈춥니다. 계속 쓸 확률을 정하는 파라미터는 정답용과 오답용이 따로 있습니다. 풀이가 막혔다는 것을 스스로 아는 모델을 흉내 낸 것입니다.
#
# 보상은 길이와 아무 관계가 없으므로 길이가 변할 이유도 없습니다. 그런데 GRPO의 그래디언트는 $A \nabla_\theta \log \pi_\theta(y) / |y|$의 평균이고, 이것은 $A$가 아니라 $A / |y|$의 기댓값을 키우는 방향입니다. 오답이 길어진다면 정답은 어떻게 될까요? DAPO는 GRPO와 Dr. GRPO 중 어느 쪽을 닮을까요?

# %% id="toy"
def lengths_over_training(variant, seed):
    generator, history = random_stream(seed, "lengths"), []
    logits = torch.tensor([2.0, 2.0], requires_grad=True)  # for right and for wrong responses
    optimiser = torch.optim.SGD([logits], lr=0.5)
    advantages = torch.tensor([1.0, -1.0]).repeat_interleave(128)
    for _ in range(100):
        go_on = logits.sigmoid().repeat_interleave(128)[:, None]
        stops = torch.rand(256, MAX_TOKENS, generator=generator) > go_on
        mask = stops.cumsum(dim=1) - stops.long() == 0  # up to and including the first stop
        logprobs = torch.where(stops, 1 - go_on, go_on).log()
        optimiser.zero_grad()
        loss_of(variant, logprobs, logprobs.detach(), advantages, mask).backward()
        optimiser.step()
        history.append(mask.sum(dim=1).view(2, 128).float().mean(dim=1))
    return torch.stack(history)


figure, panels = plots.figure(3, height=2.8, sharey=True)
ends = {}
for axes, name in zip(panels, ["GRPO", "Dr. GRPO", "DAPO"], strict=True):
    lengths = torch.stack([lengths_over_training(variants[name], seed) for seed in SEEDS], dim=2)
    rights = axes.plot(lengths[:, 0], color=plots.BLUE, linewidth=0.8)
    wrongs = axes.plot(lengths[:, 1], color=plots.ORANGE, linewidth=0.8)
    axes.set(title=name, xlabel=lesson.text("step"), ylim=(0, MAX_TOKENS))
    ends[name] = lengths[-10:].mean(dim=(0, 2))
panels[0].set_ylabel(lesson.text("mean_length"))
panels[2].legend([rights[0], wrongs[0]], [lesson.text("right"), lesson.text("wrong")])
lesson.show(figure, "figure.lengths")

length, correct = (torch.cat([run[fact] for run in grpo_runs]) for fact in ("length", "right"))
right_length, wrong_length = length[correct == 1].mean(), length[correct == 0].mean()
print(lesson.text("countdown_lengths", right=right_length, wrong=wrong_length))
lesson.record(toy_right=ends["GRPO"][0], toy_wrong=ends["GRPO"][1])
lesson.claim("claim.length_bias", ends["GRPO"][0] < 3 and ends["GRPO"][1] > 15)
lesson.claim("claim.no_bias", all((ends[n] - 8).abs().max() < 1.5 for n in ["Dr. GRPO", "DAPO"]))
lesson.claim("claim.not_in_countdown", abs(right_length - wrong_length) < 2)

# %% [markdown] id="length-reading"
# 왼쪽에서 두 선이 갈라집니다. 8토큰쯤에서 함께 출발했는데 정답은 {{toy_right:.1f}}토큰으로 줄고 오답은 {{toy_wrong:.1f}}토큰으로 늘었습니다. 정답의 $1/|y|$는 짧을수록 커지고, 오답의 $-1/|y|$는 길수록 0에 가까워지기 때문입니다. 모든 응답을 같은 수로 나누는 나머지 둘에서는 길이가 그대로입니다. Dr. GRPO를 제안한 Liu 외(2025)는 큰 모델에서도 GRPO가 오답을 길게 만든다고 보고했습니다. 학습 중에 응답이 길어진다고 해서 모델이 더 깊이 생각한다고 단정할 수 없는 이유입니다.
#
# 그림 아래의 출력을 보면, 앞에서 GRPO로 학습한 카운트다운 모델은 두 길이가 비슷합니다. 이 모델의 응답 길이는 답을 쓰기도 전에 `<think>`를 열지 말지로 거의 정해지므로, 틀릴 때만 길게 쓸 여지가 별로 없습니다.

# %% [markdown] id="dapo-loss" tags=["deep-dive"] minutes=8
# ## DAPO의 손실은 확률 낮은 토큰과 긴 응답에 힘을 실어 줍니다
#
# **DAPO**(Decoupled Clip and Dynamic Sampling Policy Optimization)는 네 가지 부품의 묶음입니다. 둘은 손실을, 둘은 배치를 바꿉니다. 손실부터 봅시다.
#
# 확률비의 상한 1.2는 토큰마다 뜻이 다릅니다. 확률이 0.9인 토큰은 1까지 올라가도 상한에 닿지 않지만, 확률이 0.01인 토큰은 0.012에서 벌써 막힙니다. DAPO를 제안한 Yu 외(2025)는 이 때문에 응답의 다양성이 일찍 사라진다고 보고, 상한만 1.28로 높였습니다. 이제 0.0128까지 갈 수 있고, 이 작은 차이가 스텝마다 곱으로 쌓입니다.
#
# $$
# J_{i,t} = \min\bigl(\rho_{i,t} A_i,\ \mathrm{clip}(\rho_{i,t}, 1-\varepsilon_{\mathrm{low}}, 1+\varepsilon_{\mathrm{high}}) A_i\bigr)
# $$
#
# **연습 문제 2.** 평균하기 전의 $J_{i,t}$를 돌려주세요. `clip_low`와 `clip_high`가 두 폭입니다. 어드밴티지는 응답마다 하나이므로 `advantages[:, None]`으로 모양을 맞추고, 원소별 최솟값은 `torch.minimum`으로 구합니다. `[responses, 1]` 모양은 GSPO가 넘기는 확률비입니다.

# %% id="write-clipped-objective" tags=["exercise"]
from rl_core.maths import clipped_objective  # exercise

# %% [markdown] id="clipped-objective-hint" tags=["hint"]
# `ratio.clamp(low, high)`에는 폭이 아니라 경계를 넣습니다. 자른 곱과 자르지 않은 곱 가운데 작은 쪽을 고르세요.

# %% id="check-clipped-objective"
my_clipped_objective = lesson.check("clipped_objective", clipped_objective)

# %% [markdown] id="token-mean-task"
# 둘째 부품은 **토큰 단위 손실**(token-level loss)입니다. 미니배치의 모든 토큰을 한꺼번에 평균합니다. 한 토큰짜리 응답의 $J$가 1이고 세 토큰짜리 응답의 $J$가 2, 3, 4라고 합시다. GRPO는 응답별 평균 1과 3을 다시 평균해 2를 얻고, DAPO는 $10/4 = 2.5$를 얻습니다. 한 미니배치 안에서는 모든 토큰을 같은 수로 나눕니다. 다만 그 수가 미니배치마다 바뀌어서, Dr. GRPO의 논문은 이런 평균에도 편향이 있다고 봅니다.
#
# $$
# L = -\frac{1}{\sum_{i=1}^{N} |y_i|} \sum_{i=1}^{N} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# **연습 문제 3.** 이번에도 음수 부호만 제외하고 이 식을 작성하세요.

# %% id="write-token-mean" tags=["exercise"]
from rl_core.maths import token_mean  # exercise

# %% [markdown] id="token-mean-hint" tags=["hint"]
# 토큰의 개수는 `mask.sum()`입니다. 분자에서도 패딩을 빼야 합니다.

# %% id="check-token-mean"
my_token_mean = lesson.check("token_mean", token_mean)

# %% [markdown] id="loss-parts-predict"
# GRPO에 부품을 하나씩만 끼워 시드 세 개로 학습합니다. 다양성까지는 재지 않고, 각 부품이 직접 바꾸는 양을 잽니다. 하나는 좋은 응답에서 확률비가 1.2를 넘은 토큰 가운데 가중치가 남아 있는 비율입니다. 다른 하나는 긴 응답(12토큰 초과)의 토큰이 짧은 응답의 토큰에 비해 받는 가중치입니다. 이 둘이 달라지면 정답률도 달라질까요?

# %% id="loss-parts"
parts = {
    "clip_higher": replace(GRPO, objective=with_widths(0.2, 0.28, my_clipped_objective)),
    "token_level": replace(GRPO, average=my_token_mean),
}
loss_runs = {"GRPO": grpo_runs}
loss_runs |= {lesson.text(name): [train(part, s) for s in SEEDS] for name, part in parts.items()}
for seeds in loss_runs.values():
    for run in seeds:
        run["kept"] = 1 - run["clipped"][(run["advantage"] > 0) & (run["ratio"] > 1.2)]
        push, long = (run["weight"] / run["advantage"]).abs(), run["response_length"] > 12
        run["long"] = push[long].nanmean() / push[~long].nanmean()

kept, long, accuracy = (each_seed(loss_runs, fact) for fact in ("kept", "long", "right"))
figure, (left, middle, right) = plots.figure(3, height=2.4, sharey=True)
draw_seeds(left, kept, "kept_share", xlim=(-0.05, 1))
draw_seeds(middle, long, "long_weight", xlim=(0, 1.2))
draw_seeds(right, accuracy, "held_out_accuracy", xlim=(0, 1))
lesson.show(figure, "figure.loss_parts")

kept, long, accuracy = (torch.tensor([*v.values()]).mean(dim=1) for v in (kept, long, accuracy))
good = [run["old_probability"].where(run["advantage"] > 0, torch.nan) for run in grpo_runs]
good, stopped = torch.cat(good), torch.cat([run["clipped"] for run in grpo_runs]) == 1
usual, stopped = good.nanmean(), good[stopped].nanmean()
print(lesson.text("stopped_tokens", usual=usual, stopped=stopped))
lesson.record(usual=usual, stopped=stopped, kept=kept[1], long_grpo=long[0], long_token=long[2])
lesson.claim("claim.rare", stopped < usual - 0.15)
lesson.claim("claim.kept", kept[0] < 0.02 and kept[1] > 0.1)
lesson.claim("claim.long", long[0] < 0.7 and long[2] > 0.85)
lesson.claim("claim.close", accuracy.max() - accuracy.min() < 0.15)

# %% [markdown] id="loss-parts-reading"
# 상한을 높이면 GRPO가 버렸을 토큰의 {{kept:.0%}}가 살아남습니다. 뽑힐 때의 확률은 좋은 응답의 토큰 전체가 평균 {{usual:.2f}}, 상한에 막힌 토큰만 보면 평균 {{stopped:.2f}} 정도입니다. 확률이 아주 높은 토큰은 상한에 닿을 수 없기 때문입니다. 토큰 단위 손실은 긴 응답의 토큰이 받는 가중치를 짧은 응답의 {{long_grpo:.2f}}배에서 {{long_token:.2f}}배로 올립니다. 오른쪽의 정답률 차이는 작아서 시드 세 개로는 가릴 수 없습니다. 정답률만 봤다면 부품이 작동했는지조차 알 수 없었을 것입니다.

# %% [markdown] id="dapo-batch" tags=["deep-dive"] minutes=9
# ## DAPO의 배치는 동점 그룹을 버리고 긴 응답의 보상을 깎습니다
#
# 보상이 1, 1, 1, 1인 그룹은 어드밴티지가 모두 0이어서 배치에서 자리만 차지합니다. [L12](L12_grpo.ipynb)에서 보았듯이 모델이 잘할수록 이런 동점 그룹이 늘어납니다. DAPO의 **동적 샘플링**(dynamic sampling)은 동점 그룹을 버리고, 배치가 찰 때까지 새 문제를 더 뽑습니다. 논문은 모두 정답이거나 모두 오답인 그룹을 버립니다. 여기서는 부분 점수가 있으므로 보상이 모두 같은 그룹을 버립니다.
#
# **연습 문제 4.** 그룹마다 남길 것이면 `True`, 버릴 것이면 `False`를 돌려주세요. 보상이 0.5, 0.5, 0.5, 0.5인 그룹도 동점입니다. 행마다의 최댓값은 `amax(dim=1)`로 구합니다.

# %% id="write-useful-groups" tags=["exercise"]
from rl_core.maths import useful_groups  # exercise

# %% [markdown] id="useful-groups-hint" tags=["hint"]
# 행의 최댓값 `rewards.amax(dim=1)`과 최솟값을 비교하거나, 행의 첫 값과 다른 값이 하나라도 있는지 보세요.

# %% id="check-useful-groups"
my_useful_groups = lesson.check("useful_groups", useful_groups)

# %% [markdown] id="overlong-task"
# 남은 부품은 길이 제한을 다룹니다. 제한에 걸려 잘린 응답은 풀이가 옳았더라도 오답으로 채점되고, 모델은 무엇이 잘못이었는지 알기 어렵습니다. **완만한 길이 페널티**(soft overlong punishment)는 제한 바로 앞의 $B$토큰을 완충 구간으로 두고, 거기 들어선 만큼 보상을 깎아서 미리 경고합니다. $T_{\max} = 24$, $B = 4$라면 20토큰까지는 0, 22토큰은 -0.5, 24토큰부터는 -1을 보상에 더합니다.
#
# $$
# r_{\mathrm{length}} = \mathrm{clip}\Bigl(\frac{T_{\max} - B - |y|}{B},\ -1,\ 0\Bigr)
# $$
#
# **연습 문제 5.** 이 페널티를 작성하세요. `lengths`가 $|y|$, `buffer`가 $B$입니다.

# %% id="write-overlong-penalty" tags=["exercise"]
from rl_core.maths import overlong_penalty  # exercise

# %% [markdown] id="overlong-penalty-hint" tags=["hint"]
# 분수를 먼저 계산하고 `clamp`로 양쪽을 자르세요. 위쪽을 자르지 않으면 짧은 응답이 상을 받습니다.

# %% id="check-overlong-penalty"
my_overlong_penalty = lesson.check("overlong_penalty", overlong_penalty)

# %% [markdown] id="batch-parts-predict"
# 두 부품은 `collect`를 감싸기만 하면 됩니다. 모델이 모든 문제를 맞히게 되면 배치가 영영 차지 않으므로, 뽑는 횟수는 3번으로 제한하고 버린 그룹은 `tally`에 셉니다. `joined`는 여러 롤아웃을 하나로 이어 붙입니다.
#
# 완충 구간은 4토큰과 12토큰 두 가지로 해 봅니다. 정답은 `<think>`에 중간 계산을 쓰면 17토큰쯤, 쓰지 않으면 10토큰쯤입니다. 넓은 완충 구간은 모델에 무엇을 가르칠까요?

# %% id="batch-parts"
def collect_dynamically(model, generator):
    rollouts, kept = [], torch.empty(0, GROUP)
    for _ in range(3):
        rollout, rewards = collect(model, generator)
        useful = my_useful_groups(rewards)
        rollouts.append(rollout[useful.repeat_interleave(GROUP)])
        kept = torch.cat([kept, rewards[useful]])
        tally["tied"] += int((~useful).sum())
        if len(kept) >= PROMPTS:
            break
    tally["spare"] += len(kept[PROMPTS:])
    return joined(rollouts)[: PROMPTS * GROUP], kept[:PROMPTS]


def collect_with_penalty(model, generator, buffer):
    rollout, rewards = collect(model, generator)
    penalty = my_overlong_penalty(rollout.mask.sum(dim=1), MAX_TOKENS, buffer)
    tally["penalised"] += int((penalty < 0).sum())
    return rollout, rewards + penalty.view_as(rewards)


collectors = {
    "dynamic": collect_dynamically,
    "narrow_buffer": partial(collect_with_penalty, buffer=4),
    "wide_buffer": partial(collect_with_penalty, buffer=12),
}
batch_runs = {"GRPO": grpo_runs}
for name, collector in collectors.items():
    batch_runs[lesson.text(name)] = [train(GRPO, seed, collect=collector) for seed in SEEDS]

# %% id="batch-parts-picture"
counts = [sum((run["tally"] for run in seeds), Counter()) for seeds in batch_runs.values()]
columns = ["sampled", "tied", "spare", "penalised"]
rows = [[n, *(c[k] for k in columns)] for n, c in zip(batch_runs, counts, strict=True)]
lesson.table("tally", rows)

idle = {
    name: [(run["advantage"] == 0).float().mean() for run in seeds]
    for name, seeds in batch_runs.items()
}
scratch, accuracy = each_seed(batch_runs, "scratch"), each_seed(batch_runs, "right")
figure, (left, middle, right) = plots.figure(3, height=2.6, sharey=True)
draw_seeds(left, idle, "idle_tokens", xlim=(-0.01, None))
draw_seeds(middle, scratch, "scratch_share", xlim=(-0.02, None))
draw_seeds(right, accuracy, "held_out_accuracy", xlim=(0, 1))
lesson.show(figure, "figure.batch_parts")

idle, scratch = (torch.tensor([*values.values()]).mean(dim=1) for values in (idle, scratch))
cost, touched = counts[1]["sampled"] / counts[0]["sampled"], counts[2]["penalised"]
lesson.record(tied=counts[1]["tied"] / counts[1]["sampled"])
lesson.record(cost=cost, touched=touched, scratch_grpo=scratch[0], scratch_wide=scratch[3])
lesson.claim("claim.dynamic", idle[1] < idle[0] / 3 and cost > 1.3)
lesson.claim("claim.narrow", touched < 0.01 * counts[2]["sampled"] * GROUP)
lesson.claim("claim.wide", scratch[3] < 0.7 * scratch[0])

# %% [markdown] id="batch-parts-reading"
# 왼쪽 그림에서 동적 샘플링은 어드밴티지가 0인 토큰을 거의 없앴습니다. 대신 그룹을 {{cost:.1f}}배 뽑았습니다. 아직 학습 초반이라 동점이어서 버린 그룹은 {{tied:.0%}}뿐입니다. 하나만 모자라도 16개를 더 뽑는 코드라서, 배치가 차서 버린 그룹도 많습니다. 정답률(오른쪽)이 GRPO보다 나은지는 시드 세 개로 가리기 어렵습니다.
#
# 이 모델은 길게 쓰는 일이 드물어서, 4토큰짜리 완충 구간에 들어간 응답은 {{touched:.0f}}개뿐입니다. 구간을 12토큰으로 넓히면 멀쩡한 정답의 보상이 깎입니다(그래서 왼쪽의 동점도 줄어듭니다). 가운데 그림에서 중간 계산을 쓰는 응답이 GRPO에서는 {{scratch_grpo:.0%}}인데 여기서는 {{scratch_wide:.0%}}입니다. 생각하지 말라고 가르친 셈이고, 정답률까지 떨어질 수 있습니다. 완충 구간은 제대로 된 풀이에 필요한 길이보다 뒤에서 시작해야 합니다.
#
# 큰 모델에서는 부품의 효과가 정답률에도 나타났습니다. Yu 외(2025)는 이 네 부품에, 잘린 응답을 손실에서 빼는 방법까지 차례로 더해서, 수학 경시 문제 AIME 2024의 점수를 30점에서 50점으로 올렸습니다.

# %% [markdown] id="gspo" tags=["deep-dive"] minutes=6
# ## GSPO는 응답 하나에 확률비 하나를 씁니다
#
# 보상은 응답 전체에 주는데 왜 클리핑은 토큰마다 할까요? **GSPO**(Group Sequence Policy Optimization)는 단위를 응답으로 맞춥니다. 응답의 확률은 토큰 확률의 곱이니 응답의 확률비도 토큰 확률비의 곱입니다. 하지만 토큰마다 0.99배만 되어도 1,000토큰이면 곱이 0.00004입니다. 그래서 GSPO는 기하 평균을 씁니다. 확률비가 1과 4인 두 토큰의 기하 평균은 2입니다.
#
# $$
# \rho_i = \exp\Bigl(\frac{1}{|y_i|} \sum_{t=1}^{|y_i|} \log \rho_{i,t}\Bigr)
# $$
#
# **연습 문제 6.** $\rho_i$를 작성하세요. $\log \rho_{i,t}$는 두 로그 확률의 차이이고, `masked_mean(values, mask)`는 응답마다 평균을 하나씩 돌려줍니다. 토큰마다의 확률비 자리에 그대로 끼울 수 있도록 `[responses, 1]` 모양으로 돌려주세요.

# %% id="write-sequence-ratio" tags=["exercise"]
from rl_core.maths import sequence_ratio  # exercise

# %% [markdown] id="sequence-ratio-hint" tags=["hint"]
# 빼기, 평균, `exp` 순서입니다. `exp`를 먼저 하면 산술 평균이 됩니다. 끝에 `[:, None]`으로 축을 하나 더하세요.

# %% id="check-sequence-ratio"
my_sequence_ratio = lesson.check("sequence_ratio", sequence_ratio)

# %% [markdown] id="gspo-predict"
# 응답이 길어지면 확률비의 곱(왼쪽 그림)은 얼마나 퍼질까요? 기하 평균(오른쪽 그림)은 GRPO의 범위를 더 자주 벗어날까요? 앞의 GRPO 학습에서 적어 둔 토큰 확률비를 무작위로 이어 붙여 긴 응답을 흉내 내 봅시다. 실제 토큰은 서로 독립이 아니므로 경향만 보세요. 이어서 클리핑 폭을 세 가지로 바꿔 GSPO를 학습합니다.

# %% id="gspo-run"
pool, generator = grpo_runs[0]["ratio"].log(), random_stream(SEED, "splice")
sizes, middle_90 = [1, 3, 10, 30, 100, 300, 1000], torch.tensor([0.05, 0.95])
products, beyond = [], []
for size in sizes:
    logs = pool[torch.randint(len(pool), (1000, size), generator=generator)]
    ratios = my_sequence_ratio(logs, torch.zeros_like(logs), torch.ones_like(logs, dtype=bool))
    products.append(logs.double().sum(dim=1).exp().quantile(middle_90.double()))
    beyond.append(((ratios - 1).abs() > 0.2).float().mean().item())

figure, (left, right) = plots.figure(2, height=2.8)
left.fill_between(sizes, *torch.stack(products).T, alpha=0.5, label=lesson.text("middle_90"))
left.set(title=lesson.text("product"), ylabel=lesson.text("ratio"), yscale="log")
left.legend(loc="lower left")
right.plot(sizes, beyond, "o-")
right.set(title=lesson.text("geometric_mean"), ylabel=lesson.text("beyond"))
for axes in (left, right):
    axes.set(xlabel=lesson.text("response_length"), xscale="log")
lesson.show(figure, "figure.gspo")

rows, shares = [], []
for low, high in [(0.2, 0.2), (0.01, 0.013), (0.0003, 0.0004)]:
    run = train(replace(GRPO, ratio=my_sequence_ratio, objective=with_widths(low, high)))
    shares.append(run["clipped"].mean())
    rows.append([f"{low}, {high}", f"{shares[-1]:.1%}", f"{run['right'].mean():.0%}"])
lesson.table("widths", rows)
lesson.record(wide_clipped=shares[0], paper_clipped=shares[2])
lesson.claim("claim.spread", products[-1][1] > 100 * products[-1][0] and pool.mean() < 0)
lesson.claim("claim.idle_width", beyond[0] > 0.01 and beyond[-1] < 0.002)
lesson.claim("claim.widths", shares[2] > 4 * shares[0])

# %% [markdown] id="gspo-reading"
# 왼쪽의 곱은 응답이 길수록 몇 자릿수에 걸쳐 퍼지면서 0 쪽으로 쏠립니다. 로그 확률비의 평균이 조금 음수이고, 그것이 토큰마다 쌓이기 때문입니다. 오른쪽의 기하 평균은 짧은 응답에서는 가끔 0.8에서 1.2의 범위를 벗어나지만, 아주 긴 응답에서는 벗어나지 않습니다. 그런 응답에 폭 0.2를 쓰면 클리핑을 끈 셈입니다. GSPO를 제안한 Zheng 외(2025)가 쓴 폭은 0.0003과 0.0004입니다.
#
# 이 강좌의 응답은 짧아서, 표를 보면 폭 0.2에서도 토큰의 {{wide_clipped:.1%}}가 걸리고 논문의 폭에서는 {{paper_clipped:.0%}}가 걸립니다. 0.01과 0.013은 그 사이에서 고른 값입니다. 정답률은 시드 하나의 결과이니 순위로 읽지 마세요. 논문에서도 GSPO는 GRPO보다 100배쯤 많은 토큰을 버렸고, 그러고도 더 빨리 학습했다고 합니다.

# %% [markdown] id="after" tags=["deep-dive"] minutes=5
# ## CISPO는 토큰을 버리는 대신 확률비를 제한합니다
#
# 히트맵에서 확률비가 1.5인 `<think>`는 네 변형 모두에서 가중치가 0이었습니다. MiniMax(2025)는 "Wait"처럼 풀이를 되짚게 만드는 드문 토큰이 바로 이렇게 첫 업데이트 뒤에 잘려 나간다는 것을 발견했습니다. 그래서 나온 **CISPO**(Clipped Importance Sampling-weight Policy Optimization)는 토큰을 버리지 않고, 곱하는 확률비에만 상한 $C$를 둡니다. $\mathrm{sg}$는 그래디언트를 끊는 `detach()`이므로, 그래디언트는 뒤에 곱한 로그 확률로만 흐릅니다.
#
# $$
# J_{i,t} = \mathrm{sg}\bigl(\min(\rho_{i,t}, C)\bigr) A_i \log \pi_\theta(y_{i,t} \mid x, y_{i,\lt t})
# $$
#
# $C = 1.28$이면 그 `<think>`의 가중치는 확률비가 1인 이웃의 몇 배일까요? 코드에서는 로그 확률 자리에 `ratio.log()`를 넣습니다. 둘의 차이는 뽑았을 때의 로그 확률, 곧 상수여서 그래디언트가 같습니다.

# %% id="cispo"
def cispo_objective(ratio, advantages):
    return ratio.clamp(max=1.28).detach() * advantages[:, None] * ratio.log()


CISPO = replace(variants["DAPO"], objective=cispo_objective)
draw_weights({"DAPO": variants["DAPO"], "CISPO": CISPO}, "figure.cispo")

run, weights = train(CISPO), token_weights(CISPO)
print(lesson.text("cispo_result", clipped=run["clipped"].mean(), accuracy=run["right"].mean()))
lesson.claim("claim.capped", abs(weights[1, 0] / weights[1, 1] - 1.28) < 1e-3)
lesson.claim("claim.cispo", not run["clipped"].any() and run["right"].mean() > before + 0.2)

# %% [markdown] id="cispo-reading"
# 그 `<think>`는 이웃의 1.28배를 받습니다. 카운트다운 학습에서도 클리핑으로 버린 토큰이 하나도 없습니다. 그 대신 이미 많이 움직인 토큰을 멈춰 세우는 장치도 사라졌습니다.

# %% [markdown] id="sampler" tags=["deep-dive"] minutes=5
# ## 응답을 뽑는 모델이 어긋나면 학습이 무너집니다
#
# 큰 시스템은 속도를 위해 응답 뽑기를 별도의 프로그램인 **샘플러**(sampler)에 맡기는데, 파라미터가 같아도 계산 방식과 정밀도가 달라서 확률이 어긋납니다. 차이가 눈에 보이도록, 파라미터를 3비트(많아야 여덟 가지 값)로 반올림한 아주 나쁜 샘플러를 만들겠습니다. 이 절에서는 응답을 뽑는 샘플러를 $\pi_{\mathrm{sampler}}$, 이번 스텝의 업데이트를 하기 전의 학습용 모델을 $\pi_{\mathrm{old}}$로 구별합니다. 보정을 하나씩 더해 봅니다.
#
# 1. `none`: 지금까지처럼 뽑을 때 적어 둔 확률을 확률비의 분모로 씁니다. 업데이트하기도 전에 확률비가 1이 아닙니다.
# 2. `recomputed`: 분모의 확률을 $\pi_{\mathrm{old}}$로 다시 계산합니다. 확률비는 1에서 출발하지만 응답은 여전히 다른 분포에서 나온 것입니다.
# 3. `weighted`: 샘플러가 어떤 응답을 학습용 모델보다 두 배 자주 뽑는다면 그 응답을 절반만 쳐 줍니다. 이것이 **중요도 샘플링**(importance sampling)입니다. 응답 하나가 배치를 좌우하지 않도록 배율 $v_i$에는 상한 2를 둡니다.
# 4. `recentred`: 배율을 곱하면 어드밴티지의 합이 0에서 벗어납니다. 어드밴티지가 1, -1이고 배율이 1, 0.1이면 합이 0.9입니다. 배율로 가중한 평균 $0.9/1.1 = 0.82$를 먼저 빼면 0.18, -1.82이고, 여기에 배율을 곱하면 0.18, -0.18입니다. 이 단계는 이 강좌에서 덧붙인 것입니다.
#
# $$
# v_i = \min\Bigl(\frac{\pi_{\mathrm{old}}(y_i \mid x)}{\pi_{\mathrm{sampler}}(y_i \mid x)},\ 2\Bigr), \qquad A_i \leftarrow v_i \Bigl(A_i - \frac{\sum_j v_j A_j}{\sum_j v_j}\Bigr)
# $$
#
# 첫째와 넷째는 직접 돌리고, 네 가지 모두를 같은 설정의 기록과 비교합니다. 단계를 밟을수록 정답률이 오를까요?

# %% id="sampler-run"
def collect_mismatched(model, generator, correction):
    """Returns finished advantages in place of rewards."""
    rollout, rewards = collect(quantised(model, bits=3), generator)
    advantages = maths.group_advantages(rewards)
    if correction == "none":
        return rollout, advantages
    own = token_logprobs(model, rollout).detach()
    factors = maths.masked_sum(own - rollout.logprobs, rollout.mask).exp().clamp(max=2)
    factors = factors.view_as(advantages)
    if correction == "recentred":
        advantages = maths.recentred_advantages(advantages, factors)
    if correction in ("weighted", "recentred"):
        advantages = factors * advantages
    return replace(rollout, logprobs=own), advantages


as_given, live_scores = replace(GRPO, advantages=lambda finished: finished), {}
for correction in ["none", "recentred"]:
    collector = partial(collect_mismatched, correction=correction)
    run = train(as_given, steps=30, updates=4, collect=collector)
    live_scores[correction] = run["right"].mean().item()

# %% id="sampler-picture"
rollout, _ = collect(quantised(base, bits=3), random_stream(SEED, "mismatch"))
gaps = token_logprobs(base, rollout).detach() - rollout.logprobs
ratios, factors = gaps.exp()[rollout.mask], gaps.sum(dim=1).exp()
outside = ((ratios - 1).abs() > 0.2).float().mean()
scores = {c: recorded_scores(f"3bit-{c}") for c in ["none", "recomputed", "weighted", "recentred"]}

figure, (left, right) = plots.figure(2, height=3)
left.hist(ratios.clamp(max=2.5), bins=25, range=(0, 2.5), color=plots.GREY)
for bound in (0.8, 1.2):
    left.axvline(bound, color=plots.RED, linestyle=":")
left.set(xlabel=lesson.text("first_ratio"), ylabel=lesson.text("token_count"))
draw_seeds(right, scores, "held_out_accuracy", xlim=(-0.05, 1))
right.lines[0].set_label(lesson.text("recorded"))
rows = [list(scores).index(correction) for correction in live_scores]
right.plot(live_scores.values(), rows, "x", color="black", label=lesson.text("live"))
right.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
lesson.show(figure, "figure.sampler")

none, recomputed, weighted, recentred = torch.tensor([*scores.values()]).mean(dim=1)
lesson.record(outside=outside, none=none, recomputed=recomputed)
lesson.record(weighted=weighted, recentred=recentred, factor=factors.median())
lesson.claim("claim.mismatch", outside > 0.2 and factors.median() < 0.2)
lesson.claim("claim.collapse", live_scores["none"] < 0.2 and live_scores["recentred"] > 0.4)
mended = scores["recomputed"] + scores["recentred"]
lesson.claim("claim.weights_alone", max(scores["weighted"]) < min(mended) - 0.1)

# %% [markdown] id="sampler-reading"
# 왼쪽은 업데이트하기 전의 확률비입니다. 벌써 토큰의 {{outside:.0%}}가 점선 밖에 있어서, 클리핑이 학습의 움직임이 아니라 샘플러의 오차에 반응합니다. 그대로 학습하면 기록의 평균 정답률은 {{none:.0%}}까지 떨어집니다. 분모만 다시 계산해도 {{recomputed:.0%}}에 이릅니다.
#
# 그런데 거기에 배율을 곱하면 {{weighted:.0%}}에 그칩니다. 배율은 토큰 확률비의 곱이라, 맨 왼쪽 막대의 토큰이 하나만 끼어도 0에 가까워집니다(학습 전의 중앙값 {{factor:.3f}}). 그러면 몇몇 응답이 그룹을 좌우하고, 어드밴티지가 상쇄되지 않아 그룹이 통째로 밀립니다. 모든 어드밴티지에 같은 수를 더한 셈입니다. 정책에서 뽑은 응답이라면 이런 쏠림은 베이스라인처럼 평균적으로 사라지지만, 상한으로 자른 배율에는 그런 보장이 없습니다. 쏠림을 없앤 `recentred`가 {{recentred:.0%}}까지 회복하니 이것이 유력한 원인입니다. `recomputed`와는 시드의 범위가 겹쳐 우열을 가릴 수 없습니다. 배율을 토큰마다 따로 매겨 곱을 피하는 방법도 있는데, 여기서는 해 보지 않았습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 새 이름을 보면 토큰의 가중치부터 구하세요
#
# GRPO의 변형은 어드밴티지, 확률비, 클리핑, 평균, 그리고 배치에 무엇을 넣을지를 바꿉니다. Dr. GRPO는 길이와 표준편차로 나누지 않습니다. DAPO는 상한을 높이고, 모든 토큰을 한꺼번에 평균하고, 동점 그룹을 버리고, 너무 긴 응답의 보상을 깎습니다. GSPO는 응답 단위로 클리핑합니다. 다음에 새 변형을 만나면 응답을 뽑는 `collect`를 바꾼 것인지 `Variant`의 한 칸을 바꾼 것인지 가려내고, 뒤쪽이라면 히트맵을 그려 보세요.
#
# <details><summary>어드밴티지가 같은 10토큰짜리 정답과 40토큰짜리 정답이 있습니다. 토큰 하나의 가중치는 GRPO와 Dr. GRPO에서 각각 어느 쪽이 클까요?</summary>
#
# GRPO에서는 짧은 정답의 토큰이 네 배 큽니다. Dr. GRPO에서는 같습니다. 그래서 GRPO는 정답은 짧게, 오답은 길게 쓰는 쪽으로 기웁니다.
#
# </details>
#
# <details><summary>동료가 GRPO를 GSPO로 바꿨는데 학습 곡선이 똑같다고 합니다. 무엇을 확인하라고 하겠습니까?</summary>
#
# 클리핑된 토큰의 비율과, 한 배치로 몇 번 업데이트하는지를 봅니다. 한 번이라면 확률비가 모두 1이어서 두 방법의 그래디언트가 같습니다.
#
# </details>
#
# <details><summary>좋은 응답에서 토큰 하나만 확률비가 1.25이고 나머지는 1입니다. GRPO, DAPO, GSPO는 각각 무엇을 버릴까요?</summary>
#
# GRPO는 그 토큰만 버리고, 상한이 1.28인 DAPO는 아무것도 버리지 않습니다. GSPO는 응답 전체의 확률비가 범위를 넘으면 모든 토큰을 버리고, 넘지 않으면 모두 남깁니다.
#
# </details>
#
# <details><summary>시드 하나씩 돌렸더니 정답률이 새 변형은 66%, GRPO는 62%였습니다. 새 변형이 낫다고 해도 될까요?</summary>
#
# 아직은 안 됩니다. GRPO끼리도 시드만 바꾸면 그만큼 달라질 수 있습니다. 여러 시드로 돌리고, 뽑은 응답의 수도 같은지 확인해야 합니다. 그렇게 비교해서 판정을 내리는 법은 [L16](L16_evaluation.ipynb)에서 배웁니다.
#
# </details>
#
# 노트북 밖에서는 `rl-core train countdown-dapo`로 학습합니다. `countdown-drgrpo`, `countdown-gspo`, `countdown-cispo`도 있고, `--set dynamic_sampling=false`처럼 부품을 하나씩 끌 수 있습니다. 기록은 `python -m benchmarks.record`로 다시 만듭니다. 뽑는 응답의 수를 똑같이 맞춰 DAPO와 GRPO를 비교하려면 `rl-core compare countdown-grpo countdown-dapo --budget responses=3840`을 실행하세요.
#
# ### 참고 자료
#
# - Liu 외(2025), [Understanding R1-Zero-Like Training](https://arxiv.org/abs/2503.20783). Dr. GRPO의 논문으로, 두 가지 편향은 3.1절에 있습니다.
# - Yu 외(2025), [DAPO](https://arxiv.org/abs/2503.14476). 네 부품은 3절에, 차례로 더한 결과는 표 1에 있습니다.
# - Zheng 외(2025), [Group Sequence Policy Optimization](https://arxiv.org/abs/2507.18071). 클리핑된 토큰의 비율은 5.2절에서 비교합니다.
# - MiniMax(2025), [MiniMax-M1](https://arxiv.org/abs/2506.13585). CISPO는 3.1절에 있습니다.
# - Hugging Face, [TRL의 논문 색인](https://github.com/huggingface/trl/blob/main/docs/source/paper_index.md). 변형마다의 설정과, 샘플러 보정(Truncated Importance Sampling)의 식이 있습니다.
