# %% [markdown] id="title" needs=["L08", "L12"]
# # L16 · 평가: 정말 나아졌는지 가려내기
#
# 새 방법으로 한 번 학습했더니 230점, 기존 방법으로 한 번 학습했더니 130점이 나왔습니다. 새 방법이 더 좋다고 말해도 될까요? 지금까지는 모델을 좋아지게 하는 법을 배웠습니다. 본 과정의 마지막인 이 강의에서는 좋아졌다는 말을 언제 믿어도 되는지 배웁니다. 가장 속기 쉬운 사람은 좋은 결과를 바라면서 실험을 돌린 자기 자신입니다.
#
# - 부트스트랩 구간, 판정 규칙, 편향 없는 pass@k를 직접 작성합니다.
# - 같은 알고리즘이 자기 자신을 '이기는' 모습을 본 뒤, GRPO와 PPO를 시드마다 짝지어 비교합니다.
# - 언어 모델의 점수에 오차 막대를 붙이고, 평가 문제가 학습에 섞이면 점수가 얼마나 부푸는지 잽니다.
# - 심화 절의 마무리 프로젝트에서는 과제와 보상, 손실을 직접 작성해 라이브러리의 학습기로 학습시키고, 그 결과를 판정합니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 2분쯤 걸리고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
import torch

from rl_core import maths, plots, runs
from rl_core.lesson import Lesson
from rl_core.lm import Rollout, load_model, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import countdown

lesson = Lesson("L16", LANG, SEED)
lesson.show_map()

# %% [markdown] id="luck" tags=["core"] minutes=8
# ## 시드 하나씩만 비교하면 같은 PPO끼리도 승패가 갈립니다
#
# 학습에는 난수가 많이 쓰입니다. 처음 가중치도, 행동도 난수로 뽑습니다. 이 난수를 모두 정하는 수가 **시드**(seed)입니다. 언어 모델보다 훨씬 빨리 학습되는 [L08](L08_ppo.ipynb)의 CartPole에서 시드만 바꿔 봅시다. 리턴은 막대를 쓰러뜨리지 않고 버틴 시간이고, 만점은 500입니다. 평가 에피소드 30개의 평균 리턴을 점수로 삼습니다.
#
# `load_recipe`는 이름 붙은 설정 묶음인 **레시피**(recipe)를 읽고, `make_trainer`는 그 설정대로 학습기를 만듭니다. `step()` 한 번에 환경에서 2,048번 행동하고 정책을 업데이트합니다. 똑같은 PPO를 시드 8개로 짧게 학습시키면, 가장 좋은 시드와 가장 나쁜 시드는 얼마나 차이가 날까요?

# %% id="seeds"
SEEDS = range(1000 + 8 * SEED, 1008 + 8 * SEED)


def final_returns(recipe, **settings):
    scores = []
    for index in lesson.progress(len(SEEDS)):
        config = runs.load_recipe(recipe, seed=SEEDS[index], steps=4, eval_episodes=30, **settings)
        trainer = runs.make_trainer(config)
        for _ in range(config.steps):
            trainer.step()
        scores.append(trainer.evaluate()["return"])
    return torch.tensor(scores)


ppo = final_returns("cartpole-ppo", learning_rate=0.01)

# %% id="luck-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=2.8, width_ratios=[2, 3], sharey=True)
names = [lesson.text("old_method"), lesson.text("new_method")]
left.bar_label(left.bar(names, [ppo.min(), ppo.max()], color=[plots.GREY, plots.BLUE]), fmt="%.0f")
left.set(title=lesson.text("as_reported"), ylabel=lesson.text("return"), ylim=(0, 1.2 * ppo.max()))
right.plot(SEEDS, ppo, "o", color=plots.BLUE)
right.set(title=lesson.text("as_run"), xlabel=lesson.text("seed"), xticks=SEEDS)
lesson.show(figure, "figure.luck")

lesson.record(worst=ppo.min(), best=ppo.max(), gain=ppo.max().round() / ppo.min().round() - 1)
lesson.claim("claim.luck", ppo.max() > 1.2 * ppo.min())

# %% [markdown] id="luck-reading"
# 왼쪽 그림만 보면 '새 방법'이 리턴을 {{gain:.0%}}나 올렸습니다. 하지만 두 막대는 같은 코드, 같은 설정이고, 오른쪽 그림에서 최저({{worst:.0f}}점)와 최고({{best:.0f}}점)를 골랐을 뿐입니다. 속일 마음이 없어도 이 함정에 빠집니다. 기존 방법은 한 번만 돌리고, 내 방법은 잘 나올 때까지 다시 돌리면 그렇게 됩니다.
#
# 그러니 돌린 시드는 모두 보고하고, 미리 정한 규칙으로 요약해야 합니다. 그런데 평균은 시드 하나에 쉽게 끌려갑니다. 점수가 10, 20, 30, 100이면 평균은 40으로, 넷 중 셋보다 높습니다. **사분위 평균**(interquartile mean, IQM)은 점수를 크기순으로 넷으로 나눠 맨 아래와 맨 위 토막을 버리고 남은 것의 평균이고, 이 예에서는 25입니다. 아래 함수는 마지막 차원을 따라 계산하므로, 행렬을 주면 행마다 값을 하나씩 돌려줍니다.

# %% id="iqm"
from rl_core.maths import interquartile_mean  # excerpt


print(interquartile_mean(torch.tensor([10.0, 20.0, 30.0, 100.0])))

# %% [markdown] id="bootstrap"
# 다른 시드 8개를 썼다면 IQM도 달랐을 것입니다. 얼마나 달랐을지 알려면 실험을 수천 번 되풀이해야 하지만, **부트스트랩**(bootstrap)은 가진 점수로 그 흉내를 냅니다. 점수 8개에서 중복을 허용해 8개를 다시 뽑고 IQM을 구하는 일을 되풀이합니다. 그렇게 얻은 값을 크기순으로 늘어놓고 양 끝의 2.5%씩을 잘라 낸 범위가 95% **신뢰구간**(confidence interval)입니다. 시드를 끝없이 돌렸을 때의 IQM이 있을 만한 범위라고 읽으면 됩니다. 이름은 같아도 [L05](L05_td_learning.ipynb)의 부트스트래핑과는 다른 방법입니다.
#
# **연습 문제 1.** 구간의 두 끝을 텐서 하나로 돌려주세요. 인자 `picks`의 각 행은 다시 뽑은 인덱스 8개이므로, `values[picks]`는 행마다 다시 뽑은 점수를 담은 행렬입니다. `x.quantile(q)`는 `x`에서 아래쪽 비율이 `q`가 되는 값이고, `torch.stack([a, b])`는 두 값을 묶습니다. `q`는 가운데에 남길 비율인 `level`에서 구하세요.

# %% id="write-bootstrap" tags=["exercise"]
from rl_core.maths import bootstrap_interval  # exercise

# %% [markdown] id="bootstrap-hint" tags=["hint"]
# `interquartile_mean(values[picks])`로 행마다 IQM을 구하세요. 한쪽 끝에서 잘라 낼 비율은 `(1 - level) / 2`입니다.

# %% id="check-bootstrap"
my_interval = lesson.check("bootstrap_interval", bootstrap_interval)

# %% id="bootstrap-run"
def draw_picks(seeds, resamples=2000):
    return torch.randint(seeds, (resamples, seeds), generator=random_stream(SEED, "bootstrap"))


low, high = my_interval(ppo, draw_picks(8)).tolist()

# %% id="bootstrap-picture" tags=["plumbing"]
figure, axes = plots.figure(height=2.8)
axes.axvspan(low, high, color=plots.SKY, alpha=0.3, label=lesson.text("interval"))
axes.hist(interquartile_mean(ppo[draw_picks(8)]), bins=30, color=plots.BLUE)
axes.plot(ppo, torch.zeros(8), "^", color=plots.RED, clip_on=False, label=lesson.text("each_seed"))
axes.set(xlabel=lesson.text("resampled_iqm"), ylabel=lesson.text("count"))
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.bootstrap")
lesson.record(iqm=interquartile_mean(ppo), low=low, high=high)

# %% [markdown] id="bootstrap-reading"
# 막대는 다시 뽑아서 얻은 IQM 2,000개의 분포이고, 색칠한 부분이 구간입니다. 이 PPO의 성적은 "IQM {{iqm:.0f}}점, 95% 구간은 {{low:.0f}}점에서 {{high:.0f}}점"이라고 적습니다. 구간이 말하는 것은 IQM이 얼마나 불확실한가입니다. 삼각형으로 표시한 시드 하나하나는 구간 밖에도 놓일 수 있습니다.

# %% [markdown] id="verdict" tags=["core"] minutes=5
# ## 시드마다 짝지어 비교하면 CartPole에서는 PPO가 앞섭니다
#
# [L12](L12_grpo.ipynb)의 GRPO는 CartPole에도 쓸 수 있습니다. 같은 상태에서 출발한 에피소드 4개가 한 그룹이고, 그룹 안에서 표준화한 리턴이 그 에피소드의 모든 행동에 주는 어드밴티지입니다. 이것을 PPO와 비교하면서 처음 가중치, 평가할 시작 상태, 그리고 **예산**(budget), 곧 환경에서 행동하는 횟수를 똑같이 맞춥니다.
#
# 출발점이 같으니 시드마다 두 점수의 차이를 구합니다. 두 방법이 실은 똑같다면 차이의 부호는 동전 던지기와 같아서, 시드 $n$개에서 어느 한쪽이 전부 이길 확률은 $2/2^n$입니다. 이처럼 두 방법이 같은데도 지금만큼, 또는 그보다 더 치우친 결과가 나올 확률이 **p값**(p-value)입니다. 승패가 섞인 경우의 p값은 `wilcoxon_p`가 구해 주고, 그 계산은 심화 절에서 따라가 봅니다.
#
# 흔히 p값이 0.05 이하일 때 우연이 아니라고 봅니다. 시드가 5개이면 전부 이겨도 p값이 0.0625이므로 적어도 6개가 필요합니다. 차이의 크기는 부트스트랩 구간으로 봅니다. 시드가 적으면 구간이 너무 좁게 나오므로 판정에는 둘을 함께 씁니다.
#
# **연습 문제 2.** 차이의 신뢰구간(`low`, `high`)과 p값으로 판정하세요. p값이 기준 `alpha` 이하이고 구간 전체가 0보다 크면 `"better"`(낫다), p값이 기준 이하이고 구간 전체가 0보다 작으면 `"worse"`(못하다)입니다. 나머지는 모두 `"inconclusive"`(판정 보류)입니다.

