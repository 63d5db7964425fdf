# %% [markdown] id="title" needs=["L01", "L08", "L12"]
# # L13 · GRPO의 변형: 어느 토큰을 얼마나 세게 밀 것인가
#
# 한 문제에서 오답이 둘 나왔습니다. 하나는 4토큰 만에 틀렸고, 하나는 16토큰을 쓰고 틀렸습니다. 보상은 같습니다. GRPO는 두 응답의 토큰을 똑같이 억누를까요? 그렇지 않습니다. Dr. GRPO, DAPO, GSPO는 모두 이런 세부 사항을 따지다가 나왔고, 이름은 달라도 [L12](L12_grpo.ipynb)의 코드에서 몇 줄을 바꾼 것입니다.
#
# - 토큰 하나하나가 받는 가중치를 그려서, 변형마다 무엇을 바꿨는지 읽어 냅니다.
# - 심화 절에서는 변형들이 없애려는 부작용, 곧 길어지는 오답, 줄어드는 엔트로피, 버려지는 응답을 직접 잽니다.
# - 그 부작용이 어떤 조건에서 나타나는지 알아보고, 내 학습에 그 부품이 필요한지 판단합니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 2분쯤 걸리고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import torch

from rl_core import maths, plots
from rl_core.lesson import Lesson
from rl_core.lm import joined, load_model, quantised, sample, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import chain, countdown

lesson = Lesson("L13", LANG, SEED)
lesson.show_map()

# %% [markdown] id="weights" tags=["core"] minutes=5
# ## 변형마다 토큰에 주는 가중치가 다릅니다
#
# GRPO는 응답 $i$의 토큰 $t$마다 클리핑한 목적 함수 $J_{i,t}$를 구해 응답의 토큰 $|y_i|$개에 걸쳐, 다시 응답 $N$개에 걸쳐 평균합니다. 이 평균을 토큰 하나의 로그 확률로 미분한 값을 그 토큰의 **가중치** $w_{i,t}$라고 부르겠습니다. 양수이면 그 토큰의 확률을 올리고, 음수이면 내립니다. 클리핑에 걸린 토큰은 0이고, 나머지는 확률비 $\rho_{i,t}$와 어드밴티지 $A_i$로 정해집니다.
#
# $$
# w_{i,t} = \frac{\rho_{i,t} A_i}{N |y_i|}
# $$
#
# 분모의 $|y_i|$ 때문에, 4토큰짜리 오답의 토큰은 16토큰짜리 오답의 토큰보다 네 배 세게 밀립니다. 어차피 틀릴 바에는 길게 쓰는 편이 덜 깎이는 것입니다. 이 **길이 편향**(length bias)은 [L10](L10_rlhf.ipynb)에서와 달리 보상이 아니라 손실에서 생깁니다. **Dr. GRPO**(GRPO Done Right)는 응답의 실제 길이 대신 길이 제한 $T_{\max}$로 나눕니다.
#
# $$
# L = -\frac{1}{N T_{\max}} \sum_{i=1}^{N} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# **연습 문제 1.** 음수 부호만 제외하고 위의 식을 작성하세요. `values`가 $J_{i,t}$, 그 행의 수가 $N$, `max_tokens`가 $T_{\max}$이고, `mask`가 참인 자리만 더합니다. `masked_sum(values, mask)`는 그 합을 응답마다 구해 줍니다.

# %% id="write-constant-mean" tags=["exercise"]
from rl_core.maths import constant_mean  # exercise

# %% [markdown] id="constant-mean-hint" tags=["hint"]
# 응답별 합에 `.mean()`을 하면 $N$으로 나눈 것이 됩니다. 남은 일은 상수로 한 번 더 나누는 것뿐입니다.

# %% id="check-constant-mean"
my_constant_mean = lesson.check("constant_mean", constant_mean)

# %% [markdown] id="parts-intro"
# 다른 변형도 이렇게 손실의 부품을 바꿉니다. 아래 코드의 `Variant`가 표의 한 행입니다.
#
# | 변형 | 어드밴티지 | 확률비 | 클리핑 범위 | 나누는 수 |
# |---|---|---|---|---|
# | GRPO | 표준편차로 나눔 | 토큰마다 | 0.8에서 1.2 | 그 응답의 길이 |
# | Dr. GRPO | **평균만 뺌** | 토큰마다 | 0.8에서 1.2 | **상수** |
# | DAPO | 표준편차로 나눔 | 토큰마다 | 0.8에서 **1.28** | **모든 응답의 토큰 수** |
# | GSPO | 표준편차로 나눔 | **응답마다 하나** | **0.99에서 1.013** | 그 응답의 길이 |
#
# 표준편차로 나누면 아주 쉽거나 어려운 문제의 비중이 커지므로, Dr. GRPO는 평균만 뺍니다. DAPO의 **토큰 단위 손실**(token-level loss)은 모든 응답의 토큰을 한꺼번에 평균합니다. GSPO는 한 응답의 토큰 확률비를 모두 곱하고 $1/|y_i|$제곱한 **기하 평균**(geometric mean) 하나로 응답 전체를 판단합니다.
#
# 짧은 정답, 긴 정답, 짧은 오답, 긴 오답으로 예시 그룹을 만들고, 토큰 세 개만 확률비를 1에서 옮겨 놓겠습니다. 확률비가 1.25인 토큰의 가중치는 어느 변형에서 0이 될까요?

# %% id="parts"
MAX_TOKENS = 24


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


# partial fixes some of a function's arguments. replace copies a Variant with some parts changed.
GRPO = Variant()
by_constant = partial(my_constant_mean, max_tokens=MAX_TOKENS)
variants = {
    "GRPO": GRPO,
    "Dr. GRPO": replace(GRPO, advantages=maths.centred_advantages, average=by_constant),
    "DAPO": replace(GRPO, objective=with_widths(0.2, 0.28), average=maths.token_mean),
    "GSPO": replace(GRPO, ratio=maths.sequence_ratio, objective=with_widths(0.01, 0.013)),
}

# %% id="token-weights"
responses = [  # to the puzzle: make 18, using each of 2, 3 and 4 once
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


weights = {name: token_weights(variant) for name, variant in variants.items()}

# %% id="heat-map" tags=["plumbing"]
figure, _ = plots.figure(width=8.6, height=6.9)
figure.clear()
top, *panels = figure.subplots(len(weights) + 1, sharex=True)
for row, column in example_mask.nonzero().tolist():
    ratio, token = example_ratios[row, column], written[row][column]
    label = token if ratio == 1 else f"{token}\nρ={ratio:.3g}"
    size = 9 if len(label) <= 3 else 6
    top.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=size)
for axes, values in zip(panels, weights.values(), strict=True):
    shown = values.where(example_mask, torch.nan)
    axes.pcolormesh(shown, cmap="RdBu", vmin=-6.5, vmax=6.5, edgecolor="white")
    for row, column in example_mask.nonzero().tolist():
        label = f"{values[row, column]:.2f}" if values[row, column] else "0"
        axes.text(column + 0.5, row + 0.5, label, ha="center", va="center", size=8)