# %% id="write-verdict" tags=["exercise"]
from rl_core.maths import verdict  # exercise

# %% [markdown] id="verdict-hint" tags=["hint"]
# 구간 전체가 0보다 큰지는 `low`만, 0보다 작은지는 `high`만 보면 됩니다. 끝이 0에 닿은 구간은 0을 포함합니다.

# %% id="check-verdict"
my_verdict = lesson.check("verdict", verdict)

# %% [markdown] id="compare-intro"
# GRPO도 같은 시드 8개에서 8,192번씩 행동하게 합니다. `compare`는 방금 작성한 두 함수로 시드별 차이를 판정합니다.

# %% id="compare"
def compare(scores, baseline, resamples=2000):
    differences = scores - baseline
    low, high = my_interval(differences, draw_picks(len(scores), resamples)).tolist()
    p = maths.wilcoxon_p(differences)
    gap = interquartile_mean(differences).item()
    return {"gap": gap, "low": low, "high": high, "p": p, "verdict": my_verdict(p, low, high)}


grpo = final_returns("cartpole-grpo")
live = compare(grpo, ppo)

# %% id="compare-picture" tags=["plumbing"]
def show_verdicts(results, digits):
    rows = []
    for name, result in results.items():
        gap, low, high = (f"{result[key]:.{digits}f}" for key in ("gap", "low", "high"))
        p, outcome = f"{result['p']:.3f}", lesson.text(result["verdict"])
        rows.append([lesson.text(name), gap, f"[{low}, {high}]", p, outcome])
    lesson.table("verdicts", rows)


def draw_pairs(axes, pair, title):
    axes.plot(["GRPO", "PPO"], torch.stack(pair), "o-", color=plots.BLUE, alpha=0.6, linewidth=1)
    axes.set(title=lesson.text(title), ylabel=lesson.text("return"), xlim=(-0.3, 1.3))


figure, axes = plots.figure(width=4.4, height=2.8)
draw_pairs(axes, (grpo, ppo), "live")
axes.set_ylim(bottom=0)
lesson.show(figure, "figure.pairs")
show_verdicts({"live": live}, digits=0)
lesson.claim("claim.ppo_ahead", live["verdict"] == "worse")

# %% [markdown] id="compare-reading"
# 선 하나가 시드 하나이고, 오른쪽으로 올라가는 선은 PPO가 이긴 시드입니다. GRPO에서 PPO를 뺀 차이의 판정은 '못하다'입니다. 판정이 말해 주는 것은 시드의 운만으로는 이런 차이가 나기 어렵다는 데까지입니다. 비교가 공정했는지는 따로 따져야 합니다. 학습률과 에포크 수는 양쪽 다 튜닝했습니다. 여러 값을 시험해 가장 좋은 것을 골랐다는 뜻입니다. 하지만 나머지 설정은 PPO 쪽만 미리 다듬어 두었으므로 이 비교는 PPO에 유리합니다. 튜닝이 차이를 얼마나 바꾸는지는 심화 절에서 잽니다.

# %% [markdown] id="problems" tags=["core"] minutes=7
# ## 오차 막대는 문제의 운을 재지만 오염은 잡지 못합니다
#
# 언어 모델은 학습이 비싸서, 학습을 마친 모델 둘을 **벤치마크**(benchmark), 곧 정해 둔 평가 문제 묶음으로 견주는 일이 많습니다. 이때도 운이 끼어듭니다. 벤치마크에 다른 문제가 뽑혔다면 점수도 달랐을 테니까요. 그래서 이번에는 시드가 아니라 문제를 다시 뽑아 구간을 구합니다. 이 구간을 그림에 선으로 그은 것이 오차 막대입니다.
#
# 카운트다운의 베이스 모델에 문제 250개의 풀이를 [L02](L02_language_model.ipynb)의 SFT로 가르쳐 모델 A와 B를 만듭니다. B에는 함정을 심습니다. 학습 문제의 절반을 벤치마크의 문제로 바꿔 넣습니다. 평가할 문제가 학습 데이터에 섞여 드는 이런 일을 **오염**(contamination)이라고 합니다. 인터넷에서 모은 글에 벤치마크의 풀이가 들어 있으면 아무도 모르는 사이에 일어납니다.

# %% id="two-models"
unseen, textbook = countdown.problems("test"), countdown.problems("train")[:250]
benchmark, fresh = unseen[:250], unseen[250:]


def fine_tuned(examples, steps=100):
    model, solve = load_model("countdown-base"), countdown.Countdown().solution
    texts = Rollout.from_text(model.tokenizer, [(each.prompt, solve(each)) for each in examples])
    optimiser, generator = torch.optim.Adam(model.parameters()), random_stream(SEED, "sft")
    for step in lesson.progress(steps):
        batch = texts[torch.randint(len(texts), (32,), generator=generator)]
        optimiser.param_groups[0]["lr"] = 5e-4 * (1 - step / steps)
        optimiser.zero_grad()
        maths.sft_loss(token_logprobs(model, batch), batch.mask).backward()
        optimiser.step()
    return model


def scores_on(model, asked):
    """For each problem, the share of 4 responses that are right."""
    return countdown.attempts(model, asked, 4, seed=SEED).float().mean(dim=1)


model_a = fine_tuned(textbook)
model_b = fine_tuned(benchmark[::2] + textbook[125:])  # every other benchmark problem leaks in
score_a, score_b = scores_on(model_a, benchmark), scores_on(model_b, benchmark)

# %% [markdown] id="paired-intro"
# 문제 하나의 점수는 응답 네 개 가운데 맞은 비율이고, 벤치마크 점수는 그 평균입니다. 어려운 문제도 시험의 일부이니 IQM처럼 양 끝을 버리지 않습니다. 그래서 문제를 다시 뽑을 때마다 평균을 구하고, 그 값을 한 행에 하나씩 `my_interval`에 넘깁니다. 값 하나의 IQM은 그 값이므로 함수는 양 끝을 자르는 일만 합니다.
#
# 두 모델의 문제를 따로따로 다시 뽑을 수도 있고, 문제마다 차이를 먼저 구해 짝지어(paired) 뽑을 수도 있습니다. 세 문제의 점수가 A는 0, 0.5, 0.75이고 B는 0.25, 0.75, 1이라면, 점수는 제각각이어도 차이는 늘 0.25입니다. 어느 쪽의 구간이 좁을까요? 그리고 구간을 보면 B가 수상하다는 것을 알 수 있을까요?

# %% id="paired"
def resampled_means(scores, purpose="problems"):
    picks = torch.randint(len(scores), (2000, len(scores)), generator=random_stream(SEED, purpose))
    return scores[picks].mean(dim=1)


def middle(means):
    return my_interval(means, torch.arange(len(means))[:, None]).tolist()


def paired(a, b):
    return (b - a).mean().item(), *middle(resampled_means(b - a))


def unpaired(a, b):
    return (b - a).mean().item(), *middle(resampled_means(b, "b") - resampled_means(a, "a"))


by_size = {n: [way(score_a[:n], score_b[:n]) for way in (unpaired, paired)] for n in (25, 100, 250)}
by_source = {
    "whole_benchmark": paired(score_a, score_b),
    "leaked_half": paired(score_a[::2], score_b[::2]),
    "clean_half": paired(score_a[1::2], score_b[1::2]),
    "fresh": paired(scores_on(model_a, fresh), scores_on(model_b, fresh)),
}

# %% id="problems-picture" tags=["plumbing"]
def draw_interval(axes, place, estimate, marker, colour, label=None):
    centre, start, stop = (100 * value for value in estimate)
    axes.plot([place, place], [start, stop], color=colour)
    axes.plot(place, centre, marker, color=colour, markersize=7, label=label)


figure, (left, right) = plots.figure(2, height=3.4, sharey=True, width_ratios=[2, 3])
for place, (apart, together) in enumerate(by_size.values()):
    labels = [None, None] if place else [lesson.text("unpaired"), lesson.text("paired")]
    draw_interval(left, place - 0.12, apart, "s", plots.ORANGE, labels[0])
    draw_interval(left, place + 0.12, together, "o", plots.BLUE, labels[1])
for place, estimate in enumerate(by_source.values()):
    draw_interval(right, place, estimate, "o", plots.BLUE)
left.set_xticks(range(len(by_size)), [str(n) for n in by_size])
left.set(xlabel=lesson.text("problems_used"), ylabel=lesson.text("b_minus_a"), xlim=(-0.5, 2.5))
right.set_xticks(range(len(by_source)), [lesson.text(source) for source in by_source])
right.set(xlabel=lesson.text("scored_on"), xlim=(-0.5, 3.5))
for axes in (left, right):
    axes.axhline(0, color="black", linewidth=1)
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.problems")

widths = {n: [100 * (stop - start) for _, start, stop in ways] for n, ways in by_size.items()}
lead = {source: 100 * estimate[0] for source, estimate in by_source.items()}
_, lead_low, lead_high = by_source["whole_benchmark"]
lesson.record(score_a=score_a.mean(), score_b=score_b.mean(), few_width=widths[25][1])
lesson.record(unpaired_width=widths[250][0], paired_width=widths[250][1])
lesson.record(lead_low=100 * lead_low, lead_high=100 * lead_high)
lesson.record(leaked_lead=lead["leaked_half"], clean_lead=lead["clean_half"], fresh_lead=lead["fresh"])
lesson.claim("claim.paired", widths[250][1] < 0.9 * widths[250][0] and widths[25][1] > 2 * widths[250][1])
lesson.claim("claim.looks_better", lead_low > 0)
lesson.claim("claim.contaminated", lead["leaked_half"] > 15 and max(lead["clean_half"], lead["fresh"]) < 8)

# %% [markdown] id="problems-reading"
# 왼쪽부터 보세요. 문제 25개로는 짝지은 구간의 폭이 {{few_width:.0f}}%포인트나 됩니다. 문제를 10배로 늘려야 폭이 삼분의 일쯤으로 줄어듭니다. 250개일 때의 폭은 따로 뽑으면 {{unpaired_width:.0f}}%포인트, 짝지으면 {{paired_width:.0f}}%포인트입니다. 어려운 문제는 두 모델 모두에게 어려워서, 차이를 구하면 난이도의 운이 지워집니다. 두 모델의 응답을 같은 난수로 뽑은 것도 한몫합니다.
#
# 벤치마크 점수는 A가 {{score_a:.0%}}, B가 {{score_b:.0%}}이고, 차이의 구간은 {{lead_low:.0f}}%포인트에서 {{lead_high:.0f}}%포인트입니다. 통계로는 B의 승리입니다. 이제 오른쪽을 보세요. B는 학습에 섞인 문제에서 {{leaked_lead:.0f}}%포인트 앞서지만, 나머지 절반에서는 차이가 {{clean_lead:+.1f}}%포인트, 새 문제 250개에서는 {{fresh_lead:+.1f}}%포인트입니다. 답을 외워서 앞선 것이므로, 더 잘 푼다는 증거가 되지 못합니다.
#
# 구간은 오염을 전혀 경고하지 않았습니다. 학습 데이터에 평가 문제가 있는지 직접 찾아보고, 데이터를 볼 수 없다면 모델이 봤을 리 없는 새 문제로 다시 재세요. 또 이 구간에는 학습 시드의 운이 들어 있지 않습니다. 두 모델이 아니라 두 학습 방법을 비교하려면 CartPole에서처럼 시드도 여럿 필요합니다.

# %% [markdown] id="tuning" tags=["deep-dive"] minutes=5
# ## 한쪽만 튜닝하면 차이의 크기가 달라집니다
#
# 두 방법을 비교할 때 가장 맞추기 어려운 것은 좋은 설정을 찾는 수고입니다. 앞의 CartPole 비교에서는 방법마다 학습률과 에포크 수의 조합 6가지를 비교에 쓰지 않는 시드에서 시험했습니다. 이 튜닝에는 앞의 비교보다 큰 예산인 행동 20,480번을 썼습니다. 에피소드 수가 아니라 행동 횟수를 맞춘 것은, 에피소드 수를 맞추면 오래 버티는 쪽이 경험을 더 얻기 때문입니다.
#
# 그 예산으로 미리 돌려 둔 기록 둘을 판정해 봅시다. 하나는 둘 다 튜닝했고, PPO의 학습률은 가장 좋았던 0.01입니다. 다른 하나는 GRPO만 튜닝했고, PPO는 기본값 0.001을 씁니다. 새 방법에만 공을 들이고 비교 대상은 기본값으로 돌리는 흔한 상황입니다. 차이가 얼마나 달라질까요?

# %% id="tuning-run"
def recorded_returns(name):
    return torch.tensor([card["after"]["return"] for card in lesson.recorded(name)])


recorded_grpo = recorded_returns("cartpole-short-grpo")
contests = {
    "tuned": (recorded_grpo, recorded_returns("cartpole-short-ppo-tuned")),
    "untuned": (recorded_grpo, recorded_returns("cartpole-short-ppo")),
}
results = {name: compare(*pair) for name, pair in contests.items()}

# %% id="tuning-picture" tags=["plumbing"]
figure, panels = plots.figure(2, height=3.0, sharey=True)
for axes, (name, pair) in zip(panels, contests.items(), strict=True):
    draw_pairs(axes, pair, name)
    axes.set_ylim(0, 520)
lesson.show(figure, "figure.tuning")
show_verdicts(results, digits=0)

lesson.record(tuned_gap=-results["tuned"]["gap"], untuned_gap=-results["untuned"]["gap"])
lesson.claim("claim.records", all(result["verdict"] == "worse" for result in results.values()))
lesson.claim("claim.tuning", -results["tuned"]["gap"] > -2 * results["untuned"]["gap"])

# %% [markdown] id="tuning-reading"
# GRPO의 점수는 두 그림에서 같습니다. 그런데 둘 다 튜닝하면 {{tuned_gap:.0f}}점인 차이가, GRPO만 튜닝하면 {{untuned_gap:.0f}}점으로 보입니다. 실력이 비슷한 두 방법이었다면 판정이 뒤집혔을 수도 있습니다. 통계는 시드의 운을 걸러 줄 뿐, 한쪽에만 들인 정성까지 걸러 주지는 못합니다. 왼쪽 비교에서도 GRPO의 그룹 크기는 튜닝하지 않았으니, 차이의 일부는 그 탓일 수 있습니다.
#
# 판정은 이 과제와 이 예산에만 해당합니다. GRPO가 진 것은 한 에피소드의 모든 행동에 같은 어드밴티지를 주기 때문일 수 있습니다. PPO의 크리틱은 행동마다 따로 평가해 줍니다. 다만 언어 모델에서는 크리틱이 대개 정책만큼 커서, 크리틱이 없다는 이점도 큽니다.
#
# 판정 보류는 둘이 같다는 뜻이 아니라 그 실험으로는 알 수 없다는 뜻입니다. 공개 강좌 CoursIA도 다른 구현과 예산으로 이 비교를 했습니다. 2026년 <span lang="ko">8월</span>에는 시드 6개에서 PPO가 299 ± 55점, GRPO가 198 ± 105점(평균 ± 표준편차)이었는데, p값이 0.094여서 보류였습니다. <span lang="ko">9월과 10월</span>에 같은 시드로 다시 돌렸을 때는 PPO가 모두 이겼습니다(p값 0.031).
#
# 터미널에서는 `rl-core compare`가 학습과 판정을 맡습니다. 출발점이나 문제, 예산이 서로 다르면 학습을 시작하지 않고 무엇이 다른지 알려 줍니다. 튜닝은 직접 맞춰야 합니다.
#
# ```sh
# rl-core compare cartpole-ppo,learning_rate=0.01 cartpole-grpo --budget environment_steps=20480
#
# rl-core compare countdown-grpo countdown-dapo --budget responses=3840
# ```
#
# 둘째 명령은 언어 모델의 예산을 뽑은 응답의 수로 맞춥니다. [L13](L13_grpo_variants.ipynb)에서 스텝 수가 같을 때는 DAPO가 GRPO보다 조금 높았습니다. 하지만 버린 응답까지 세면 DAPO는 스텝을 덜 밟게 되고, 미리 돌려 본 판정은 '못하다'였습니다. 이 작은 예산에는 어느 쪽도 튜닝하지 않았습니다. 차이와 구간, p값은 강좌 폴더의 `docs/experiments.md`에 있습니다.

# %% [markdown] id="wilcoxon" tags=["deep-dive"] minutes=5
# ## 윌콕슨 검정은 가능한 승패를 모두 세어 봅니다
#
# 승패의 수만 세면 1점 차의 패배와 100점 차의 패배가 똑같아집니다. `wilcoxon_p`가 쓰는 **윌콕슨 검정**(Wilcoxon test)은 큰 차이를 더 쳐줍니다. 시드 4개의 차이가 30, -10, 50, 20이라고 해 봅시다. 절댓값이 작은 것부터 순위를 매깁니다.
#
# | 차이 | -10 | 20 | 30 | 50 |
# |---|---|---|---|---|
# | 순위 | 1 | 2 | 3 | 4 |
#
# 이긴 시드의 순위를 더하면 2 + 3 + 4 = 9입니다. 두 방법이 같다면 순위마다 이길지 질지가 동전 던지기이므로, $2^4 = 16$가지 승패가 똑같이 자주 나오고 합은 평균 5입니다. 합이 5에서 벗어난 정도가 지금(9)과 같거나 더 큰 경우는 넷입니다. 다 이길 때(10), 순위 1만 질 때(9), 순위 1만 이길 때(1), 다 질 때(0)입니다. 그래서 p값은 4/16 = 0.25입니다.
#
# 같은 계산을 바로 앞의 'GRPO만 튜닝한 기록'에 해 봅시다. 시드가 8개이니 승패는 256가지입니다. GRPO는 한 시드에서만, 그것도 가장 작은 차이로 이겼습니다. p값은 얼마일까요?

# %% id="wilcoxon-run"
margins = contests["untuned"][0] - contests["untuned"][1]
ranks = margins.abs().argsort().argsort() + 1.0  # 1 for the smallest; no two are equal here
rank_sum = ranks[margins > 0].sum()

patterns = torch.cartesian_prod(*[torch.tensor([0.0, 1.0])] * len(ranks))  # a row: 1 for each win
possible = patterns @ ranks
as_lopsided = (possible - possible.mean()).abs() >= (rank_sum - possible.mean()).abs()
counted_p = as_lopsided.float().mean().item()

# %% id="wilcoxon-picture" tags=["plumbing"]
in_order = ranks.argsort()
lesson.table("ranks", [(int(ranks[i]), f"{margins[i]:+.0f}") for i in in_order])