for axes, title in zip([top, *panels], [lesson.text("tokens"), *weights], strict=True):
    axes.set_yticks(torch.arange(4) + 0.5, labels=lesson.text("rows").split("|"), size=8)
    for row, column in (example_ratios != 1).nonzero().tolist():
        axes.bar(column + 0.5, 1, 1, row, fill=False, edgecolor="black", clip_on=False)
    axes.set(title=title, xlim=(0, 17), ylim=(4, 0), frame_on=False)
    axes.tick_params(length=0)
    axes.grid(False)
axes.set_xticks(torch.arange(17) + 0.5, labels=range(1, 18), size=8)
axes.set_xlabel(lesson.text("position"))
lesson.show(figure, "figure.weights")

grpo, dr_grpo, dapo, gspo = weights.values()
lesson.record(grpo_clipped=(grpo == 0)[example_mask].float().mean())
lesson.record(gspo_clipped=(gspo == 0)[example_mask].float().mean())
lesson.claim("claim.four_times", (grpo[2, 0] / grpo[3, 0]).round() == 4)
lesson.claim("claim.equal", dr_grpo[2, 0] == dr_grpo[3, 0] and dapo[2, 0] == dapo[3, 0])
lesson.claim("claim.zeros", grpo[0, 6] == 0 < dapo[0, 6] and gspo[0, 6] > 0 and not gspo[1].any())


def recorded_scores(name):
    return [card["after"]["pass@1"] for card in lesson.recorded(f"countdown-{name}")]


files = ["grpo-short", "drgrpo", "dapo", "gspo"]
recorded = dict(zip(variants, map(recorded_scores, files), strict=True))
lesson.record(low=min(map(min, recorded.values())), high=max(map(max, recorded.values())))
lesson.claim("claim.dapo", sum(recorded["DAPO"]) > sum(recorded["GRPO"]))  # five seeds each

# %% [markdown] id="heat-reading"
# 그림마다 긴 오답의 토큰을 -1로 맞췄습니다. 붉은 오답 두 행을 보세요. GRPO와 GSPO에서는 짧은 오답이 네 배 세게 밀리고, Dr. GRPO와 DAPO에서는 둘이 같습니다.
#
# 다음은 테두리 친 칸입니다. 확률비가 1.25인 `*`는 GRPO와 Dr. GRPO에서 클리핑에 걸리지만 DAPO에서는 살아남습니다. GSPO에서 첫 행은 기하 평균이 $(1.25 \times 0.85)^{1/10} = 1.006$으로 상한 1.013보다 작아서 모든 토큰이 남습니다. 둘째 행은 `<think>` 하나 때문에 $1.5^{1/17} = 1.024$가 되어 응답 전체가 0이 됩니다.

# %% [markdown] id="length-bias" tags=["deep-dive"] minutes=5
# ## 길이로 나누면 오답이 길어집니다
#
# 심화 절들은 앞 절의 결과를 이어 쓰므로 차례대로 실행하세요. 길이 편향이 실제로 길이를 바꾸는지, 길이만 고를 수 있는 정책으로 확인해 봅시다. 응답의 절반은 정답($A = 1$), 절반은 오답($A = -1$)으로 미리 정해져 있습니다. 정책은 토큰마다 계속 쓰거나 멈춥니다. 계속 쓸 확률을 정하는 파라미터는 정답용과 오답용이 따로 있습니다. 풀이가 막혔다는 것을 스스로 아는 모델을 흉내 낸 것입니다.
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


SEEDS = [3 * SEED, 3 * SEED + 1, 3 * SEED + 2]
toy_lengths = {
    name: torch.stack([lengths_over_training(variants[name], seed) for seed in SEEDS], dim=2)
    for name in ["GRPO", "Dr. GRPO", "DAPO"]
}

# %% id="toy-picture" tags=["plumbing"]
figure, panels = plots.figure(3, height=2.8, sharey=True)
for axes, (name, lengths) in zip(panels, toy_lengths.items(), strict=True):
    rights = axes.plot(lengths[:, 0], color=plots.BLUE, linewidth=0.8)
    wrongs = axes.plot(lengths[:, 1], color=plots.ORANGE, linewidth=0.8)
    axes.set(title=name, xlabel=lesson.text("step"), ylim=(0, MAX_TOKENS))
panels[0].set_ylabel(lesson.text("mean_length"))
panels[2].legend([rights[0], wrongs[0]], [lesson.text("right"), lesson.text("wrong")])
lesson.show(figure, "figure.lengths")

ends = {name: lengths[-10:].mean(dim=(0, 2)) for name, lengths in toy_lengths.items()}
lesson.record(toy_right=ends["GRPO"][0], toy_wrong=ends["GRPO"][1])
lesson.claim("claim.length_bias", ends["GRPO"][0] < 3 and ends["GRPO"][1] > 15)
lesson.claim("claim.no_bias", all((ends[n] - 8).abs().max() < 1.5 for n in ["Dr. GRPO", "DAPO"]))

# %% [markdown] id="length-reading"
# 선 하나가 시드 하나입니다. 왼쪽에서는 두 색이 갈라집니다. 8토큰쯤에서 함께 출발했는데 정답은 {{toy_right:.1f}}토큰으로 줄고 오답은 {{toy_wrong:.1f}}토큰으로 늘었습니다. 정답의 $1/|y|$는 짧을수록 커지고, 오답의 $-1/|y|$는 길수록 0에 가까워지기 때문입니다. 모든 응답을 같은 수로 나누는 나머지 둘에서는 길이가 그대로입니다. Dr. GRPO를 제안한 Liu 외(2025)는 큰 모델에서도 GRPO가 오답을 길게 만든다고 보고했습니다. 학습 중에 응답이 길어진다고 해서 모델이 더 깊이 생각한다고 단정할 수 없는 이유입니다.

# %% [markdown] id="training" tags=["deep-dive"] minutes=9
# ## 오답이 길다고 모두 길이 편향은 아닙니다
#
# 언어 모델에서도 그럴까요? 카운트다운은 응답의 길이가 다 비슷하니, 길이가 문제마다 크게 다른 `chain` 과제로 바꾸겠습니다. 시작 값에 연산을 차례로 적용하고 100으로 나눈 나머지를 구하는 과제로, 단계마다 이름표 삼아 글자가 하나씩 붙습니다. 프롬프트가 `<start> 17 q +7 k x3 :`이면 풀이를 다 쓴 응답은 `q 24 k 72 <answer> 72 <end>`입니다.
#
# 연산의 개수를 문제의 깊이 $d$라고 하면 풀이를 다 쓰는 데 $2d + 3$토큰이 듭니다. 보상은 마지막 답이 맞으면 1, 아니면 0입니다. 베이스 모델은 풀이를 쓰다 말고 답으로 건너뛰는 버릇이 있습니다. 이 모델이 무엇을 배우는지는 [L17](L17_reasoning.ipynb)의 주제이고, 여기서는 변형의 시험대로만 씁니다.
#
# 한 스텝에 깊이 1부터 12까지 한 문제씩 골라 응답을 8개씩 뽑습니다. 이 배치를 미니배치 4개로 나누어 두 바퀴 돌므로 업데이트는 8번입니다. 뽑은 것은 나중에 재려고 모두 `drawn`에 적어 두고, `retain_grad()`로 토큰의 가중치를 남겨서 클리핑에 걸린 비율도 셉니다.