figure, axes = plots.figure(height=2.6)
edges = torch.arange(possible.max() + 2) - 0.5
axes.hist(possible, edges, color=plots.GREY, rwidth=0.85)
tails = {"color": plots.RED, "hatch": "///", "rwidth": 0.85, "label": lesson.text("as_lopsided")}
axes.hist(possible[as_lopsided], edges, **tails)
axes.plot(rank_sum, 2, "v", color="black", label=lesson.text("observed"))
axes.set(xlabel=lesson.text("rank_sum"), ylabel=lesson.text("patterns"), yticks=range(0, 15, 2))
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.wilcoxon")

lesson.record(rank_sum=rank_sum, lopsided=as_lopsided.sum(), counted_p=counted_p)
lesson.claim("claim.wilcoxon", rank_sum == 1 and abs(counted_p - maths.wilcoxon_p(margins)) < 1e-6)

# %% [markdown] id="wilcoxon-reading"
# GRPO가 이긴 순위의 합은 {{rank_sum:.0f}}입니다. 그만큼 치우친 경우는 양쪽 끝의 {{lopsided:.0f}}가지뿐이어서 p값은 {{counted_p:.3f}}입니다. 앞의 판정표에 나온 값과 같습니다. 똑같이 한 번만 이겼더라도 그것이 가장 큰 차이였다면 합은 8이고, p값은 50/256 = 0.195로 보류입니다. 그림에서 합이 8 이하인 막대의 높이를 더하고 두 배 해서 확인해 보세요.

# %% [markdown] id="pass" tags=["deep-dive"] minutes=7
# ## pass@k는 재는 식에 따라 달라집니다
#
# 비교가 공정해도 점수를 잘못 재면 소용이 없습니다. 언어 모델의 점수로 흔히 쓰는 **pass@k**는 한 문제를 $k$번 풀어 한 번이라도 맞힐 확률입니다. 이 확률은 직접 볼 수 없으니 응답을 $n$개 뽑고, 그중 맞은 개수 $c$로 추정합니다.
#
# 응답 4개 중 1개가 맞았을 때 pass@2를 구해 봅시다. 먼저 떠오르는 방법은 정답률 1/4을 확률처럼 쓰는 것입니다. 두 번 다 틀릴 확률이 $(3/4)^2$이니 pass@2는 약 0.44입니다. 다른 방법은 [L12](L12_grpo.ipynb)에서처럼 가진 응답에서 둘을 고르는 경우를 모두 세는 것입니다. 6가지 중 3가지가 전부 오답이니 0.5입니다. $n$개에서 $k$개를 고르는 경우의 수를 $\binom{n}{k}$로 쓰면 두 방법은 다음과 같습니다.
#
# $$
# \text{대입하기: } 1 - \Bigl(1 - \frac{c}{n}\Bigr)^k \qquad\qquad \text{세기: } 1 - \binom{n-c}{k} \Big/ \binom{n}{k}
# $$
#
# **연습 문제 3.** 세는 쪽을 작성하세요. `correct`는 한 행이 한 문제인 참·거짓 행렬이고, 결과는 문제마다 값이 하나인 텐서입니다. 셀에 `from math import comb`를 추가하세요. `comb(n, k)`가 $\binom{n}{k}$이고, 고를 수 없으면 0을 돌려줍니다. 정수만 받으므로 문제마다 따로 계산하세요.

# %% id="write-pass" tags=["exercise"]
from rl_core.maths import pass_at_k  # exercise

# %% [markdown] id="pass-hint" tags=["hint"]
# $n$은 `correct.shape[1]`이고, `correct.sum(dim=1).tolist()`는 문제마다의 $c$를 담은 리스트입니다. 각각에 식을 적용하고 `torch.tensor`로 묶으세요. 아래 풀이는 같은 비율을 분수 $k$개의 곱으로 계산합니다.

# %% id="check-pass"
my_pass_at_k = lesson.check("pass_at_k", pass_at_k)

# %% [markdown] id="pass-predict"
# 카운트다운의 베이스 모델로 두 방법을 시험해 봅시다. 문제 100개에서 응답을 64개씩 뽑아 두고, 이것을 8개씩 잘라서 $n = 8$인 작은 평가를 여러 번 한 것처럼 씁니다. 참값 대신으로는 64개를 모두 써서 센 값을 씁니다. $k = 8$에서 어느 식이, 어느 쪽으로, 얼마나 빗나갈까요?

# %% id="pass-run"
problems = countdown.problems("test")[:100]
correct = countdown.attempts(load_model("countdown-base"), problems, 64, seed=SEED)
small = correct.view(-1, 8)  # each problem's row of 64 becomes 8 rows of 8
shares = small.float().mean(dim=1)

tries = range(1, 9)
reference = [my_pass_at_k(correct, k).mean().item() for k in tries]
counted = [my_pass_at_k(small, k).mean().item() for k in tries]
plugged = [(1 - (1 - shares) ** k).mean().item() for k in tries]
plugged_all = (1 - (1 - correct.float().mean(dim=1)) ** 8).mean().item()  # pass@8 with n = 64

# %% id="pass-picture" tags=["plumbing"]
figure, axes = plots.figure()
axes.plot(tries, reference, color=plots.GREY, linewidth=6, alpha=0.4, label=lesson.text("reference"))
axes.plot(tries, counted, "o", color=plots.BLUE, label=lesson.text("counted"))
axes.plot(tries, plugged, "s--", color=plots.RED, label=lesson.text("plugged"))
axes.set(xlabel=lesson.text("tries"), ylabel="pass@k", ylim=(0, 0.9))
axes.legend(loc="lower right")
lesson.show(figure, "figure.pass")

lesson.record(reference=reference[-1], counted=counted[-1], plugged=plugged[-1], large=plugged_all)
lesson.claim("claim.counted", abs(counted[-1] - reference[-1]) < 0.05)
lesson.claim("claim.plugged", plugged[-1] < reference[-1] - 0.05)
lesson.claim("claim.large_n", abs(plugged_all - reference[-1]) < 0.04)

# %% [markdown] id="pass-reading"
# 세어서 구한 동그라미는 회색 띠를 따라가지만, 대입해서 구한 네모는 $k$가 커질수록 아래로 처집니다. 응답 64개로 구한 pass@8은 세면 {{reference:.0%}}, 대입하면 {{large:.0%}}여서 거의 같습니다. 8개로 구하면 각각 {{counted:.0%}}, {{plugged:.0%}}입니다. 대입하는 것은 가진 응답 8개에서 중복을 허용해 8번 뽑는 것과 같습니다. 그러면 서로 다른 응답은 5개쯤만 나옵니다. 같은 응답을 또 뽑은 것은 새 시도가 아니므로 값이 낮게 나옵니다.
#
# 이것은 아무리 여러 번 평균해도 남는 오차, 곧 편향입니다. 세는 쪽에는 편향이 없습니다. 어느 $k$개를 골라도 모델이 따로따로 뽑은 응답 $k$개이기 때문입니다. 서로 다른 보고서의 pass@k를 견줄 때는 추정식과 온도가 같은지부터 확인하세요.

# %% [markdown] id="alarms" tags=["deep-dive"] minutes=8
# ## 이길 때까지 시드를 더하면 판정이 망가집니다
#
# 판정 규칙도 시험해 볼 수 있습니다. 참값을 아는 모의실험을 하면 됩니다. 학습하는 대신 시드마다의 차이를 평균이 `gap`, 표준편차가 1인 정규분포에서 뽑습니다. `gap`이 0이면 두 방법이 같으므로, 보류가 아닌 판정은 모두 **거짓 경보**(false alarm)입니다. 이런 실험을 1,000번 해서 세 사람을 비교해 봅시다.
#
# 첫째는 p값은 보지 않고 구간이 0을 벗어났는지만 봅니다. 둘째는 시드 수를 미리 정해 놓고 연습 문제 2의 규칙을 한 번 씁니다. 셋째는 같은 규칙을 쓰되, 보류가 나오면 시드를 더 돌려 다시 보고, 판정이 나오면 멈춥니다. 첫째와 셋째의 거짓 경보는 몇 퍼센트까지 오를까요?

# %% id="simulate"
LOOKS, TRIALS = [6, 8, 10, 12, 16, 20, 24], 1000


def simulate(gap):
    """Whether the interval leaves out 0, and whether there is a verdict. Each is [trials, looks]."""
    differences = gap + torch.randn(TRIALS, LOOKS[-1], generator=random_stream(SEED, "trials"))
    off_zero, decided = [], []
    for trial in lesson.progress(TRIALS):
        looks = [compare(differences[trial, :seeds], 0, resamples=400) for seeds in LOOKS]
        off_zero.append([look["low"] > 0 or look["high"] < 0 for look in looks])
        decided.append([look["verdict"] != "inconclusive" for look in looks])
    return torch.tensor(off_zero), torch.tensor(decided)


off_zero, decided = simulate(gap=0.0)
ever_decided = decided.cumsum(dim=1) > 0  # at this look or an earlier one
_, found = simulate(gap=1.0)

# %% id="alarm-rates"
rules = {"interval_only": off_zero, "planned": decided, "peeking": ever_decided}
alarms = {name: happened.float().mean(dim=0) for name, happened in rules.items()}
power = found.float().mean(dim=0)

# %% id="alarms-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=3.2)
styles = [(plots.ORANGE, "^:"), (plots.BLUE, "o-"), (plots.RED, "s--")]
for (name, rate), (colour, style) in zip(alarms.items(), styles, strict=True):
    left.plot(LOOKS, 100 * rate, style, color=colour, label=lesson.text(name))
left.axhline(5, color=plots.GREY, linewidth=1)
left.set(title=lesson.text("no_gap"), ylabel=lesson.text("false_alarms"), ylim=(0, 20))
right.plot(LOOKS, 100 * power, "o-", color=plots.BLUE)
right.set(title=lesson.text("real_gap"), ylabel=lesson.text("found"), ylim=(0, 105))
for axes in (left, right):
    axes.set(xlabel=lesson.text("seeds"), xticks=LOOKS)
figure.legend(loc="outside upper center", ncols=3)
lesson.show(figure, "figure.alarms")

planned, peeking = alarms["planned"].mean(), alarms["peeking"][-1]
lesson.record(interval_only=alarms["interval_only"][0], planned=planned, peeking=peeking)
lesson.record(power_few=power[0], power_many=power[-1])
lesson.claim("claim.planned", planned < 0.06)
lesson.claim("claim.other_rules", alarms["interval_only"][0] > 0.05 and peeking > 2 * planned)
lesson.claim("claim.power", power[0] < 0.5 and power[-1] > 0.9)

# %% [markdown] id="alarms-reading"
# 왼쪽 그림에서 회색 선이 5%입니다. 미리 정한 대로 한 번만 본 사람(동그라미)의 거짓 경보는 평균 {{planned:.1%}}입니다. 구간만 본 사람(세모)은 시드 6개에서 {{interval_only:.0%}}입니다. 앞에서 말한 대로 시드가 적으면 구간이 너무 좁기 때문입니다. 시드를 더해 가며 계속 본 사람(네모)은 {{peeking:.0%}}까지 올라갑니다. 볼 때마다 우연히 판정이 날 가능성이 쌓이기 때문입니다.
#
# 오른쪽은 진짜 차이가 있을 때 둘째 사람이 그것을 찾아낸 비율입니다. 차이가 표준편차만큼 커도 시드 6개로는 {{power_few:.0%}}만 찾아냅니다. 24개로는 {{power_many:.0%}}를 찾습니다. 작은 차이를 찾고 싶다면 시작하기 전에 시드를 넉넉히 잡아야 합니다.
#
# 여러 방법을 한 방법과 비교할 때도 거짓 경보의 가능성이 쌓입니다. 그래서 `rl-core compare`는 비교가 $m$개이면 가장 작은 p값에 $m$을, 그다음 것에 $m-1$을 곱하는 식으로 판정을 엄격하게 합니다. 이것이 **홀름 보정**(Holm correction)입니다. 비교가 둘이면 시드 6개를 모두 이겨 얻은 0.031도 0.0625가 되므로, 시드가 적어도 7개 필요합니다.

# %% [markdown] id="capstone" tags=["deep-dive"] minutes=9
# ## 마무리 프로젝트 1: 내 과제를 클래스 하나로 적습니다
#
# 지금까지는 강좌가 정해 준 문제를 풀었습니다. 이제 문제와 보상, 손실을 직접 정하고, 학습이 되었는지도 직접 판정합니다. 예제는 숫자 셋 가운데 가장 큰 것을 답하는 과제입니다. 프롬프트가 `3 9 5 :`이면 답은 `9`입니다. 먼저 예제 그대로 끝까지 실행해 보세요. 자기 실험으로 바꿀 때는 대개 과제를 적은 셀과 손실을 적은 셀, 둘만 고치면 됩니다.
#
# 돌리기 전에 계획부터 적습니다. 예제의 질문은 둘입니다. 이 보상으로 학습하면 처음 보는 숫자 조합에서도 가장 큰 수를 고를까요? 그리고 내가 쓴 손실은 GRPO의 손실보다 나을까요? 지표는 학습에 쓰지 않은 문제에서 한 번 뽑은 응답이 맞을 확률, 곧 pass@1입니다. 예산은 60스텝이고 시드는 6개입니다. 보상을 뒤섞은 학습, 가장 흔한 답만 말하기, 첫 숫자 베끼기를 모두 이기면 배웠다고 판정하겠습니다.
#
# 과제는 `tasks.Task`를 상속한 클래스입니다. 꼭 있어야 하는 메서드는 `problems`뿐이고, 나머지는 지우면 기본 동작을 따릅니다.
#
# | 메서드 | 정하는 것 | 없으면 |
# |---|---|---|
# | `problems` | 어떤 문제가 있는가. 프롬프트와 답은 모두 문자열입니다 | 오류가 납니다 |
# | `correct` | 이 응답이 맞았는가. pass@1은 이것으로만 잽니다 | 답과 같은 응답만 맞습니다 |
# | `reward` | 이 응답에 몇 점을 주는가. 모델은 이것만 보고 배웁니다 | 맞으면 1점, 틀리면 0점입니다 |
# | `key` | 어떤 문제들이 사실상 같은 문제인가 | 프롬프트가 같아야 같은 문제입니다 |
#
# 예제의 보상은 틀린 응답이라도 프롬프트에 있는 숫자이면 0.1점을 줍니다. 답을 그 셋 중에서 찾으라는 힌트지만, 크기는 견주지 않고 베끼기만 해도 점수를 받는 길이 열립니다. 이렇게 과제를 풀지 않고 점수를 얻는 방법이 **편법**(shortcut)입니다. 함수 `shortcut`에는 첫 숫자를 베끼는 편법을 적어 두었습니다. 학습에는 쓰지 않고, 나중에 모델과 견줄 상대로만 씁니다.

# %% id="my-task"
from itertools import product

from rl_core import tasks

STEPS, SEED_COUNT = 60, 6
SPLIT = "dev"  # change to "test" only once, for the final report


@tasks.register("mine")  # recipes find the task by this name
class MyTask(tasks.Task):
    def problems(self):
        for a, b, c in product(range(10), repeat=3):
            yield tasks.Problem(prompt=f"{a} {b} {c} :", answer=str(max(a, b, c)))

    def correct(self, response, problem):
        return response.strip() == problem.answer

    def reward(self, response, problem):
        if self.correct(response, problem):
            return 1.0
        return 0.1 if response.strip() in problem.prompt.split() else 0.0

    def key(self, problem):
        return " ".join(sorted(problem.prompt.split()))  # the same for 3 9 5 and 5 3 9


def shortcut(problem):
    """A response that takes no learning. Here: copy the first digit."""
    return problem.prompt.split()[0]

# %% [markdown] id="split-intro"
# 라이브러리는 문제를 세 묶음으로 나눕니다. `train`으로 학습하고, `dev`로 보상과 스텝 수를 고르고, `test`는 다 정한 뒤에 한 번만 봅니다. 어느 묶음에 들어갈지는 `key`가 돌려준 문자열(키)로 정하므로, 키가 같은 문제는 늘 같은 묶음에 들어갑니다.
#
# 예제에 `key`가 왜 필요할까요? `3 9 5 :`로 학습하고 `5 3 9 :`로 평가하면, 크기를 견줄 줄 모르고 "이 세 숫자가 보이면 9"라고 외운 모델도 맞힙니다. 앞에서 본 오염과 달리 같은 프롬프트는 하나도 없는데도 평가할 내용이 학습에 섞여 듭니다. 둘을 아울러 **데이터 누수**(data leakage)라고 합니다. `key`를 빼고 나누면 `dev` 문제의 몇 퍼센트가 순서만 바뀐 채 `train`에도 들어 있을까요? 예상한 뒤 실행해 보세요.

# %% id="my-splits"
task = tasks.load("mine")


class WithoutKey(type(task)):
    key = tasks.Task.key  # the default: the prompt itself


def leaked(divided):
    """The share of dev problems that have a twin in train, going by our own key."""
    trained_on = {task.key(problem) for problem in divided["train"]}
    return sum(task.key(problem) in trained_on for problem in divided["dev"]) / len(divided["dev"])


keys = {split: {task.key(problem) for problem in task[split]} for split in task.split_names}
leaks = {"without_key": leaked(WithoutKey()), "with_key": leaked(task)}

# %% id="splits-tables" tags=["plumbing"]
lesson.table("splits", [(split, len(task[split]), len(keys[split])) for split in keys])
lesson.table("leaks", [(lesson.text(name), f"{share:.0%}") for name, share in leaks.items()])

# The text describes the example, so its claims are checked only on the example.
is_example = all((prompt, "9") in task.problems() for prompt in ("3 9 5 :", "5 3 9 :"))
if is_example:
    lesson.record(leak=leaks["without_key"], dev_size=len(task["dev"]), dev_keys=len(keys["dev"]))
    lesson.claim("claim.leak", leaks["without_key"] > 0.9 and leaks["with_key"] == 0)

# %% [markdown] id="split-reading"
# 예제를 `key` 없이 나누면 `dev` 문제의 {{leak:.0%}}가 이미 학습한 숫자 조합입니다. 프롬프트는 하나도 겹치지 않으니 문자열만 대조해서는 알아채지 못합니다. `key`는 프롬프트의 숫자를 정렬해서 이 누수를 막습니다. 다만 라이브러리가 막아 주는 것은 `key`로 알려 준 누수뿐입니다. `key`를 적지 않은 과제는 누수가 있어도 표의 두 줄이 모두 0%입니다.
#
# 학습하기 전에 보상도 시험해 봅시다. 모델 없이 답하는 규칙 셋을 채점합니다. 늘 정답을 말하는 규칙, 문제는 보지 않고 `train`에서 가장 흔한 답만 말하는 규칙, 그리고 편법입니다.

# %% id="my-baselines"
from collections import Counter
from statistics import fmean

commonest = Counter(problem.answer for problem in task["train"]).most_common(1)[0][0]
untrained = {
    "answer_key": lambda problem: problem.answer,
    "commonest": lambda problem: commonest,
    "shortcut": shortcut,
}
accuracy, pay = {}, {}
for name, respond in untrained.items():
    answered = [(respond(problem), problem) for problem in task[SPLIT]]
    accuracy[name] = fmean(bool(task.correct(*pair)) for pair in answered)
    pay[name] = fmean(task.reward(*pair) for pair in answered)