# %% id="tools"
DEPTHS, GROUP, LIMIT = torch.arange(1, 13), 8, 48


def collect(model, generator, drawn):
    pools = [chain.problems(depth, "train") for depth in DEPTHS.tolist()]
    problems = [pool[torch.randint(len(pool), (), generator=generator)] for pool in pools]
    prompts = [problem.prompt for problem in problems]
    rollout = sample(model, prompts, group=GROUP, max_tokens=LIMIT, generator=generator)
    answers = [chain.answer_in(response) for response in rollout.responses(model.tokenizer)]
    right = [answer == problems[row // GROUP].answer for row, answer in enumerate(answers)]
    drawn.append((rollout, torch.tensor(right).float().view(-1, GROUP)))
    return drawn[-1]

# %% id="loop"
def train(variant, seed, steps=24, epochs=2, minibatches=4, collect=collect):
    model, log, clipped = load_model("chain-base"), [[] for _ in range(steps)], []
    optimiser = torch.optim.Adam(model.parameters(), lr=5e-4)
    for step in lesson.progress(steps):
        generator = random_stream(seed, "sampling", step)
        rollout, rewards = collect(model, generator, drawn=log[step])
        advantages = variant.advantages(rewards).flatten()
        (useful,) = advantages.nonzero(as_tuple=True)  # the others' tokens all have weight 0
        for _ in range(epochs if len(useful) else 0):
            for rows in useful[torch.randperm(len(useful), generator=generator)].chunk(minibatches):
                batch = rollout[rows]
                logprobs = token_logprobs(model, batch)
                logprobs.retain_grad()
                optimiser.zero_grad()
                loss_of(variant, logprobs, batch.logprobs, advantages[rows], batch.mask).backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimiser.step()
                clipped.append(logprobs.grad[batch.mask] == 0)
    return {"model": model, "log": log, "clipped": torch.cat(clipped).float().mean()}


def per_step(runs, measure):
    """measure(rollout, rewards) on each step's first batch: [seeds, steps]."""
    return torch.tensor([[measure(*drawn[0]) for drawn in run["log"]] for run in runs])

# %% [markdown] id="length-predict"
# GRPO와, 거기서 나누는 수만 상수로 바꾼 것을 시드 세 개씩 학습합니다. 재는 것은 세 가지입니다. 정답과 오답의 길이, 오답이 온전한 풀이보다 몇 토큰 더 긴지, 그리고 배치 전체의 가중치 가운데 16토큰을 넘는 응답이 받는 몫입니다. 나누는 수를 바꾸면 이 중 무엇이 달라질까요?

# %% id="train"
constant = replace(GRPO, average=partial(my_constant_mean, max_tokens=LIMIT))
grpo_runs = [train(GRPO, seed) for seed in SEEDS]
constant_runs = [train(constant, seed) for seed in SEEDS]


def mean_length(rollout, rewards, reward, beyond=0):
    return (rollout.mask.sum(dim=1).view_as(rewards) - beyond)[rewards == reward].float().mean()


def long_share(rollout, rewards, variant):
    """Of the weights' total size at the first update, where every ratio is 1."""
    sizes = variant.advantages(rewards).abs().view(-1, 1).expand_as(rollout.mask)
    long = rollout.mask.sum(dim=1, keepdim=True) > 16
    return variant.average(sizes * long, rollout.mask) / variant.average(sizes, rollout.mask)


measured = {
    name: {
        "right": per_step(runs, partial(mean_length, reward=1)),
        "wrong": per_step(runs, partial(mean_length, reward=0)),
        "excess": per_step(runs, partial(mean_length, reward=0, beyond=2 * DEPTHS[:, None] + 3)),
        "long": per_step(grpo_runs, partial(long_share, variant=variant)),  # the same batches
    }
    for name, variant, runs in [("grpo", GRPO, grpo_runs), ("constant", constant, constant_runs)]
}

# %% id="training-picture" tags=["plumbing"]
def draw_band(axes, curves, colour, key=None, style="-", x=None):
    """The mean of the rows, and a band from the lowest to the highest."""
    x = torch.arange(curves.shape[1]) if x is None else x
    axes.fill_between(x, *curves.aminmax(dim=0), color=colour, alpha=0.2, linewidth=0)
    axes.plot(x, curves.mean(dim=0), style, color=colour, label=key and lesson.text(key))
    axes.set_xlabel(lesson.text("step"))


figure, (left, middle, right) = plots.figure(3, width=8.6, height=3.1)
for (name, facts), colour, style in zip(
    measured.items(), [plots.BLUE, plots.ORANGE], ["-", "--"], strict=True
):
    draw_band(left, facts["right"], colour, name, style)
    draw_band(left, facts["wrong"], colour, style=style)
    draw_band(middle, facts["excess"], colour, style=style)
    draw_band(right, facts["long"].nanmean(dim=0, keepdim=True), colour, style=style)
left.text(0.95, 0.9, lesson.text("wrong"), ha="right", transform=left.transAxes)
left.text(0.95, 0.15, lesson.text("right"), ha="right", transform=left.transAxes)
left.set(ylabel=lesson.text("mean_length"), ylim=(0, 36))
middle.axhline(0, color=plots.GREY, linewidth=1)
middle.set_ylabel(lesson.text("excess"))
right.set(ylabel=lesson.text("long_share"), ylim=(0, 1))
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.chain_lengths")

own, fixed = ({k: v[:, 12:].nanmean() for k, v in facts.items()} for facts in measured.values())
lesson.record(own_right=own["right"], own_wrong=own["wrong"], fixed_wrong=fixed["wrong"])
lesson.record(own_excess=own["excess"], fixed_excess=fixed["excess"])
lesson.record(own_long=own["long"], fixed_long=fixed["long"])
lesson.claim("claim.wrong_longer", all(run["wrong"] > run["right"] + 4 for run in (own, fixed)))
lesson.claim("claim.no_excess", abs(own["excess"] - fixed["excess"]) < 2.5)
lesson.claim("claim.long_share", fixed["long"] > own["long"] + 0.05)

# %% [markdown] id="training-reading"
# 선은 시드 세 개의 평균, 띠는 최저와 최고 사이이고, 아래의 수치는 뒤쪽 12스텝의 평균입니다. 왼쪽만 보면 길이 편향 그대로입니다. GRPO의 오답은 처음 몇 스텝 사이에 부쩍 길어져서 {{own_wrong:.0f}}토큰인데 정답은 {{own_right:.0f}}토큰입니다. 그런데 상수로 나눠도 오답은 {{fixed_wrong:.0f}}토큰입니다. 깊은 문제일수록 풀이가 길고 또 자주 틀릴 뿐입니다. 깊이의 영향을 걷어 낸 가운데 그림에서, 오답은 건너뛰는 버릇이 없어질 때까지만 길어지고 0을 조금 넘어서 멈춥니다. 온전한 풀이와의 차이는 GRPO가 {{own_excess:+.1f}}토큰, 상수 쪽이 {{fixed_excess:+.1f}}토큰이고 두 띠는 겹칩니다.
#
# 부품이 작동하지 않은 것은 아닙니다. 오른쪽을 보면 같은 배치에서 긴 응답이 받는 가중치의 몫이 GRPO에서는 {{own_long:.0%}}, 상수로 나누면 {{fixed_long:.0%}}입니다. DAPO의 토큰 단위 손실도 모든 토큰을 같은 수로 나누므로 이 몫은 상수 쪽과 같습니다.
#
# 그런데도 두 방법의 길이가 비슷한 까닭은 앞 절의 정책과 견주어 보면 짐작할 수 있습니다. 그 정책은 자기가 틀릴 것을 알고 길이를 골랐습니다. 이 모델은 `q 24`를 `q 25`로 잘못 써도 정답일 때와 똑같이 다음 단계로 넘어갑니다. 틀릴 때만 길게 쓰려면 막혔다는 것을 알아챌 수 있어야 합니다.

# %% [markdown] id="dapo-loss" tags=["deep-dive"] minutes=11
# ## 상한을 높이면 엔트로피가 덜 줄어듭니다
#
# **DAPO**(Decoupled Clip and Dynamic Sampling Policy Optimization)는 네 부품의 묶음입니다. 토큰 단위 손실은 앞에서 보았고, 둘째가 **상한 높이기**(clip-higher)입니다.
#
# 확률비의 상한 1.2는 토큰마다 뜻이 다릅니다. 확률이 0.9인 토큰은 1까지 올라가도 상한에 닿지 않지만, 확률이 0.01인 토큰은 0.012에서 벌써 막힙니다. 흔한 토큰만 마음껏 자라면 [L01](L01_probability.ipynb)에서 본 엔트로피가 줄고, 모델은 늘 같은 응답만 쓰게 됩니다. DAPO를 제안한 Yu 외(2025)는 그래서 하한은 그대로 두고 상한만 1.28로 높였습니다.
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

# %% [markdown] id="trap-predict"
# 효과를 재기 전에 피해야 할 함정이 있습니다. 배치마다 한 번만 업데이트하는 것은 [L00](L00_map.ipynb)에서도 쓴 올바른 학습 방법입니다. 하지만 그 설정으로 클리핑 방식끼리 비교하면 어떻게 될까요? 상한 높이기와 GSPO로 한 스텝씩 학습하고, 파라미터가 GRPO와 얼마나 달라졌는지 재겠습니다. GRPO가 움직인 거리를 1로 칩니다.

# %% id="trap"
def flat(model):
    return torch.nn.utils.parameters_to_vector(model.parameters()).detach()


higher = replace(GRPO, objective=with_widths(0.2, 0.28, my_clipped_objective))
rivals, apart = {"clip_higher": higher, "gspo": variants["GSPO"]}, {}
for epochs, minibatches in [(1, 1), (2, 4)]:
    one_step = partial(train, seed=SEED, steps=1, epochs=epochs, minibatches=minibatches)
    plain = flat(one_step(GRPO)["model"])
    moved = (plain - flat(load_model("chain-base"))).norm()
    for name, variant in rivals.items():
        run = one_step(variant)
        distance = (flat(run["model"]) - plain).norm() / moved
        apart[epochs * minibatches, name] = run["clipped"], distance

# %% id="trap-table" tags=["plumbing"]
rows = [[n, lesson.text(name), f"{c:.1%}", f"{d:.2f}"] for (n, name), (c, d) in apart.items()]
lesson.table("trap", rows)
once, often = ([apart[updates, name][1] for name in rivals] for updates in (1, 8))
lesson.claim("claim.trap", max(once) < 0.005 and min(often) > 0.02)

# %% [markdown] id="trap-reading"
# 한 번만 업데이트하면 확률비가 모두 1이어서, 어디서 자르든 걸리는 토큰이 없습니다. GSPO마저 같은 모델이 나옵니다. 이때 기하 평균을 토큰 하나의 로그 확률로 미분하면 $1/|y_i|$만 남는데, 이것이 GRPO가 토큰마다 주는 몫과 같기 때문입니다. 이 상태로 "GSPO가 GRPO보다 낫다"는 결과를 얻었다면 같은 알고리즘을 두 번 돌려 비교한 것입니다.
#
# 이제 여러 번 업데이트하면서 엔트로피를 잽니다. 먼저 클리핑의 효과만 떼어 봅시다. 토큰 16개 중 하나를 고르는 정책에 동전을 던져 보상을 줍니다. 어느 토큰도 더 낫지 않으니 보상은 한쪽으로 쏠릴 이유를 주지 않습니다. 운의 영향이 커서 이런 정책 256개를 나란히 학습합니다. 그다음에는 `chain`에서 잽니다. 엔트로피는 $-\log \pi$의 기댓값이니, 뽑을 때 적어 둔 로그 확률을 평균하고 부호를 뒤집으면 됩니다.

# %% id="entropy"
def entropies_over_training(variant, copies=256, draws=32):
    generator, history = random_stream(SEED, "coins"), []
    logits = (-0.3 * torch.arange(16)).repeat(copies, 1).requires_grad_()  # from common to rare
    optimiser = torch.optim.SGD([logits], lr=2.0 * copies)  # the loss averages over the copies
    mask = torch.ones(copies * draws, 1, dtype=torch.bool)
    for _ in range(100):
        old = logits.detach().log_softmax(dim=1)
        history.append(-(old.exp() * old).sum(dim=1))
        chosen = torch.multinomial(old.exp(), draws, replacement=True, generator=generator)
        coins = torch.randint(2, chosen.shape, generator=generator).float()
        advantages = variant.advantages(coins).flatten()
        old_logprobs = old.gather(1, chosen).view(-1, 1)
        for _ in range(6):
            logprobs = logits.log_softmax(dim=1).gather(1, chosen).view(-1, 1)
            optimiser.zero_grad()
            loss_of(variant, logprobs, old_logprobs, advantages, mask).backward()
            optimiser.step()
    return torch.stack(history, dim=1)


def token_entropy(rollout, rewards):
    return -rollout.logprobs[rollout.mask].mean()


coin_entropies = [entropies_over_training(variant) for variant in (GRPO, higher)]
higher_runs = [train(higher, seed) for seed in SEEDS]
chain_entropies = [per_step(runs, token_entropy) for runs in (grpo_runs, higher_runs)]

# %% id="entropy-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=3.1)
looks = [("ceiling_usual", plots.BLUE, "-"), ("ceiling_higher", plots.GREEN, "--")]
for coins, curves, (key, colour, style) in zip(coin_entropies, chain_entropies, looks, strict=True):
    low, high = coins.quantile(torch.tensor([0.25, 0.75]), dim=0)
    left.fill_between(range(100), low, high, color=colour, alpha=0.2, linewidth=0)
    left.plot(coins.mean(dim=0), style, color=colour, label=lesson.text(key))
    draw_band(right, curves, colour, style=style)
left.set(title=lesson.text("coins"), xlabel=lesson.text("step"), ylim=(0, 2.5))
left.set_ylabel(lesson.text("entropy"))
left.legend(loc="lower left")
right.set(title="chain", ylabel=lesson.text("entropy"), ylim=(0, None))
lesson.show(figure, "figure.entropy")

coin_usual, coin_higher = (coins[:, -1].mean() for coins in coin_entropies)
chain_usual, chain_higher = (curves[:, 12:].mean() for curves in chain_entropies)
chain_start = chain_entropies[0][:, 0].mean()
lesson.record(coin_start=coin_entropies[0][0, 0], coin_usual=coin_usual, coin_higher=coin_higher)
lesson.record(chain_start=chain_start, chain_usual=chain_usual, chain_higher=chain_higher)
lesson.claim("claim.coins", coin_higher > coin_usual + 0.2)
lesson.claim("claim.entropy_falls", max(chain_usual, chain_higher) < 0.8 * chain_start)
gap, fall = abs(chain_usual - chain_higher), chain_start - (chain_usual + chain_higher) / 2
lesson.claim("claim.entropy_alike", gap < fall / 2)

# %% [markdown] id="entropy-reading"
# 왼쪽의 선은 정책들의 평균이고, 띠에는 그중 가운데 절반이 들어갑니다. 띠는 넓게 겹치지만, 256개를 평균한 선은 운의 영향을 훨씬 덜 받습니다. 배울 것이 없는데도 엔트로피가 {{coin_start:.2f}}에서 꾸준히 내려가, 상한이 1.2이면 {{coin_usual:.2f}}까지 떨어집니다. 상한이 1.28이면 {{coin_higher:.2f}}입니다. 운 좋은 토큰으로 쏠리는 일은 양쪽에 다 있고 다른 것은 상한뿐이니, 두 선의 차이가 상한의 몫입니다. 처음에는 거의 없던 차이가 스텝마다 조금씩 쌓입니다. Park 외(2025)는 언어 모델에 무작위 보상을 주어 같은 현상을 보였습니다.
#
# 오른쪽의 `chain`에서는 엔트로피가 처음 몇 스텝 만에 {{chain_start:.2f}}에서 뚝 떨어져, 뒤쪽 12스텝의 평균이 상한에 따라 {{chain_usual:.2f}}, {{chain_higher:.2f}}입니다. 떨어진 폭에 비하면 작은 차이이고, 시드 세 개만으로는 둘을 구별할 수 없습니다. 학습이 짧기도 합니다. 왼쪽의 두 선도 24스텝까지는 거의 붙어 있습니다. 또 이 과제는 풀이가 하나뿐이어서, 엔트로피가 줄어드는 것이 꼭 나쁜 일도 아닙니다. 상한 높이기는 살려 둘 풀이가 여러 갈래인 과제를 오래 학습할 때를 위한 부품입니다.

# %% [markdown] id="dapo-batch" tags=["deep-dive"] minutes=8
# ## 동적 샘플링은 배치를 채울 뿐, 뽑는 비용을 아끼지는 못합니다
#
# 보상이 1, 1, 1, 1인 그룹은 어드밴티지가 모두 0이어서 배치에서 자리만 차지합니다. [L12](L12_grpo.ipynb)에서 보았듯이 모델이 잘할수록 이런 동점 그룹이 늘어납니다. DAPO의 셋째 부품인 **동적 샘플링**(dynamic sampling)은 동점 그룹을 버리고, 배치가 찰 때까지 새 문제를 더 뽑습니다. 논문은 모두 정답이거나 모두 오답인 그룹을 버립니다. 여기서는 부분 점수가 있는 과제에도 쓸 수 있게 보상이 모두 같은 그룹을 버립니다.
#
# **연습 문제 3.** 그룹마다 남길 것이면 `True`, 버릴 것이면 `False`를 돌려주세요. 보상이 0.5, 0.5, 0.5, 0.5인 그룹도 동점입니다. 각 행의 최댓값은 `amax(dim=1)`로 구합니다.

# %% id="write-useful-groups" tags=["exercise"]
from rl_core.maths import useful_groups  # exercise

# %% [markdown] id="useful-groups-hint" tags=["hint"]
# 행의 최댓값 `rewards.amax(dim=1)`과 최솟값을 비교하거나, 행의 첫 값과 다른 값이 하나라도 있는지 보세요.

# %% id="check-useful-groups"
my_useful_groups = lesson.check("useful_groups", useful_groups)

# %% [markdown] id="batch-parts-predict"
# `collect`를 감싸기만 하면 됩니다. 배치가 영영 차지 않을 수도 있으니 뽑는 횟수는 3번으로 제한합니다. `joined`는 여러 롤아웃을 하나로 이어 붙입니다. 동점 그룹은 어느 깊이에서 많이 나올까요? 같은 수의 응답을 뽑았을 때 정답률은 어느 쪽이 높을까요?

# %% id="batch-parts"
def collect_dynamically(model, generator, drawn):
    rollouts, kept = [], torch.empty(0, GROUP)
    while len(kept) < len(DEPTHS) and len(rollouts) < 3:
        rollout, rewards = collect(model, generator, drawn)
        useful = my_useful_groups(rewards)
        rollouts.append(rollout[useful.repeat_interleave(GROUP)])
        kept = torch.cat([kept, rewards[useful]])
    return joined(rollouts)[: len(DEPTHS) * GROUP], kept[: len(DEPTHS)]


def step_cost(drawn):
    """Groups sampled, groups learned from, and tokens sampled in all and in vain."""
    tokens = torch.cat([rollout.mask.view(len(DEPTHS), -1).sum(dim=1) for rollout, _ in drawn])
    useful = torch.cat([my_useful_groups(rewards) for _, rewards in drawn])
    used = useful & (useful.cumsum(dim=0) <= len(DEPTHS))
    return [len(used), used.sum(), tokens.sum(), tokens[~used].sum()]


dynamic_runs = [train(GRPO, seed, steps=12, collect=collect_dynamically) for seed in SEEDS]
batch_runs = {"grpo": grpo_runs, "dynamic": dynamic_runs}
costs = {
    name: torch.tensor([[step_cost(drawn) for drawn in run["log"]] for run in runs]).float()
    for name, runs in batch_runs.items()
}

# %% id="batch-parts-picture" tags=["plumbing"]
means = {name: cost[:, :12].mean(dim=(0, 1)) for name, cost in costs.items()}
rows = [
    [lesson.text(name), f"{sampled:.1f}", f"{used:.1f}", f"{wasted / tokens:.0%}"]
    for name, (sampled, used, tokens, wasted) in means.items()
]
lesson.table("waste", rows)

figure, (left, middle, right) = plots.figure(3, width=8.6, height=3.1)
scores = torch.stack([drawn[0][1] for run in grpo_runs for drawn in run["log"]]).mean(dim=2)
all_right, all_wrong = ((scores == score).float().mean(dim=0).numpy() for score in (1, 0))
depths = DEPTHS.tolist()
left.bar(depths, all_right, color=plots.SKY, label=lesson.text("all_right"))
left.bar(depths, all_wrong, bottom=all_right, color=plots.RED, label=lesson.text("all_wrong"))
left.set(xlabel=lesson.text("depth"), ylabel=lesson.text("tied_share"), ylim=(0, 1.25))
left.set(xticks=[1, 4, 8, 12], yticks=[0, 0.5, 1])
left.legend(loc="upper center", ncols=2, columnspacing=0.8, handlelength=1)
accuracy = {n: per_step(runs, lambda _, r: r.mean()) for n, runs in batch_runs.items()}
for name, colour, style in [("grpo", plots.BLUE, "-"), ("dynamic", plots.PURPLE, "--")]:
    sampled = GROUP * costs[name][:, :, 0].mean(dim=0)
    draw_band(middle, accuracy[name], colour, name, style)
    draw_band(right, accuracy[name], colour, style=style, x=sampled.cumsum(dim=0) - sampled)
middle.set(ylabel=lesson.text("batch_accuracy"), ylim=(0, 1))
middle.legend(loc="upper left")
right.set(xlabel=lesson.text("responses_so_far"), ylabel=lesson.text("batch_accuracy"), ylim=(0, 1))
lesson.show(figure, "figure.ties")

usual, dynamic = means.values()
early = {name: curves[:, :12].mean() for name, curves in accuracy.items()}
first_rounds = [[r.mean() for drawn in run["log"] for _, r in drawn][:12] for run in dynamic_runs]
lesson.record(wasted=usual[3] / usual[2], wasted_dynamic=dynamic[3] / dynamic[2])
lesson.record(cost=dynamic[0] / usual[0], early=early["grpo"], early_dynamic=early["dynamic"])
lesson.record(equal_dynamic=torch.tensor(first_rounds).mean())
lesson.claim("claim.ties_at_ends", all_right[0] > 0.4 and all_wrong[-1] > 0.4)
lesson.claim("claim.fills", dynamic[1] > 1.5 * usual[1] and dynamic[0] > 2 * usual[0])
lesson.claim("claim.still_wasted", min(m[3] / m[2] for m in means.values()) > 0.35)
lesson.claim("claim.behind", torch.tensor(first_rounds).mean() < early["grpo"])

# %% [markdown] id="batch-parts-reading"
# 왼쪽은 GRPO의 동점 그룹입니다. 얕은 문제는 모두 맞혀서, 깊은 문제는 모두 틀려서 동점이 됩니다. 표를 보면 뽑은 토큰의 {{wasted:.0%}}가 이렇게 버려집니다. 동적 샘플링은 배치를 대부분 채우지만, 그러려고 그룹을 {{cost:.1f}}배 뽑고 토큰의 {{wasted_dynamic:.0%}}를 버립니다. 동점인지는 뽑아 봐야 알고, 배치가 차서 남는 그룹도 생기기 때문입니다.
#
# 처음 12스텝의 평균 정답률(가운데)은 GRPO가 {{early:.0%}}, 동적 샘플링이 {{early_dynamic:.0%}}입니다. 하지만 가로축을 뽑은 응답의 수로 바꾸면(오른쪽) 동적 샘플링이 처음에는 뒤처집니다. GRPO가 12스텝 동안 뽑는 만큼만 뽑았을 때 동적 샘플링의 평균은 {{equal_dynamic:.0%}}입니다. GRPO가 제자리걸음을 시작한 뒤에야 따라잡습니다. 동적 샘플링은 뽑는 비용을 더 치르는 대신 업데이트마다 쓸모 있는 그룹의 수를 일정하게 유지합니다. 낭비 자체를 줄이려면 결과가 갈릴 문제를 미리 골라야 하고, 그것이 [L17](L17_reasoning.ipynb)의 커리큘럼입니다.
#
# DAPO의 마지막 부품인 **완만한 길이 페널티**(soft overlong punishment)는 길이 제한에 가까워진 응답의 보상을 0에서 -1까지 서서히 깎아서, 잘리기 전에 미리 경고합니다. 여기서는 제한에 닿는 응답이 드물어서 실험하지 않습니다.

# %% [markdown] id="gspo" tags=["deep-dive"] minutes=7
# ## GSPO는 응답 하나에 확률비 하나를 씁니다
#
# 보상은 응답 전체에 주는데 왜 클리핑은 토큰마다 할까요? **GSPO**(Group Sequence Policy Optimization)는 단위를 응답으로 맞춥니다. 응답의 확률은 토큰 확률의 곱이니 응답의 확률비도 토큰 확률비의 곱입니다. 하지만 토큰마다 0.99배만 되어도 1,000토큰이면 곱이 0.00004입니다. 그래서 GSPO는 기하 평균을 씁니다. 확률비가 1과 4인 두 토큰의 기하 평균은 2입니다.
#
# $$
# \rho_i = \exp\Bigl(\frac{1}{|y_i|} \sum_{t=1}^{|y_i|} \log \rho_{i,t}\Bigr)
# $$
#
# **연습 문제 4.** $\rho_i$를 작성하세요. $\log \rho_{i,t}$는 두 로그 확률의 차이이고, `masked_mean(values, mask)`는 응답마다 평균을 하나씩 돌려줍니다. 토큰별 확률비의 자리에 그대로 끼울 수 있도록 `[responses, 1]` 모양으로 돌려주세요.
#
# 그다음에는 앞의 GRPO 학습에서 마지막 배치를 가져와, 그 스텝의 업데이트가 끝난 뒤의 확률비를 구합니다. 곱과 기하 평균은 각각 얼마나 자주 0.8에서 1.2의 범위를 벗어날까요?

# %% id="write-sequence-ratio" tags=["exercise"]
from rl_core.maths import sequence_ratio  # exercise

# %% [markdown] id="sequence-ratio-hint" tags=["hint"]
# 빼기, 평균, `exp` 순서입니다. `exp`를 먼저 하면 산술 평균이 됩니다. 끝에 `[:, None]`으로 축을 하나 더하세요.

# %% id="check-sequence-ratio"
my_sequence_ratio = lesson.check("sequence_ratio", sequence_ratio)

# %% id="gspo-run"
def response_ratios(run):
    rollout, _ = run["log"][-1][0]
    logprobs, mask = token_logprobs(run["model"], rollout).detach(), rollout.mask
    product = maths.masked_sum(logprobs - rollout.logprobs, mask).exp()
    geometric = my_sequence_ratio(logprobs, rollout.logprobs, mask).flatten()
    return torch.stack([mask.sum(dim=1), product, geometric])


sizes, products, geometric_means = torch.cat([response_ratios(run) for run in grpo_runs], dim=1)

# %% id="gspo-picture" tags=["plumbing"]
grpo_range, gspo_range = (0.8, 1.2), (0.99, 1.013)
views = [
    ("product", products, "GRPO", grpo_range, [0.1, 0.3, *grpo_range, 3, 10]),
    ("geometric_mean", geometric_means, "GRPO", grpo_range, [0.1, 0.3, *grpo_range, 3, 10]),
    ("magnified", geometric_means, "GSPO", gspo_range, [0.9, 0.95, *gspo_range, 1.05, 1.1]),
]
figure, panels = plots.figure(3, height=3.6)
shares_out = []
for axes, (name, ratios, method, (low, high), ticks) in zip(panels, views, strict=True):
    out, heights = (ratios < low) | (ratios > high), ratios.clamp(ticks[0], ticks[-1])
    shares_out.append(out.float().mean())
    axes.axhspan(low, high, color=plots.GREY, alpha=0.3, linewidth=0)
    axes.plot(sizes[~out], heights[~out], "o", color=plots.BLUE, alpha=0.5, markersize=3)
    axes.plot(sizes[out], heights[out], "x", color=plots.RED, alpha=0.6, markersize=4)
    outside = lesson.text("outside", method=method, share=shares_out[-1])
    axes.set_title(f"{lesson.text(name)}\n{outside}", fontsize=10)
    axes.set(xlabel=lesson.text("response_length"), yscale="log")
    axes.set_yticks(ticks, labels=[f"{tick:g}" for tick in ticks])
    axes.minorticks_off()
panels[1].set_ylim(panels[0].get_ylim())
panels[0].set_ylabel(lesson.text("ratio"))
lesson.show(figure, "figure.ratios")

product_out, mean_out, gspo_out = shares_out
lesson.record(product_out=product_out, mean_out=mean_out, gspo_out=gspo_out)
lesson.claim("claim.narrower", product_out > 0.1 and mean_out < product_out / 2)
lesson.claim("claim.gspo_range", gspo_out > 2 * mean_out)

# %% [markdown] id="gspo-reading"
# 표시 하나가 응답 하나입니다. 회색 띠가 클리핑 범위이고, 띠를 벗어난 응답은 ×로 그렸습니다. 세로축의 범위를 넘는 값은 위아래 끝에 모았습니다. 왼쪽의 곱은 넓게 퍼져서 {{product_out:.0%}}가 GRPO의 띠를 벗어나지만, 가운데의 기하 평균은 {{mean_out:.0%}}만 벗어나고 가장 긴 응답들도 1 가까이에 있습니다. 수천 토큰을 평균하면 더 좁게 모일 테니, GSPO에 폭 0.2를 그대로 쓰면 클리핑을 거의 끈 셈이 됩니다.
#
# 그래서 GSPO는 범위를 훨씬 좁게 잡습니다. 오른쪽은 가운데 그림에서 높이 1 근처를 확대하고 첫 절의 0.99에서 1.013을 띠로 그린 것입니다. 이 띠는 응답의 {{gspo_out:.0%}}가 벗어납니다. 이 범위는 이 강좌의 짧은 응답에 맞춰 고른 값이고, GSPO를 제안한 Zheng 외(2025)는 폭으로 0.0003과 0.0004를 썼습니다.

# %% [markdown] id="after"
# ### CISPO는 토큰을 버리는 대신 확률비를 제한합니다
#
# 히트맵에서 확률비가 1.5인 `<think>`는 네 변형 모두에서 가중치가 0이었습니다. MiniMax(2025)는 "Wait"처럼 풀이를 되짚게 만드는 드문 토큰이 바로 이렇게 첫 업데이트 뒤에 잘려 나간다는 것을 발견했습니다. 그래서 나온 **CISPO**(Clipped Importance Sampling-weight Policy Optimization)는 토큰을 버리지 않고, 곱하는 확률비에만 상한 $C$를 둡니다. $\mathrm{sg}$는 그래디언트를 끊는 `detach()`이므로, 그래디언트는 뒤에 곱한 로그 확률로만 흐릅니다.
#
# $$
# J_{i,t} = \mathrm{sg}\bigl(\min(\rho_{i,t}, C)\bigr) A_i \log \pi_\theta(y_{i,t} \mid x, y_{i,\lt t})
# $$
#
# $C = 1.28$이면 그 `<think>`는 0이 아니라 이웃의 1.28배를 받습니다. 그 대신 이미 많이 움직인 토큰을 멈춰 세우는 장치가 사라집니다.

# %% [markdown] id="sampler" tags=["deep-dive"] minutes=5
# ## 샘플러가 어긋나면 확률비의 분모부터 다시 계산합니다
#
# 큰 시스템은 속도를 위해 응답 뽑기를 별도의 프로그램인 **샘플러**(sampler)에 맡기는데, 파라미터가 같아도 계산 방식과 정밀도가 달라서 확률이 어긋납니다. 이를 다루는 네 방법을 견주어 보겠습니다. 괄호 안이 각 방법의 이름입니다. 뽑을 때 적어 둔 확률을 확률비의 분모로 쓰면(`none`) 업데이트하기도 전에 확률비가 1이 아닙니다.
#
# 흔히 쓰는 보정(`per_token`)은 두 단계입니다. 먼저 분모를 업데이트 전의 학습용 모델 $\pi_{\mathrm{old}}$로 다시 계산합니다(여기까지만 하면 `recomputed`). 그리고 샘플러가 학습용 모델보다 두 배 자주 뽑는 토큰은 절반만 쳐 줍니다. 이것이 **중요도 샘플링**(importance sampling)입니다. 토큰의 가중치에 다음 배율을 곱하되, 토큰 하나가 배치를 좌우하지 않도록 2에서 자릅니다.
#
# $$
# v_{i,t} = \min\Bigl(\frac{\pi_{\mathrm{old}}(y_{i,t} \mid x, y_{i,\lt t})}{\pi_{\mathrm{sampler}}(y_{i,t} \mid x, y_{i,\lt t})},\ 2\Bigr)
# $$
#
# 이론대로라면 응답 전체의 확률비, 곧 토큰 확률비의 곱을 배율로 써야 합니다(`weighted`). 차이가 눈에 보이도록 카운트다운 모델의 파라미터를 3비트(많아야 여덟 가지 값)로 반올림한 아주 나쁜 샘플러를 만들고, 두 배율을 구해 봅시다. 네 방법으로 30스텝씩 학습해 둔 기록도 옆에 그립니다. 어느 배율이 더 쓸 만할까요?

# %% id="sampler-run"
policy = load_model("countdown-base")
puzzles = [problem.prompt for problem in countdown.problems("train")[:256]]
rounded = sample(quantised(policy, bits=3), puzzles, generator=random_stream(SEED, "mismatch"))
gaps = token_logprobs(policy, rounded).detach() - rounded.logprobs  # log(old / sampler)
token_factors = gaps[rounded.mask].exp().clamp(max=2)
response_factors = maths.masked_sum(gaps, rounded.mask).exp().clamp(max=2)

# %% id="sampler-picture" tags=["plumbing"]
corrections = ["none", "recomputed", "per_token", "weighted"]
finals = {name: recorded_scores(f"3bit-{name}".replace("_", "-")) for name in corrections}

figure, (left, right) = plots.figure(2, height=3)
factors = [token_factors.tolist(), response_factors.tolist()]
shares = [[1 / len(values)] * len(values) for values in factors]
labels = [lesson.text("token_factors"), lesson.text("response_factors")]
colours = [plots.BLUE, plots.ORANGE]
left.hist(factors, bins=10, range=(0, 2), weights=shares, color=colours, label=labels)
left.set(xlabel=lesson.text("factor"), ylabel=lesson.text("share"))
left.legend()
for row, seeds in enumerate(finals.values()):
    right.plot(seeds, [row] * len(seeds), "o", color=plots.GREY, alpha=0.7, markersize=7)
right.set_yticks(range(len(finals)), labels=finals)
right.set(xlabel=lesson.text("held_out_accuracy"), xlim=(-0.05, 1), ylim=(3.5, -0.5))
lesson.show(figure, "figure.factors")

outside = ((token_factors - 1).abs() > 0.2).float().mean()
none, recomputed, per_token, weighted = torch.tensor([*finals.values()]).mean(dim=1)
lesson.record(none=none, recomputed=recomputed, per_token=per_token, weighted=weighted)
lesson.record(outside=outside)
lesson.record(vanished=(response_factors < 0.2).float().mean())
lesson.claim("claim.factors", response_factors.median() < 0.2 and token_factors.median() > 0.5)
worst_first = ["none", "weighted", "per_token", "recomputed"]
ranked = [score for name in worst_first for score in sorted(finals[name])]
lesson.claim("claim.per_token", ranked == sorted(ranked))

# %% [markdown] id="sampler-reading"
# 왼쪽에서 토큰별 배율은 {{outside:.0%}}가 0.8에서 1.2의 범위 밖에 있습니다. `none`에서는 이 값이 그대로 첫 확률비가 되므로 클리핑이 학습의 움직임이 아니라 샘플러의 오차에 반응하고, 기록의 평균 정답률은 {{none:.0%}}까지 떨어집니다. 토큰마다 보정하면 {{per_token:.0%}}에 이릅니다.
#
# 응답 전체의 배율로는 {{weighted:.0%}}에 그칩니다. 토큰 하나만 0에 가까워도 곱 전체가 작아져서, 응답의 {{vanished:.0%}}는 배율이 0.2도 안 되기 때문입니다. 토큰별 배율은 앞의 토큰들이 어긋난 것을 무시하는 대신 이 곱을 피합니다.
#
# 사실 여기서는 분모만 다시 계산한 `recomputed`가 가장 높아서 {{recomputed:.0%}}입니다. 이렇게 심하게 어긋난 샘플러에서는 토큰별 배율에도 0에 가까운 것이 많아서, 그런 토큰에서 배우지 못한 탓으로 보입니다. 학습을 살린 것은 보정의 첫 단계였고, 배율의 이득은 이 실험에서 보이지 않습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 부품마다 겨냥한 부작용이 있습니다
#
# 카운트다운에서 네 변형을 시드 다섯 개씩 돌린 기록은 정답률이 모두 {{low:.0%}}에서 {{high:.0%}} 사이입니다. DAPO가 GRPO보다 조금 높지만, 동점 그룹을 버리고 새로 뽑느라 응답도 더 많이 썼습니다. 정답률만으로는 부품이 무엇을 했는지 알 수 없으니, 새 변형을 만나면 토큰의 가중치를 구하고 그것이 겨냥한 양을 직접 재세요. 심화 절의 실험을 정리하면 다음과 같습니다.
#
# | 부품 | 겨냥한 부작용 | 나타나기 쉬운 조건 |
# |---|---|---|
# | 상수나 전체 토큰 수로 나누기 | 오답이 길어짐 | 정책이 자기가 틀릴 것을 알 때 |
# | 상한 높이기 | 엔트로피가 줄어듦 | 고를 만한 토큰이 여럿이고, 배치를 여러 번 쓰며 오래 학습할 때 |
# | 동점 그룹을 버리고 새로 뽑기 | 배치에 배울 것이 적음 | 너무 쉽거나 너무 어려운 문제가 많을 때. 뽑는 비용은 늘어납니다 |
# | 기하 평균 | 응답의 확률비가 길이에 따라 퍼짐 | 응답이 길 때 |
#
# 앞의 두 부작용은 그 조건에 맞춰 만든 작은 정책에서는 뚜렷했지만, 이 강좌의 언어 모델에서는 부품을 바꿔도 시드에 따른 차이를 넘는 효과가 보이지 않았습니다.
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
# 노트북 밖에서는 `rl-core train countdown-dapo`로 학습합니다. `countdown-drgrpo`, `countdown-gspo`, `countdown-cispo`도 있고, `--set dynamic_sampling=false`처럼 부품을 하나씩 끌 수 있습니다. 같은 비용으로 공정하게 비교하는 법은 [L16](L16_evaluation.ipynb)에서 배웁니다.
#
# ### 참고 자료
#
# - Liu 외(2025), [Understanding R1-Zero-Like Training](https://arxiv.org/abs/2503.20783). Dr. GRPO의 논문으로, 두 가지 편향은 3.1절에 있습니다.
# - Yu 외(2025), [DAPO](https://arxiv.org/abs/2503.14476). 네 부품은 3절에, 차례로 더한 결과는 표 1에 있습니다.
# - Park 외(2025), [Clip-Low Increases Entropy and Clip-High Decreases Entropy](https://arxiv.org/abs/2509.26114). 무작위 보상으로 클리핑의 효과만 떼어 봅니다.
# - Zheng 외(2025), [Group Sequence Policy Optimization](https://arxiv.org/abs/2507.18071). GSPO의 논문입니다.
# - MiniMax(2025), [MiniMax-M1](https://arxiv.org/abs/2506.13585). CISPO는 3.1절에 있습니다.
# - Hugging Face, [TRL의 논문 색인](https://github.com/huggingface/trl/blob/main/docs/source/paper_index.md). 변형마다의 설정과, 샘플러 보정(Truncated Importance Sampling)의 식이 있습니다.