# %% id="baselines-table" tags=["plumbing"]
lesson.table("baselines", [(lesson.text(name), accuracy[name], pay[name]) for name in untrained])
lesson.record(common=accuracy["commonest"], shortcut=accuracy["shortcut"])

# %% [markdown] id="baselines-reading"
# 첫 줄은 pass@1이 1이고 보상도 가장 높아야 합니다. 그렇지 않다면 `correct`나 `reward`부터 고치세요. 나머지 두 줄은 아무것도 배우지 않고 얻는 점수입니다. 예제에서는 `9`만 말해도 {{common:.0%}}를 맞히고, 첫 숫자를 베끼면 {{shortcut:.0%}}를 맞힙니다. 학습한 모델이 이 점수를 넘지 못한다면, 곡선이 올랐더라도 크기를 견줄 줄 안다고는 말할 수 없습니다.

# %% [markdown] id="loss-intro" tags=["deep-dive"] minutes=12
# ## 마무리 프로젝트 2: 대조 실험과 편법을 모두 이겨야 배운 것입니다
#
# 학습기는 새로 짜지 않습니다. 응답을 뽑고, 채점하고, 그룹 안에서 어드밴티지를 구하는 일은 라이브러리의 그룹 학습기가 [L12](L12_grpo.ipynb)에서와 똑같이 합니다. 여기에 손실만 직접 써서 끼웁니다. 예제의 손실은 GRPO에서 확률비와 클리핑을 덜어 낸 것으로, [L07](L07_reinforce.ipynb)의 REINFORCE와 같은 꼴입니다. 또 GRPO와 달리 응답의 토큰을 평균하지 않고 더하는데, 이 차이는 답이 여러 토큰일 때 드러납니다. 프롬프트 $x$에 대한 응답 $y_i$의 로그 확률에 그 응답의 어드밴티지 $A_i$를 곱하고, 응답 $N$개에 걸쳐 평균합니다.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} A_i \log \pi_\theta(y_i \mid x)
# $$
#
# 인자 넷은 L12의 `grpo_loss`와 같습니다. `logprobs`는 지금 모델이, `old_logprobs`는 응답을 뽑을 때의 모델이 토큰마다 매긴 로그 확률이고, `mask`는 모델이 쓴 토큰에서만 참입니다. 확률비를 쓰지 않는 예제에는 `old_logprobs`가 필요 없지만, 인자로는 받아야 합니다.

# %% id="my-loss"
import torch

from rl_core import algorithms


@algorithms.register_loss("my-loss")  # recipes find the loss by this name
def my_loss(logprobs, old_logprobs, advantages, mask):
    """advantages: [responses]. The rest: [responses, tokens]. Returns one number to minimise."""
    response_logprobs = logprobs.where(mask, 0.0).sum(dim=1)
    return -(advantages * response_logprobs).mean()

# %% [markdown] id="probe-intro"
# 손실의 부호가 뒤집히거나 마스크가 빠져도 코드는 오류 없이 돌아갑니다. 그러니 손실도 보상처럼 학습 전에 시험합니다. 어드밴티지가 +1인 두 토큰짜리 응답과 -1인 한 토큰짜리 응답을 넣고, 토큰마다 로그 확률의 그래디언트를 구합니다. 옵티마이저는 그래디언트의 반대쪽으로 움직입니다. 네 칸의 부호는 각각 어때야 할까요?

# %% id="probe-loss"
probe = torch.full((2, 2), -1.0, requires_grad=True)  # log-probs, as [responses, tokens]
wrote = torch.tensor([[True, True], [True, False]])
my_loss(probe, probe.detach(), torch.tensor([1.0, -1.0]), wrote).backward()

# %% id="probe-table" tags=["plumbing"]
lesson.table("probe", [("+1", *probe.grad[0].tolist()), ("-1", *probe.grad[1].tolist())])
lesson.claim("claim.probe", probe.grad.sign().tolist() == [[-1, -1], [1, 0]])

# %% [markdown] id="cards-intro"
# 윗줄은 음수이니 좋은 응답의 확률이 올라가고, 아랫줄의 첫 칸은 양수이니 나쁜 응답의 확률이 내려갑니다. 마지막 칸은 모델이 쓰지 않은 빈칸이라 0이어야 합니다. 이 시험은 확률비가 1이라 클리핑까지 확인하지는 못합니다. 클리핑이 있는 손실이라면 둘째 인자를 `probe.detach() - 1`로도 바꿔 보세요. 이미 충분히 올라간 윗줄의 그래디언트가 0이 되어야 합니다.
#
# 이제 학습합니다. 레시피 `tiny-grpo`는 가중치가 난수인 작은 모델에서 출발해, 한 스텝에 문제 {{prompts:.0f}}개를 골라 응답을 {{group:.0f}}개씩 뽑습니다. 한 가지 답에 일찍 굳지 않도록, 초반에는 학습기가 내 손실에 엔트로피 보너스 항을 붙여 줍니다. 직접 넣을 필요는 없습니다. `runs.train`은 터미널의 `rl-core train`이 쓰는 바로 그 반복문입니다. 실행마다 폴더에 기록을 남기고, 무엇을 어디서 출발해 얼마나 학습했는지 적은 **카드**(card)를 돌려줍니다.
#
# 시드마다 세 번 학습합니다. 첫째가 내 보상과 내 손실을 쓰는 '내 실험'이고, 나머지 둘은 거기서 한 가지씩만 바꿉니다. **대조 실험**(control)은 한 스텝에 뽑은 모든 응답 사이에서 보상을 섞습니다. 출발점과 업데이트 횟수는 그대로이고 어느 응답이 좋았는지만 사라지므로, 이 실험보다 나아야 보상 덕분에 점수가 올랐다고 말할 수 있습니다. 셋째는 내 손실 대신 GRPO의 손실을 씁니다. 시드가 6개이면 한쪽이 전부 이겨야 판정이 나오니, `SEED_COUNT`를 늘리려면 돌리기 전에 늘리세요.

# %% id="my-runs"
import logging
import tempfile
from pathlib import Path

logging.getLogger("rl_core.runs.notices").disabled = True  # a table below reports tied groups
Path("runs").mkdir(exist_ok=True)
folder = Path(tempfile.mkdtemp(prefix="capstone-", dir="runs"))  # a new one each time


def my_recipe(index, **changes):
    settings = {"task": "mine", "loss": "my-loss", "seed": SEEDS[0] + index}
    plan = {"steps": STEPS, "eval_every": max(STEPS // 4, 1), "eval_split": SPLIT}
    return runs.load_recipe("tiny-grpo", **(settings | plan | changes))


CHANGES = {"ours": {}, "control": {"shuffle_rewards": True}, "grpo": {"loss": "grpo"}}
cards = {name: [] for name in CHANGES}
for index in lesson.progress(SEED_COUNT):
    for name, changes in CHANGES.items():
        trainer = runs.make_trainer(my_recipe(index, **changes))
        cards[name].append(runs.train(trainer, folder / f"{name}-{index}"))

# %% id="recipe-figures" tags=["plumbing"]
shipped = runs.load_recipe("tiny-grpo")
lesson.record(prompts=shipped.prompts, group=shipped.group, recipe_steps=shipped.steps)
lesson.record(updates=shipped.epochs * shipped.minibatches)

# %% [markdown] id="responses-intro"
# 점수를 믿기 전에 첫 시드가 남긴 기록을 읽어 봅시다. 실행 폴더의 `card.json`이 카드이고, `metrics.jsonl`에는 스텝마다 잰 값이, `samples.jsonl`에는 평가할 때마다 적어 둔 응답이 한 줄에 하나씩 있습니다. 첫 표에서는 세 실행의 처음 가중치와 학습 문제, 업데이트 횟수가 정말 같은지 확인하세요. 가중치와 문제는 해시로 비교합니다. 내용이 조금만 달라도 해시가 바뀝니다. 둘째 표는 학습 초반의 그룹 하나입니다. 어느 응답의 확률이 올라갈까요?

# %% id="my-responses" tags=["plumbing"]
import json


def read_lines(run, file):
    lines = (folder / run / file).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def show_samples(run, split, step):
    rows = [
        (step, line["prompt"], f'"{line["response"]}"', line["reward"], line["correct"])
        for line in read_lines(run, "samples.jsonl")
        if (line["split"], line["step"]) == (split, step)
    ]
    lesson.table("samples", rows)


def facts(name):
    card, metrics = cards[name][0], read_lines(f"{name}-0", "metrics.jsonl")
    return {
        "start_weights": card["start_weights_sha256"][:8],
        "train_problems": card["data"]["train_sha256"][:8],
        "loss": card["config"]["loss"],
        "updates": card["budget"]["updates"],
        "tied": f"{fmean(line['tied_groups'] for line in metrics):.0%}",
        "before": card["before"]["pass@1"],
        "after": card["after"]["pass@1"],
    }


columns = [facts(name) for name in cards]
lesson.table("facts", [(lesson.text(row), *(each[row] for each in columns)) for row in columns[0]])
evaluated_at = [point["step"] for point in cards["ours"][0]["evaluations"]]
show_samples("ours-0", "train", evaluated_at[1])

# %% [markdown] id="responses-reading"
# 첫 표에서 내 실험의 동점 그룹이 대조군보다 많은 것은, 이미 배운 문제에서 그룹의 응답이 모두 맞기 때문입니다. 둘째 표에서는 보상이 그룹 평균보다 높은 응답의 확률이 올라갑니다. 그룹에 정답이 있으면 베껴서 받은 0.1점은 평균에 못 미칩니다. 하지만 정답이 하나도 없으면 그 0.1점이 최고점이고, 학습기가 보상을 그룹 안에서 표준화하므로 그 응답을 정답만큼 세게 밀어 줍니다. 부분 점수가 작다고 안심할 수 없는 까닭입니다. 예제의 모델은 베끼는 데서 멈췄을까요? 모든 시드의 곡선을 그리고, 앞에서 만든 `compare`로 판정합니다.

# %% id="my-verdict"
curves = {  # pass@1, as [seeds, evaluations]
    name: torch.tensor([[point["pass@1"] for point in card["evaluations"]] for card in cards[name]])
    for name in cards
}
final = {name: curve[:, -1] for name, curve in curves.items()}
outcomes = {
    "against_control": compare(final["ours"], final["control"]),
    "against_commonest": compare(final["ours"], accuracy["commonest"]),
    "against_shortcut": compare(final["ours"], accuracy["shortcut"]),
    "against_grpo": compare(final["ours"], final["grpo"]),
}

# %% id="my-picture" tags=["plumbing"]
figure, axes = plots.figure(width=7.6)
pens = {"ours": (plots.BLUE, "-"), "control": (plots.ORANGE, "--"), "grpo": (plots.GREEN, "-.")}
for name, (colour, style) in pens.items():
    drawn = axes.plot(evaluated_at, curves[name].T, style, color=colour, linewidth=1.1)
    drawn[0].set_label(lesson.text(name))
axes.axhline(accuracy["shortcut"], color=plots.GREY, linewidth=3, label=lesson.text("shortcut"))
axes.axhline(accuracy["commonest"], color="black", linestyle=":", label=lesson.text("commonest"))
axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("held_out", split=SPLIT), ylim=(0, 1.02))
figure.legend(loc="outside right center")
lesson.show(figure, "figure.capstone")

my_seeds = [str(card["config"]["seed"]) for card in cards["ours"]]
lesson.table("final", list(zip(my_seeds, *(each.tolist() for each in final.values()), strict=True)))
show_verdicts(outcomes, digits=2)
if is_example:
    *rivals, losses = outcomes.values()
    lesson.record(ours=interquartile_mean(final["ours"]))
    lesson.record(control=interquartile_mean(final["control"]))
    lesson.record(loss_gap=losses["gap"], loss_p=losses["p"])
    lesson.claim("claim.capstone", all(r["verdict"] == "better" and r["gap"] > 0.15 for r in rivals))
    lesson.claim("claim.losses", abs(losses["gap"]) < 0.08)

# %% [markdown] id="capstone-reading"
# 첫 질문의 답은 판정표의 위 세 줄입니다. 예제에서 마지막 pass@1의 IQM은 내 실험이 {{ours:.0%}}, 대조 실험이 {{control:.0%}}입니다. 파란 곡선은 두 가로선도 훌쩍 넘었고, 판정은 셋 모두 '낫다'입니다. 베끼는 데서 멈추지 않은 것입니다. 셋을 모두 이겨야 성공으로 치므로, 비교를 여러 번 했다고 운으로 성공할 가능성이 커지지는 않습니다.
#
# 둘째 질문의 답은 마지막 줄입니다. 두 손실로 얻은 pass@1의 차이는 {{loss_gap:+.2f}}에 불과하고 p값은 {{loss_p:.2f}}입니다. 차이가 이만큼 작으면 시드 6개로는 대개 보류가 나옵니다. 그렇다고 클리핑이 쓸모없다고 쓰면 안 됩니다. 응답이 한 토큰이고 확률비가 1이면 두 손실의 그래디언트는 같은데, 이 레시피는 뽑은 응답을 미니배치 {{updates:.0f}}개로 나눠 한 번씩만 쓰므로 확률비가 1에서 멀어질 틈이 거의 없습니다. 차이가 드러날 만한 조건을 시험하지 않은 것입니다.
#
# 표의 구간에는 시드의 운만 들어 있다는 것도 기억하세요. 모든 시드를 같은 `dev` 문제 {{dev_size:.0f}}개로 평가했고, 숫자 조합으로 세면 {{dev_keys:.0f}}가지뿐입니다. 하필 쉬운 조합만 모였을 수도 있으니, 마지막에 `test`로 한 번 더 확인합니다.

# %% [markdown] id="lenient-intro" tags=["deep-dive"] minutes=10
# ## 마무리 프로젝트 3: 보상으로 평가하면 편법도 성공으로 보입니다
#
# 과제에 `correct`와 `reward`를 왜 따로 적었을까요? 보상을 일부러 망가뜨려 보면 알 수 있습니다. 첫 시드를 다시 돌리되, 조금이라도 점수를 받던 응답에는 모두 1점을 줍니다. 이것을 '후한 보상'이라고 부르겠습니다. 예제에서는 프롬프트의 숫자를 아무거나 베껴도 만점입니다. 학습 중의 보상과 pass@1은 각각 어떻게 될까요?

# %% id="my-lenient"
def lenient_reward(response, problem):
    return float(task.reward(response, problem) > 0)


lenient_run = Path(tempfile.mkdtemp(prefix="lenient-", dir=folder)).name
lenient = runs.train(runs.make_trainer(my_recipe(0), reward=lenient_reward), folder / lenient_run)

# %% id="lenient-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=3.0)
for name, run, card, colour, style in [
    ("mine", "ours-0", cards["ours"][0], plots.BLUE, "-"),
    ("lenient", lenient_run, lenient, plots.RED, "-."),
]:
    paid = [line["reward"] for line in read_lines(run, "metrics.jsonl")]
    left.plot(range(1, STEPS + 1), paid, style, color=colour, label=lesson.text(name))
    right.plot(evaluated_at, [each["pass@1"] for each in card["evaluations"]], style, color=colour)
left.set(xlabel=lesson.text("step"), ylabel=lesson.text("training_reward"))
right.set(xlabel=lesson.text("step"), ylabel=lesson.text("held_out", split=SPLIT), ylim=(0, 1.02))
figure.legend(loc="outside upper center", ncols=2)
lesson.show(figure, "figure.lenient")

show_samples(lenient_run, "held_out", STEPS)
if is_example:
    solved = lenient["after"]["pass@1"]
    lesson.record(lenient=solved, lenient_pay=paid[-1])
    lesson.claim("claim.lenient", paid[-1] > 0.8 and solved < final["ours"][0] - 0.2)

# %% [markdown] id="lenient-reading"
# 왼쪽 그림만 보면 후한 보상으로도 학습이 잘된 것 같습니다. 예제에서는 마지막 스텝의 평균 보상이 {{lenient_pay:.2f}}점입니다. 하지만 그 모델의 pass@1은 {{lenient:.0%}}에 그칩니다. 표에서 보상은 1점인데 틀린 응답을 찾아보세요. 셋 중 어느 숫자나 점수가 같으니 큰 수를 고를 까닭이 없었던 것입니다. 작은 수만 베끼는 버릇이 들어도 만점이라, 첫 숫자를 베끼는 편법보다도 pass@1이 낮을 수 있습니다. [L00](L00_map.ipynb)에서 본 보상 해킹입니다. 평가까지 `reward`로 했다면 이 실행을 성공이라고 보고했을 것입니다. 부분 점수가 없는 과제라면 두 보상이 같으므로 두 곡선이 겹칩니다.
#
# ### 이제 내 과제와 내 손실로 바꿉니다
#
# `MyTask`가 있는 셀을 고치고, 그 셀부터 여기까지 다시 실행하세요. 처음에는 가운데 크기의 숫자 고르기처럼 예제와 가까운 과제가 좋습니다. 이 과제는 `answer`만 `str(sorted((a, b, c))[1])`로 바꾸면 되고, 여전히 순서가 상관없으니 `key`는 그대로 두어야 합니다. 더 먼 과제라면 예제에 맞춘 `reward`, `key`, `shortcut`도 함께 고치세요. 프롬프트만 다르고 사실상 같은 문제가 없을 때만 `key`를 지우세요. 표와 그림은 새 과제의 결과로 바뀌지만, 본문의 숫자는 예제에서 잰 값 그대로입니다.
#
# 한글 단어도 쓸 수 있고, 답이 여러 단어여도 됩니다. 띄어 쓴 단어 하나가 토큰 하나가 되고, 모델은 답에 나오는 토큰 중에서 골라 씁니다. 처음에는 찍을 수밖에 없으니 찍어서도 가끔 맞아야 배웁니다. 후보가 10개일 때 한 토큰짜리 답은 열 번에 한 번쯤 맞지만, 세 토큰짜리는 천 번에 한 번쯤 맞습니다. 곡선이 바닥에 붙어 있고 동점 그룹이 대부분이라면 답의 토큰 수를 줄이거나, 맞힌 토큰마다 부분 점수를 주세요. 편법을 넘지 못했는데 곡선이 아직 가파르게 오르는 중이라면, `dev`에서 `STEPS`를 늘려 보고 계획에도 적어 두세요.
#
# 손실은 `my_loss`의 본문만 바꾸면 됩니다. 인자 넷으로 계산되는 식이라면 [L13](L13_grpo_variants.ipynb)에서 작성한 변형도, 논문에서 읽은 식도 좋습니다. 어드밴티지를 구하거나 응답을 뽑는 방식은 손실이 아니라 레시피의 설정입니다. 클리핑처럼 확률비를 다루는 방식을 비교하려면 `my_recipe`의 `plan`에 `"epochs": 4`를 넣어, 세 실행 모두 뽑은 응답을 여러 번 다시 쓰게 하세요. 학습률은 GRPO에 맞춰 둔 값이니, 한쪽만 튜닝한 비교라는 점도 보고서에 적어야 합니다.
#
# 다 정했으면 `SPLIT = "test"`로 한 번 돌리고, 결과를 한 페이지로 정리해 아래 표로 채점해 보세요. 항목마다 근거까지 보였으면 2점, 말만 했으면 1점, 없으면 0점입니다. 판정이 '보류'나 '못하다'여도 만점을 받을 수 있습니다.
#
# | 항목 | 보여야 할 것 |
# |---|---|
# | 계획 | 돌리기 전에 적어 둔 질문, 지표, 예산, 시드 수 |
# | 문제 | 세 묶음의 크기와 `key`를 그렇게 정한 까닭. 시도한 설정과 그 `dev` 점수의 목록 |
# | 보상 | 틀리고도 점수를 받는 응답의 예, 그리고 모델이 그 허점을 찾았는지 읽어 본 응답들 |
# | 손실 | 식과 그래디언트의 부호, 그리고 GRPO의 손실과 어떤 조건에서 달라지는지 |
# | 대조 | 출발점과 예산이 같은 대조 실험, 가장 흔한 답과 편법의 점수 |
# | 증거 | 빠짐없는 시드별 점수와 카드(변수 `folder`가 가리키는 폴더의 `card.json`), IQM, 구간, 판정 |
# | 한계 | 이 실험으로는 말할 수 없는 것 하나와, 그것을 알아볼 다음 실험 |

# %% [markdown] id="onward"
# ### 같은 코드를 터미널과 실제 모델로 가져갑니다
#
# `MyTask`가 있는 셀과 `my_loss`가 있는 셀을 차례로 복사해 노트북 옆에 `mine.py`라는 파일로 저장하세요. JupyterLab에서 터미널을 열고, 그 폴더로 가서 아래 명령을 입력해 보세요. Colab에서는 명령 앞에 `!`를 붙여 셀에서 실행합니다. `--code`가 파일을 실행해서 과제와 손실을 등록합니다.
#
# ```sh
# rl-core train tiny-grpo --code mine.py --set task=mine loss=my-loss eval_split=dev --out runs/mine
#
# rl-core ask runs/mine "3 9 5 :" --code mine.py
#
# rl-core compare tiny-grpo tiny-grpo,loss=my-loss --code mine.py --set task=mine eval_split=dev steps=60
# ```
#
# 첫 명령은 시드 하나를 학습합니다. 파일의 `STEPS`와 `SPLIT`은 노트북에서만 쓰이므로, 레시피에 적힌 대로 {{recipe_steps:.0f}}스텝을 돕니다. 둘째 명령은 학습 전과 후의 모델에 같은 프롬프트를 주고 두 응답을 보여 줍니다. 셋째 명령은 두 손실을 여러 시드로 학습해서 판정합니다. `my_recipe`에서 `epochs` 같은 설정을 바꿨다면 `--set`에도 적으세요.
#
# [L14](L14_real_models.ipynb)의 실제 모델 SmolLM2도 같은 과제 클래스로 학습합니다. 다만 이 모델은 `3 9 5 :`만 보고는 무엇을 하라는 것인지 모르고, 답도 문장으로 쓰곤 합니다. 그러니 먼저 프롬프트를 영어 질문으로 풀어 쓰고, 답하는 형식을 보여 주는 예시 대화를 과제 클래스의 속성 `shots`에 적으세요. 강좌 폴더의 `examples/largest.py`가 그렇게 쓴 예입니다. `mine.py`에서 프롬프트를 읽는 `reward`와 `key`도 새 문장에 맞춘 뒤, 레시피 이름만 `tiny-grpo`에서 `smollm2-group`으로 바꿔 실행합니다.
#
# ```sh
# rl-core train smollm2-group --code mine.py --set task=mine loss=my-loss eval_split=dev --out runs/real
# ```
#
# 트레이너는 작은 모델을 학습한 것과 같으므로 `my-loss`도 그대로 씁니다. 필요한 설치부터 학습한 모델을 내보내는 데까지는 강좌 폴더의 안내서 「내 과제로 학습하기」(`docs/ko/own-task.md`, 영어판은 `docs/own-task.md`)에 있습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 결과를 보기 전에 규칙을 정합니다
#
# 학습 한 번의 점수에는 방법과 운이 섞여 있습니다. 출발점, 문제, 예산, 튜닝을 맞추고, 미리 정한 시드를 모두 돌리고, 시드별 차이의 구간과 p값으로 판정합니다. 모델 둘을 벤치마크로 견줄 때는 문제마다 짝지어 구간을 구하고, 그 문제들이 학습에 섞이지 않았는지는 따로 확인합니다. 모르겠다는 것도 결과입니다.
#
# <details><summary>시드별 점수가 0, 80, 90, 100입니다. 평균과 IQM은 얼마일까요? IQM만 보고해도 될까요?</summary>
#
# 평균은 67.5, IQM은 85입니다. IQM은 보통의 실행을 잘 나타내지만 완전히 실패한 시드를 가립니다. 그래서 시드별 점수를 함께 적습니다.
#
# </details>
#
# <details><summary>새 방법이 시드 3개에서 모두 이겼습니다. 낫다고 판정할 수 있을까요?</summary>
#
# 판정할 수 없습니다. 두 방법이 같아도 네 번에 한 번은 어느 한쪽이 전부 이깁니다. p값이 0.05 이하가 되려면 시드가 적어도 6개 필요합니다.
#
# </details>
#
# <details><summary>새 모델이 공개 벤치마크에서 앞서고, 짝지은 구간도 0보다 훨씬 위에 있습니다. 더 잘 푸는 모델이라고 해도 될까요?</summary>
#
# 아직은 안 됩니다. 구간은 문제가 뽑힌 운만 잽니다. 벤치마크를 외운 모델도 같은 결과를 내므로, 학습에 섞였을 리 없는 새 문제에서도 앞서는지 봐야 합니다.
#
# </details>
#
# <details><summary>심화: DAPO와 GRPO를 똑같이 30스텝씩 학습시켰습니다. 예산이 같을까요?</summary>
#
# 아닙니다. DAPO는 동점 그룹을 버리고 다시 뽑기 때문에 한 스텝에 응답을 더 많이 씁니다. 뽑은 응답이나 토큰의 수를 맞추고, 실제로 쓴 양을 함께 적어야 합니다.
#
# </details>
#
# <details><summary>차이의 구간이 -2점에서 40점이고 판정은 보류입니다. "두 방법은 비슷하다"고 써도 될까요?</summary>
#
# 안 됩니다. 40점이나 나을 가능성도 남아 있습니다. 비슷하다고 말하려면 구간 전체가 무시해도 될 만큼 0에 가까워야 합니다.
#
# </details>
#
# ### 본 과정을 마치며
#
# 필수 절만 따라왔다면 바로 위의 마무리 프로젝트가 남아 있습니다. 심화 절이지만 꼭 해 보세요. 과제와 보상, 손실을 직접 정해 학습시키고 판정하면서, 강좌에서 배운 것을 처음으로 자기 문제에 써 보게 됩니다. 다른 심화 절은 건너뛰어도 실행됩니다.
#
# [L00](L00_map.ipynb)에서는 맞았다, 틀렸다는 말만 듣고 좋아지는 모델을 구경했습니다. 이제는 그 안의 부품을 모두 압니다. 로그 확률의 그래디언트가 방향을 주고, 베이스라인이 잡음을 줄이고, 클리핑과 KL이 너무 멀리 가지 않게 붙잡습니다. 보상은 검증기에서도, 선호에서도, 도구를 쓴 결과에서도 올 수 있습니다. 앞으로 새 알고리즘을 만나면 네 가지를 물어보세요. 무엇을 뽑는가, 누가 채점하는가, 무엇과 비교하는가, 한 번에 얼마나 업데이트하는가. 그리고 더 좋아졌다는 말에는 하나를 더 물어보세요. 어떻게 알았는가?
#
# 본 과정은 여기까지입니다. 그런데 지금까지 베이스 모델에 쓴 강화학습은 주로 그 모델이 이미 할 줄 알던 것을 끌어냈습니다. 그 너머로도 갈 수 있을까요? 이어지는 세 강의가 이 질문에서 출발합니다. [L17](L17_reasoning.ipynb)에서는 모델이 더 오래 생각하는 법을 익혀서, 학습 때보다 깊은 문제를 풀게 합니다. [L18](L18_teachers.ipynb)에서는 교사 모델을 비롯한 다른 학습 신호를 같은 예산으로 견줍니다. [L19](L19_debugging.ipynb)에서는 어디가 고장인지 알려 주지 않는 학습을 진단하고, GRPO의 반복문 전체를 빈 셀에서 작성합니다.
#
# 터미널에서 `rl-core progress`를 실행하면, 지금까지 푼 연습 문제와 남은 문제를 보여 줍니다.
#
# ### 참고 자료
#
# - Henderson 외(2018), [Deep Reinforcement Learning that Matters](https://arxiv.org/abs/1709.06560). 시드만 다른 실행들이 서로 다른 방법처럼 보일 수 있음을 보였습니다.
# - Agarwal 외(2021)의 [rliable](https://github.com/google-research/rliable). IQM과 부트스트랩 구간으로 보고할 것을 권합니다.
# - Miller(2024), [Adding Error Bars to Evals](https://arxiv.org/abs/2411.00640). 평가 문제를 표본으로 보고, 두 모델을 문제마다 짝지어 비교할 것을 권합니다.
# - OpenAI, [HumanEval의 평가 코드](https://github.com/openai/human-eval). 편향 없는 pass@k 추정식의 출처입니다.
# - CoursIA의 RL-15 노트북. 본문에서 인용한 2026년 [<span lang="ko">8월</span>](https://github.com/jsboige/CoursIA/blob/2673c86c34b0f6498e2c0d3be08f6645250b58fd/MyIA.AI.Notebooks/RL/rl_15_grpo_group_relative_policy.ipynb)과 [<span lang="ko">10월</span>](https://github.com/jsboige/CoursIA/blob/154ba94bb5b07fcbf1e6dd1f29cee032ebcd0442/MyIA.AI.Notebooks/RL/RL-15-GRPO-Comparatif-Multi-Graines-Python.ipynb)의 실행입니다.
