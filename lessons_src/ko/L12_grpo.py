# %% [markdown] id="title" needs=["L00", "L07", "L08", "L09"]
# # L12 · GRPO: 같은 문제의 응답끼리 비교해서 배우기
#
# 어떤 응답이 보상 0.5점을 받았습니다. 잘한 걸까요? 다들 틀리는 문제였다면 잘한 것이고, 다들 맞히는 문제였다면 못한 것입니다. 먼저 나온 방법인 PPO([L08](L08_ppo.ipynb))는 이 판단을 하려고, 받을 보상을 예측하는 크리틱을 따로 학습합니다. 언어 모델에서는 이것을 **가치 모델**(value model)이라고 부릅니다. **GRPO**(Group Relative Policy Optimization)는 같은 문제를 여러 번 풀어 보고 응답끼리 비교합니다. [L00](L00_map.ipynb)의 반복문도 그렇게 했습니다. GRPO는 거기에 무엇을 더하고, 그렇게 학습한 모델은 정확히 무엇이 달라질까요?
#
# - 검증기, 그룹 어드밴티지, GRPO 손실을 직접 작성하고 그 코드로 언어 모델을 학습시킵니다.
# - 정답률이 오르는 동안 손실은 왜 0 근처에 머무는지 설명합니다.
# - 심화 절에서는 대조 실험과 pass@k로 모델이 실제로 무엇을 얻었는지 가려냅니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 2분이 채 걸리지 않고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
from itertools import permutations, product

import torch

from rl_core import plots
from rl_core.lesson import Lesson
from rl_core.lm import load_model, sample, token_logprobs
from rl_core.maths import pass_at_k
from rl_core.seeding import random_stream
from rl_core.tasks import countdown

lesson = Lesson("L12", LANG, SEED)
lesson.show_map()

# %% [markdown] id="verifier" tags=["core"] minutes=8
# ## 검증기는 세 단계로 채점합니다
#
# 과제는 [L00](L00_map.ipynb)의 카운트다운입니다. 프롬프트가 `2 3 4 → 18:`이면 세 숫자를 한 번씩 써서 18을 만들어야 합니다. 이런 답은 사람이나 다른 모델에게 묻지 않고도 프로그램으로 채점할 수 있습니다. 그 프로그램이 **검증기**(verifier)입니다.
#
# 이번에는 부분 점수를 줍니다. 여러 응답이 모두 틀렸더라도 덜 틀린 쪽을 가려낼 수 있어야 배울 것이 생기기 때문입니다. 앞 단계를 통과해야 다음 단계의 점수를 받습니다.
#
# | 단계 | 조건 | 배점 | 여기까지만 통과하는 응답 | 보상 |
# |---|---|---|---|---|
# | `format` | `<answer>`와 `</answer>`로 감싼 답이 딱 하나 있고, 비어 있지 않습니다 | 0.3 | `<answer>18</answer>` | 0.3 |
# | `expression` | 그 답이 주어진 숫자를 주어진 횟수만큼 쓴 식입니다 | 0.2 | `<answer>2+3+4</answer>` | 0.5 |
# | `correct` | 식의 값이 목표와 같습니다 | 0.5 | `<answer>(4+2)*3</answer>` | 1 |
#
# **연습 문제 1.** 단계마다 `True`나 `False`를 정해 `Score(format=..., expression=..., correct=...)`에 담아 돌려주는 함수를 작성해 보세요. 점수로 바꾸는 일은 `Score`의 `total`이 합니다. `extract_answer(response)`는 `<answer>` 안의 글을 돌려주고, 첫 단계의 조건에 맞지 않으면 `None`을 돌려줍니다. `parse_expression(answer)`는 `numbers`와 `value`가 있는 객체를 돌려주고, 식이 아니면 `None`을 돌려줍니다. 모델이 쓴 글을 `eval`에 넣으면 그 글이 코드로 실행되므로, 식은 꼭 이 함수로 읽으세요.

# %% id="write-verifier" tags=["exercise"]
from rl_core.tasks.countdown import score  # exercise

# %% [markdown] id="verifier-hint" tags=["hint"]
# 실패한 단계에서 바로 `return`하면 깔끔합니다. 숫자는 순서를 무시하되 개수는 따져야 하므로 `Counter`나 `sorted`로 비교하세요. `value`는 정확한 분수라서 `==`로 목표와 비교해도 됩니다.

# %% id="check-verifier"
my_score = lesson.check("score", score)

# %% [markdown] id="groups-intro"
# 이제 베이스 모델로 학습 데이터 한 묶음을 만들어 봅시다. 문제 32개를 골라 문제마다 응답을 8개씩 뽑습니다. 한 문제에서 나온 응답들을 **그룹**(group), 이렇게 뽑은 토큰의 기록을 **롤아웃**(rollout)이라고 합니다. `rewards`는 한 행이 한 그룹인 행렬입니다. 아래 표는 첫 그룹입니다.

# %% id="collect"
PROMPTS, GROUP = 32, 8
training, held_out = countdown.problems("train"), countdown.problems("test")


def collect(model, step):
    generator = random_stream(SEED, "sampling", step)
    chosen = torch.randperm(len(training), generator=generator)[:PROMPTS]
    problems = [training[index] for index in chosen]
    prompts = [problem.prompt for problem in problems]
    rollout = sample(model, prompts, group=GROUP, generator=generator)
    totals = []
    for row, response in enumerate(rollout.responses(model.tokenizer)):
        problem = problems[row // GROUP]
        totals.append(my_score(response, problem.numbers, problem.target).total)
    return prompts, rollout, torch.tensor(totals).view(PROMPTS, GROUP)


base = load_model("countdown-base")
prompts, rollout, rewards = collect(base, step=0)

# %% id="group-table" tags=["plumbing"]
responses = rollout.responses(base.tokenizer)
lesson.table("group", [(prompts[0], responses[i], rewards[0, i].item()) for i in range(GROUP)])

# %% [markdown] id="advantage" tags=["core"] minutes=7
# ## 그룹 평균이 베이스라인이 됩니다
#
# 한 문제에서 응답을 네 개 뽑았더니 보상이 1, 0, 0, 0이었다고 해 봅시다. 평균은 0.25입니다. 첫 응답은 평균보다 0.75 높고, 나머지는 0.25씩 낮습니다. 이렇게 비교의 기준으로 삼는 값이 **베이스라인**(baseline)이고, 기준보다 얼마나 나았는지가 **어드밴티지**(advantage)입니다. 가치 모델이 예측하던 기준을 응답 몇 개의 평균으로 바로 구한 것입니다.
#
# GRPO는 이 차이를 그룹의 표준편차로 한 번 더 나눕니다. 그러면 보상이 1점 만점이든 100점 만점이든 어드밴티지가 같아집니다. 그룹의 크기를 $G$, $i$번째 응답의 보상을 $r_i$, 그룹의 평균을 $\bar r$이라고 쓰면 어드밴티지 $A_i$는 다음과 같습니다.
#
# $$
# A_i = \frac{r_i - \bar r}{s + 10^{-4}}, \qquad s = \sqrt{\frac{1}{G-1} \sum_{j=1}^{G} (r_j - \bar r)^2}
# $$
#
# 앞 강의들에서는 $G$와 $s$로 리턴과 상태를 나타냈지만 여기서는 뜻이 다릅니다. $s$는 $G-1$로 나누는 표본 표준편차이고, `torch.std`의 기본값도 이것입니다. 위의 예에서는 $s = 0.5$이므로 어드밴티지가 1.5, -0.5, -0.5, -0.5입니다. 그렇다면 네 응답이 모두 정답일 때는 어떻게 될까요? 분모에 $10^{-4}$(코드의 `eps`)을 더해 둔 이유와 함께 생각해 보세요.
#
# **연습 문제 2.** 모양이 `[prompts, group]`인 보상을 받아 같은 모양의 어드밴티지를 계산해 보세요. 비교는 같은 행 안에서만 합니다.

# %% id="write-advantages" tags=["exercise"]
from rl_core.maths import group_advantages  # exercise

# %% [markdown] id="advantages-hint" tags=["hint"]
# `rewards.mean(dim=1, keepdim=True)`는 행마다 평균을 구하고 모양을 `[prompts, 1]`로 남겨 두므로, `rewards`에서 바로 뺄 수 있습니다. `std`도 같은 인자를 받습니다. 두 줄이면 됩니다. 풀이는 반올림 오차와 응답이 하나뿐인 그룹까지 다루느라 조금 더 깁니다.

# %% id="check-advantages"
my_advantages = lesson.check("group_advantages", group_advantages)

# %% id="four-groups"
examples = {
    "hard": [1.0, 0.0, 0.0, 0.0],
    "easy": [1.0, 1.0, 1.0, 0.5],
    "all_wrong": [0.5, 0.3, 0.3, 0.0],
    "all_right": [1.0, 1.0, 1.0, 1.0],
}
example_advantages = my_advantages(torch.tensor(list(examples.values())))

# %% id="groups-picture" tags=["plumbing"]
figure, panels = plots.figure(4, height=2.8, sharey=True)
for axes, (name, group), values in zip(panels, examples.items(), example_advantages, strict=True):
    colours = [plots.BLUE if value > 0 else plots.RED for value in values]
    bars = axes.bar(range(4), values.tolist(), color=colours)
    axes.bar_label(bars, fmt="%.1f")
    axes.set_xticks(range(4), labels=[f"{reward:g}" for reward in group])
    axes.set(title=lesson.text(name), xlabel=lesson.text("response_reward"), ylim=(-2, 2))
panels[0].set_ylabel(lesson.text("advantage"))
lesson.show(figure, "figure.groups")
lesson.claim("claim.tied_group", example_advantages[3].abs().max() < 1e-6)

# %% [markdown] id="groups-reading"
# 가운데 두 그림에서 보상이 0.5인 응답을 찾아보세요. 쉬운 문제에서는 어드밴티지가 가장 낮고, 모두 틀린 그룹에서는 가장 높습니다. 같은 점수도 누구와 비교하느냐에 따라 벌이 되기도 하고 상이 되기도 합니다.
#
# 맨 오른쪽처럼 보상이 모두 같은 그룹에서는 어드밴티지가 전부 0입니다. `eps`가 없었다면 $0/0$이 되었을 자리입니다. 이런 **동점 그룹**에서는 아무것도 배우지 못합니다. GRPO가 배우는 곳은 결과가 갈리는 문제입니다.

# %% [markdown] id="loss" tags=["core"] minutes=10
# ## 확률을 바꾸되, 한 번에 너무 많이 바꾸지 않습니다
#
# 어드밴티지가 양수인 응답은 확률을 올리고, 음수인 응답은 내리려고 합니다. 언어 모델을 프롬프트 $x$를 보고 다음 토큰을 고르는 **정책**(policy) $\pi_\theta$로 봅시다. $\theta$는 모델의 파라미터입니다. 응답을 뽑을 때의 정책은 $\pi_{\mathrm{old}}$로 구별합니다. 뽑아 둔 응답으로 모델을 업데이트하기 시작하면 둘이 달라지기 때문입니다.
#
# 어떤 토큰의 확률이 뽑을 때는 0.50이었는데 지금은 0.55라면, 둘의 **확률비**(probability ratio)는 1.1입니다. 응답 $y_i$의 $t$번째 토큰을 $y_{i,t}$, 그 앞의 토큰들을 $y_{i,\lt t}$라고 쓰면 다음과 같습니다. 세로줄은 '오른쪽 것이 주어졌을 때'라고 읽습니다.
#
# $$
# \rho_{i,t} = \frac{\pi_\theta(y_{i,t} \mid x, y_{i,\lt t})}{\pi_{\mathrm{old}}(y_{i,t} \mid x, y_{i,\lt t})}
# $$
#
# $\rho_{i,t} A_i$를 키우면 확률이 원하는 쪽으로 움직입니다. 하지만 응답 몇 개만 믿고 확률을 계속 바꾸면 모델이 망가질 수 있습니다. 그래서 PPO의 **클리핑**(clipping)을 가져옵니다. 원래의 확률비와 $1-\varepsilon$에서 $1+\varepsilon$ 사이로 자른 확률비에 각각 어드밴티지를 곱한 뒤, 둘 중 작은 쪽을 그 토큰에서 키울 값, 곧 목적 함수 $J_{i,t}$로 삼습니다. 자르는 폭 $\varepsilon$은 앞의 `eps`와 다른 수입니다.
#
# $$
# J_{i,t} = \min\bigl(\rho_{i,t} A_i,\ \mathrm{clip}(\rho_{i,t}, 1-\varepsilon, 1+\varepsilon) A_i\bigr)
# $$
#
# $\varepsilon = 0.2$, $A_i = 1$일 때 확률비가 1.1이면 이 값도 1.1이지만, 확률비가 1.5이면 1.2에 그칩니다. $A_i = -1$이고 확률비가 1.5이면 -1.5와 -1.2 가운데 -1.5를 고릅니다. 손실은 이 값을 응답마다 모두 더해 토큰 수 $|y_i|$로 나누고, 다시 응답 $N$개에 걸쳐 평균한 것입니다. 옵티마이저는 손실을 줄이므로 부호를 뒤집습니다.
#
# $$
# L = -\frac{1}{N} \sum_{i=1}^{N} \frac{1}{|y_i|} \sum_{t=1}^{|y_i|} J_{i,t}
# $$
#
# 코드에서는 길이가 다른 응답을 한 행렬에 담고, 남는 자리는 빈칸(패딩)으로 채웁니다. 모델이 쓴 토큰에서만 참이고 프롬프트와 빈칸에서는 거짓인 `mask`로 평균에 넣을 자리를 고릅니다. 안쪽 평균은 아래 함수에 맡기세요.

# %% id="masked-mean"
from rl_core.maths import masked_mean  # excerpt


print(masked_mean(torch.tensor([[1.0, 3.0, 99.0]]), torch.tensor([[True, True, False]])))

# %% [markdown] id="loss-task"
# **연습 문제 3.** 손실 $L$을 작성하세요. `logprobs`와 `old_logprobs`는 확률비의 분자와 분모에 로그를 취한 값이니 $a/b = \exp(\log a - \log b)$를 쓰세요. `clip`이 $\varepsilon$입니다. 어드밴티지는 응답마다 하나뿐이라 그 응답의 모든 토큰에 같은 값을 곱합니다. 검사는 값과 함께 그래디언트도 비교합니다.

# %% id="write-loss" tags=["exercise"]
from rl_core.maths import grpo_loss  # exercise

# %% [markdown] id="loss-hint" tags=["hint"]
# 확률비는 `(logprobs - old_logprobs).exp()`입니다. `advantages[:, None]`으로 모양을 `[responses, 1]`로 바꾸면 토큰마다 곱할 수 있습니다. 자를 때는 `clamp`, 두 텐서에서 자리마다 작은 쪽을 고를 때는 `torch.minimum`을 쓰세요. 끝으로 `masked_mean`과 `.mean()`으로 평균하고 부호를 뒤집으세요.

# %% id="check-loss"
my_loss = lesson.check("grpo_loss", grpo_loss)

# %% [markdown] id="clip-predict"
# 토큰 하나짜리 응답의 확률비를 바꿔 가며 방금 그 손실을 그려 봅시다. $-L$을 그린 [L08](L08_ppo.ipynb)의 그림과는 위아래가 반대입니다. 손실이 평평한 곳에서는 그래디언트가 0이라 그 토큰은 모델을 더 바꾸지 않습니다. 어드밴티지가 양수일 때 평평해지는 곳은 확률비가 작은 쪽일까요, 큰 쪽일까요, 양쪽 다일까요?

# %% id="clip-losses"
def one_token_loss(ratio, advantage):
    logprob, mask = ratio.log().view(1, 1), torch.tensor([[True]])
    return my_loss(logprob, torch.zeros(1, 1), torch.tensor([advantage]), mask).item()


ratios = torch.linspace(0.5, 1.5, 101)
losses = {gain: [one_token_loss(ratio, gain) for ratio in ratios] for gain in (1.0, -1.0)}

# %% id="clip-picture" tags=["plumbing"]
figure, panels = plots.figure(2, height=2.8)
for axes, gain, colour in zip(panels, [1.0, -1.0], [plots.BLUE, plots.RED], strict=True):
    axes.plot(ratios, -gain * ratios, ":", color=plots.GREY, label=lesson.text("unclipped"))
    axes.plot(ratios, losses[gain], color=colour, label=lesson.text("grpo_loss"))
    axes.set(title=f"A = {gain:+.0f}", xlabel=lesson.text("ratio"), ylabel=lesson.text("loss"))
    axes.set_xticks([0.5, 0.8, 1.0, 1.2, 1.5])
    axes.legend()
lesson.show(figure, "figure.clip")

# %% [markdown] id="clip-reading"
# 한쪽만 평평합니다. 좋은 응답(왼쪽 그림)은 확률비가 1.2를 넘으면, 나쁜 응답(오른쪽 그림)은 0.8 아래로 내려가면 더 올리거나 내리지 않습니다. 반대로 확률이 잘못된 방향으로 움직인 토큰은 그래디언트가 남아 있어서 확률을 되돌립니다. 식의 $\min$이 하는 일이 이것입니다.
#
# 원래 논문의 손실에는 항이 하나 더 있습니다. 정책이 학습 전의 참조 모델에서 멀어질수록 커지는 **KL 페널티**(KL penalty)입니다. [L09](L09_llm_as_policy.ipynb)에서는 보상에서 뺐지만 GRPO는 손실에 더합니다. 보상 해킹을 억제해 주는 대신 참조 모델도 메모리에 두어야 합니다. 여기서는 검증기를 속이기 어려우므로 이 항을 쓰지 않습니다. $\pi_{\mathrm{old}}$도 모델을 복사해 둘 필요 없이, 뽑을 때의 로그 확률만 적어 두면 됩니다.

# %% [markdown] id="training" tags=["core"] minutes=8
# ## 손실은 0에 머무는데 정답률은 오릅니다
#
# 검증기, 어드밴티지, 손실을 합칠 차례입니다. 한 스텝은 뽑고, 채점하고, 어드밴티지를 구하고, 모델을 업데이트하는 일입니다. 응답을 뽑는 데는 시간이 많이 들기 때문에, 한 번 뽑은 응답을 절반씩 나누어 모델을 두 번 업데이트합니다. 두 번째에는 모델이 이미 바뀐 뒤라서 확률비가 1을 벗어나고, 많이 벗어난 토큰은 클리핑에 걸립니다.
#
# `token_logprobs`는 지금의 모델로 로그 확률을 다시 계산하고, `batch.logprobs`는 뽑을 때 적어 둔 상수라서 그래디언트가 흐르지 않습니다. 둘이 손실의 어느 자리에 들어가는지 눈여겨보세요. `clip_grad_norm_`은 확률비의 클리핑과는 다른 안전장치입니다. 파라미터별 기울기를 모은 벡터, 곧 그래디언트의 크기가 1을 넘으면 1로 줄이고, 줄이기 전의 크기를 돌려줍니다.

# %% id="step"
def grpo_step(model, optimiser, step, advantages_of, loss_of):
    _, rollout, rewards = collect(model, step)
    advantages = advantages_of(rewards).flatten()

    for rows in torch.arange(PROMPTS * GROUP).chunk(2):
        batch = rollout[rows]
        logprobs = token_logprobs(model, batch)
        loss = loss_of(logprobs, batch.logprobs, advantages[rows], batch.mask)
        optimiser.zero_grad()
        loss.backward()
        gradient = torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()

    tied = (rewards == rewards[:, :1]).all(dim=1).float().mean()
    return {"loss": loss.item(), "gradient": gradient.item(), "tied": tied.item()}

# %% [markdown] id="train-predict"
# 바깥 반복문은 학습률을 조금씩 줄이면서 10스텝마다 평가용 문제의 정답률을 잽니다. 정답을 따라 쓰게 하는 학습이라면 모델이 좋아질수록 손실이 내려갑니다. 이번에는 손실 곡선이 어떤 모양일지 예상해 보고 실행하세요.

# %% id="train-loop"
STEPS, LEARNING_RATE = 60, 2e-4


def accuracy(model):
    return countdown.attempts(model, held_out, 4, seed=SEED).float().mean().item()


def train(advantages_of, loss_of, start="countdown-base", until=STEPS):
    model = load_model(start)
    optimiser = torch.optim.Adam(model.parameters())
    log, curve = [], {0: accuracy(model)}
    progress = lesson.progress(until, lesson.text("held_out_accuracy"))
    for step in progress:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        log.append(grpo_step(model, optimiser, step, advantages_of, loss_of))
        if (step + 1) % 10 == 0:
            curve[step + 1] = accuracy(model)
            progress.watch(curve[step + 1])
    return model, curve, {name: torch.tensor([row[name] for row in log]) for name in log[0]}

# %% id="train"
trained, curve, log = train(my_advantages, my_loss)

# %% id="training-picture" tags=["plumbing"]
print(lesson.text("result", before=curve[0], after=curve[STEPS]))

tied_first, tied_last = log["tied"][:10].mean(), log["tied"][-10:].mean()
lesson.record(before=curve[0], after=curve[STEPS], largest_loss=log["loss"].abs().max())
lesson.record(tied_first=tied_first, tied_last=tied_last, early=curve[10])
lesson.claim("claim.learns", curve[0] < 0.3 and curve[STEPS] > 0.7)
lesson.claim("claim.early", curve[10] > (curve[0] + curve[STEPS]) / 2)
lesson.claim("claim.flat_loss", log["loss"].abs().max() < 0.1)
lesson.claim("claim.more_ties", tied_last > tied_first + 0.3)

figure, (left, middle, right) = plots.figure(3, height=2.8)
left.plot(curve.keys(), curve.values(), "o-")
left.set(ylabel=lesson.text("held_out_accuracy"), ylim=(0, 1))
middle.plot(log["loss"], color=plots.RED, linewidth=1.2)
middle.set(ylabel=lesson.text("loss"), ylim=(-0.5, 0.5))
right.plot(log["tied"], color=plots.GREEN, linewidth=1.2)
right.set(ylabel=lesson.text("tied"), ylim=(0, 1))
for axes in (left, middle, right):
    axes.set_xlabel(lesson.text("step"))
lesson.show(figure, "figure.training")

# %% [markdown] id="training-reading"
# 왼쪽의 정답률은 10스텝 만에 {{before:.0%}}에서 {{early:.0%}}까지 뛰고, 그 뒤로는 천천히 올라 {{after:.0%}}에 이릅니다. 그런데 가운데의 손실은 가장 클 때도 절댓값이 {{largest_loss:.3f}}에 불과합니다. 확률비가 1이면 손실은 어드밴티지의 평균에 음수 부호를 붙인 값인데, 어드밴티지는 그룹마다 합이 0이 되도록 만들었기 때문입니다. 모델이 좋아지면 베이스라인도 같이 올라가므로 이 사정은 끝까지 그대로입니다. 그림은 스텝마다 두 번째로 업데이트할 때의 손실이라, 확률비가 조금 움직인 만큼만 0에서 벗어납니다.
#
# 값이 0이라고 기울기도 0인 것은 아닙니다. 함수 $f(u) = u - 1$도 $u = 1$에서 값은 0이지만 기울기는 1입니다. 파라미터에 대한 미분을 $\nabla_\theta$로 쓰고 직접 계산해 봅시다. 확률비가 1 근처이면 클리핑이 없어 $J_{i,t} = \rho_{i,t} A_i$입니다. 확률비의 분모는 상수이고 $(\log f)' = f'/f$이므로 $\nabla_\theta \rho = \rho \nabla_\theta \log \pi_\theta$입니다. 여기에 $\rho = 1$을 넣으면 다음이 남습니다.
#
# $$
# \nabla_\theta J_{i,t} = A_i \nabla_\theta \log \pi_\theta(y_{i,t} \mid x, y_{i,\lt t})
# $$
#
# 어드밴티지에 곱하는 벡터가 응답마다 달라서, 어드밴티지의 합이 0이어도 그래디언트는 상쇄되지 않습니다. [L00](L00_map.ipynb)의 반복문도 같은 꼴이었고, 그때의 `above_mean`이 어드밴티지였습니다. GRPO는 거기에 표준편차로 나누기, 길이로 나누기, 클리핑을 더한 것입니다. 두 나눗셈은 보상의 단위나 응답의 길이가 달라도 그래디언트의 크기를 비슷하게 맞춰 주고, 클리핑은 한 번 뽑은 응답으로 여러 번 업데이트할 때 모델을 지켜 줍니다. 다만 이 작은 과제에서는 셋의 효과가 잘 드러나지 않습니다. 왼쪽 곡선을 셋 없이 학습한 L00의 정답률 곡선과 비교해 보세요. 표준편차로 나눌 때의 부작용은 마지막 심화 절에서, 길이로 나눌 때의 부작용은 [L13](L13_grpo_variants.ipynb)에서 봅니다.
#
# 오른쪽 그림은 학습이 갈수록 느려지는 이유 하나를 보여 줍니다. 동점 그룹이 처음 10스텝에는 {{tied_first:.0%}}였다가 마지막 10스텝에는 {{tied_last:.0%}}가 됩니다. 잘 풀게 될수록 뽑아도 학습에 도움이 되지 않는 응답이 늘어납니다.
#
# **직접 해 보기.** 연습 문제 3을 풀었다면 손실의 부호를 뒤집고, 검사 셀을 `my_loss = lesson.check("grpo_loss", grpo_loss, insist=True)`로 바꾼 뒤 연습 문제 셀부터 여기까지 다시 실행해 보세요. 그러면 검사를 통과하지 못한 함수도 그대로 학습에 씁니다. 정답률은 어디로 갈까요? 확인한 뒤에는 원래대로 되돌리고 다시 실행하세요.
#
# <details><summary>결과</summary>
#
# 모델이 나쁜 응답을 골라 배워서 정답률이 0에 가깝게 떨어집니다. 그동안에도 손실은 0 근처입니다.
#
# </details>

# %% [markdown] id="controls" tags=["deep-dive"] minutes=8
# ## 고장 난 학습도 손실은 0입니다
#
# 손실이 늘 0 근처라면 손실만 봐서는 고장을 알아챌 수 없습니다. 두 가지를 일부러 망가뜨려 봅시다.
#
# 첫째는 GRPO를 직접 구현할 때 흔히 빠지는 함정입니다. "어차피 방금 이 모델로 뽑았으니까" 하고 `old_logprobs` 자리에도 `logprobs`를 넣습니다. 값은 거의 같으니 괜찮아 보입니다.
#
# 둘째는 대조 실험입니다. 보상을 응답들 사이에서 마구 섞어서, 보상의 분포는 그대로 두고 어느 응답이 받았는지만 지웁니다. 그래도 정답률이 오른다면 모델은 보상이 아닌 다른 것 덕분에 좋아진 것입니다. 각각의 정답률이 오를지, 그대로일지, 떨어질지 예상해 보세요.

# %% id="broken-runs"
def loss_without_old(logprobs, old_logprobs, advantages, mask):
    return my_loss(logprobs, logprobs, advantages, mask)


def shuffled_advantages(rewards):
    return my_advantages(rewards.flatten()[torch.randperm(rewards.numel())].view_as(rewards))


torch.manual_seed(SEED)  # the same shuffles each time this cell runs
_, stuck_curve, stuck_log = train(my_advantages, loss_without_old, until=10)
_, shuffled_curve, shuffled_log = train(shuffled_advantages, my_loss, until=20)

# %% id="broken-table" tags=["plumbing"]
runs = {
    "grpo": (curve, log),
    "stuck": (stuck_curve, stuck_log),
    "shuffled": (shuffled_curve, shuffled_log),
}
summary = []
for name, (its_curve, its_log) in runs.items():
    loss, gradient = its_log["loss"][:10].abs().mean(), its_log["gradient"][:10].mean()
    summary.append([lesson.text(name), f"{loss:.3f}", f"{gradient:.2f}", f"{its_curve[10]:.0%}"])
lesson.table("first_steps", summary)
lesson.record(shuffled_20=shuffled_curve[20], grpo_20=curve[20])
lesson.claim("claim.stuck", stuck_log["gradient"].max() < 1e-6)
lesson.claim("claim.shuffled", shuffled_curve[20] < curve[20] - 0.3)

# %% [markdown] id="broken-reading"
# 세 학습 모두 손실은 0에 가깝습니다. 차이는 그래디언트와 정답률에 있습니다. 함정에 빠진 학습은 그래디언트가 0이라 모델이 조금도 바뀌지 않았습니다. `logprobs - logprobs`는 $\theta$가 어떻든 0이어서 확률비가 상수가 되기 때문입니다. 분모는 그래디언트가 흐르지 않는 고정된 수여야 합니다. 뽑을 때 적어 둔 값을 쓰거나, 뽑자마자 한 번만 업데이트한다면 `logprobs.detach()`를 쓰세요.
#
# 보상을 섞은 학습은 그래디언트가 있지만 방향이 제멋대로입니다. 아무 방향으로나 업데이트하면 알던 것도 망가지기 쉬워서, 정답률은 대개 떨어집니다. 20스텝 뒤 정답률이 {{shuffled_20:.0%}}에 그쳐, 제대로 학습했을 때의 {{grpo_20:.0%}}에 한참 못 미칩니다. 한 번의 실행은 운일 수도 있으니, 난수의 **시드**(seed)를 다섯 가지로 바꿔 끝까지 돌려 둔 기록과 겹쳐 봅시다.

# %% id="controls-picture" tags=["plumbing"]
def draw_comparison(runs, description):
    """runs: (name, colour, marker, this notebook's curve), where the name has recorded results."""
    figure, axes = plots.figure(width=7.6)
    for name, colour, marker, live in runs:
        recorded = [card["evaluations"] for card in lesson.recorded(f"countdown-{name}")]
        steps = [point["step"] for point in recorded[0]]
        scores = torch.tensor([[point["pass@1"] for point in points] for points in recorded])
        label = lesson.text("recorded", name=lesson.text(name), seeds=len(recorded))
        low, high = scores.aminmax(dim=0)
        axes.fill_between(steps, low, high, color=colour, alpha=0.25, label=label)
        label = lesson.text("live", name=lesson.text(name))
        axes.plot(live.keys(), live.values(), marker=marker, color=colour, label=label)
    axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("held_out_accuracy"), ylim=(0, 1))
    figure.legend(loc="outside right center")
    lesson.show(figure, description)


def final_scores(name):
    return [card["after"]["pass@1"] for card in lesson.recorded(f"countdown-{name}")]


grpo_run = ("grpo", plots.BLUE, "o", curve)
draw_comparison([grpo_run, ("shuffled", plots.ORANGE, "s", shuffled_curve)], "figure.shuffled")
lesson.record(grpo_low=min(final_scores("grpo")), grpo_high=max(final_scores("grpo")))
lesson.record(shuffled_high=max(final_scores("shuffled")))
lesson.claim("claim.shuffled_recorded", max(final_scores("shuffled")) < curve[0] + 0.05)

# %% [markdown] id="controls-reading"
# 선은 방금 실행한 결과이고, 띠는 기록된 시드들의 최저와 최고 사이입니다. 정답률도 응답을 뽑아서 재는 값이라 선이 띠를 벗어날 수도 있습니다. GRPO의 최종 정답률은 기록된 시드 모두에서 {{grpo_low:.1%}}에서 {{grpo_high:.1%}} 사이이고, 보상을 섞으면 가장 좋은 시드도 {{shuffled_high:.0%}}에 그칩니다. 정답률을 올린 것은 어느 응답이 나았는지를 알려 주는 정보였습니다. 강좌 폴더에서 `python -m benchmarks.record`를 실행하면 이 기록을 다시 만들 수 있습니다.

# %% [markdown] id="what-changed" tags=["deep-dive"] minutes=7
# ## 이 과제에서는 풀 수 있는 문제가 늘었다기보다 실수가 줄었습니다
#
# 베이스 모델은 두 단계로 만들었습니다. 먼저 학습용 문제의 올바른 풀이를 오래 따라 쓰게 했고, 끝으로 올바른 풀이가 25%뿐인 엉성한 글을 잠깐 따라 쓰게 했습니다. 실력을 심어 놓고 일부러 덮어 둔 모델입니다. 그렇다면 GRPO가 한 일을 두고 두 가지 의심이 생깁니다.
#
# 하나는 원래 풀 수 있던 문제만 푸는 것 아니냐는 의심입니다. 이것은 $k$번 풀어 한 번이라도 맞힐 확률인 **pass@k**로 확인합니다. 지금까지 잰 정답률이 pass@1입니다. 한 문제에서 응답 $n$개를 뽑아 $c$개가 맞았다면, 그중 $k$개를 골랐을 때 전부 틀릴 확률을 1에서 빼서 구합니다. $\binom{n}{k}$는 $n$개에서 $k$개를 고르는 경우의 수입니다. 4개 중 1개가 맞았다면 둘씩 고르는 6가지 중 3가지가 전부 오답이므로 pass@2는 0.5입니다.
#
# $$
# \mathrm{pass@}k = 1 - \binom{n-c}{k} \Big/ \binom{n}{k}
# $$
#
# 다른 하나는 확률이 낮은 토큰을 덜 뽑게 된 것뿐 아니냐는 의심입니다. 그런 효과라면 학습 없이 **온도**(temperature)만 낮춰도 얻습니다. 온도를 1보다 낮추면 확률이 높은 토큰이 더 자주 뽑히고, 0에서는 가장 높은 토큰만 고릅니다. 이것을 **그리디**(greedy) 디코딩이라고 합니다. 토큰의 순위는 온도로 바뀌지 않으므로, GRPO가 온도만 낮춘 셈이라면 그리디 정답률은 그대로여야 합니다.
#
# pass@k는 평가용 문제 가운데 100개에서만 128번씩 뽑아 재므로, 왼쪽 끝의 값이 앞의 정답률과 몇 퍼센트포인트씩 다를 수 있습니다. 숫자와 연산을 아무렇게나 찍었을 때의 값도 함께 그려서 비교 기준으로 삼겠습니다.

# %% id="guessing"
def chance_by_guessing(problem):
    """The share of all ways to combine the three numbers that reach the target."""
    guesses = [
        shape.format(a, first, b, second, c)
        for (a, b, c), first, second in product(permutations(problem.numbers), "+-*/", "+-*/")
        for shape in ("({}{}{}){}{}", "{}{}({}{}{})")
    ]
    values = [countdown.parse_expression(guess).value for guess in guesses]
    return values.count(problem.target) / len(values)


chances_by_guessing = torch.tensor([chance_by_guessing(problem) for problem in held_out[:100]])

# %% id="pass-at-k"
tries = [1, 2, 4, 8, 16, 32, 64, 128]
contenders = {"base": (base, 1.0), "cooled": (base, 0.3), "trained": (trained, 1.0)}
passes = {}
for name, (model, temperature) in contenders.items():
    correct = countdown.attempts(model, held_out[:100], 128, temperature=temperature, seed=SEED)
    passes[name] = [pass_at_k(correct, k).mean().item() for k in tries]
passes["guessing"] = [(1 - (1 - chances_by_guessing) ** k).mean().item() for k in tries]
greedy = [
    countdown.attempts(m, held_out, temperature=0).float().mean().item() for m in (base, trained)
]

# %% id="pass-claims" tags=["plumbing"]
figure, (left, right) = plots.figure(2, width_ratios=[2, 1], sharey=True)
looks = [(plots.GREY, "s--"), (plots.ORANGE, "^-."), (plots.BLUE, "o-"), ("black", ":")]
for name, (colour, style) in zip(passes, looks, strict=True):
    left.plot(tries, passes[name], style, color=colour, label=lesson.text(name))
left.set(xscale="log", xlabel=lesson.text("tries"), ylabel="pass@k", ylim=(0, 1.05))
left.set_xticks(tries, labels=tries)
left.minorticks_off()
figure.legend(loc="outside upper center", ncols=4)

names = [lesson.text("base"), lesson.text("trained")]
bars = right.bar(names, greedy, color=[plots.GREY, plots.BLUE])
right.bar_label(bars, fmt="%.2f")
right.set_ylabel(lesson.text("greedy_accuracy"))
lesson.show(figure, "figure.pass_at_k")

pretraining = lesson.recorded("countdown-pretrain")[0]["evaluations"]
clean = next(point["pass@1"] for point in pretraining if point["step"] == 9850)
print(lesson.text("clean_stage", value=clean))

before, cooled, after, guessed = (dict(zip(tries, row, strict=True)) for row in passes.values())
lesson.record(base_1=before[1], base_8=before[8], base_128=before[128], trained_128=after[128])
lesson.record(cooled_1=cooled[1], guessing_8=guessed[8], guessing_128=guessed[128])
lesson.record(greedy_before=greedy[0], greedy_after=greedy[1], clean=clean)
lesson.claim("claim.gap_closes", abs(after[128] - before[128]) < 0.08)
lesson.claim("claim.guessing", guessed[128] > 0.8 and before[8] > guessed[8] + 0.2)
lesson.claim("claim.recovered", abs(curve[STEPS] - clean) < 0.1)
lesson.claim("claim.not_temperature", greedy[1] > greedy[0] + 0.2 and after[1] > cooled[1] + 0.2)

# %% [markdown] id="pass-reading"
# 첫째 의심은 대체로 맞습니다. 왼쪽 그림에서 회색 선과 파란 선은 $k$가 커질수록 가까워져서, pass@128은 학습 전이 {{base_128:.0%}}, 학습 후가 {{trained_128:.0%}}입니다. 끝에서는 베이스 모델이 앞서기도 하지만, 몇 문제의 차이는 운으로도 생깁니다. 학습한 모델이 푸는 문제는 베이스 모델도 가끔은 풀던 문제입니다.
#
# 다만 pass@128만 보고 실력이 숨어 있었다고 말할 수는 없습니다. 가능한 식이 몇 가지 안 되어서, 찍기만 해도(검은 점선) 128번이면 {{guessing_128:.0%}}를 맞히기 때문입니다. 더 나은 증거는 따로 있습니다. pass@8에서 베이스 모델은 {{base_8:.0%}}, 찍기는 {{guessing_8:.0%}}이고, 엉성한 글을 보기 직전의 모델은 한 번에 맞히는 비율이 이미 {{clean:.0%}}였습니다. 앞에서 GRPO로 도달한 {{after:.0%}}와 비슷한 수준입니다. GRPO는 덮여 있던 실력을 되찾아 첫 시도에 나오게 한 것입니다. 큰 모델에서도 Shao 외(2024)는 $k$가 크면 pass@k가 나아지지 않았다고, Yue 외(2025)는 오히려 베이스 모델이 앞섰다고 보고했습니다.
#
# 그렇다고 강화학습이 베이스 모델을 넘어서지 못한다는 법칙이 있는 것은 아닙니다. 카운트다운에는 애초에 베이스 모델의 손이 닿지 않는 문제가 거의 없었습니다. [L17](L17_reasoning.ipynb)에서는 베이스 모델이 여러 번 시도해도 찍는 수준을 벗어나지 못하는 문제를, 쉬운 문제부터 밟아 올라가 풀게 만듭니다.
#
# 둘째 의심은 맞지 않습니다. 온도를 0.3까지 낮추면 베이스 모델의 pass@1도 {{base_1:.0%}}에서 {{cooled_1:.0%}}까지 오르지만 파란 선에는 닿지 못합니다. 무엇보다 오른쪽의 그리디 정답률이 {{greedy_before:.0%}}에서 {{greedy_after:.0%}}까지 올랐습니다. 모델이 첫손에 꼽는 토큰 자체가 바뀐 것입니다.

# %% [markdown] id="weak" tags=["deep-dive"] minutes=5
# ## 베이스 모델이 약하면 덜 오릅니다
#
# GRPO가 숨은 실력을 꺼내는 것이라면, 숨은 실력이 적은 모델에서는 얻는 것도 적어야 합니다. `countdown-weak`는 크기도, 글을 따라 쓰게 한 **사전 학습**(pre-training)의 스텝 수도 베이스 모델과 같지만, 처음부터 끝까지 엉성한 글만 본 모델입니다. 올바른 풀이만 모아서 본 적이 없습니다. 같은 코드, 같은 설정으로 학습하면 베이스 모델을 따라잡을까요? 직접 돌리는 것은 20스텝까지이고, 그 뒤는 기록으로 봅니다. 그림은 첫 심화 절의 코드로 그리므로 그 절을 먼저 실행하세요.

# %% id="weak-run"
_, weak_curve, _ = train(my_advantages, my_loss, start="countdown-weak", until=20)

# %% id="weak-picture" tags=["plumbing"]
draw_comparison([grpo_run, ("weak", plots.PURPLE, "D", weak_curve)], "figure.weak")

lesson.record(weak_before=weak_curve[0], weak_after=weak_curve[20])
lesson.record(weak_high=max(final_scores("weak")))
lesson.claim("claim.weak", 0.03 < weak_curve[20] - weak_curve[0] < curve[20] - curve[0] - 0.2)

# %% [markdown] id="weak-reading"
# 같은 스텝 수로는 따라잡지 못합니다. 약한 모델도 20스텝 동안 {{weak_before:.0%}}에서 {{weak_after:.0%}}까지 오르기는 합니다. 하지만 조금 앞선 {{before:.0%}}에서 출발한 베이스 모델(파란 선)은 그때 벌써 {{grpo_20:.0%}}입니다. 처음 정답률이 비슷해도 숨은 실력은 크게 다를 수 있습니다. 끝까지 돌린 기록에서도 약한 모델은 가장 좋은 시드가 {{weak_high:.0%}}에 그칩니다. 알고리즘과 보상이 똑같은데도 결과가 이만큼 다릅니다. 그러니 "GRPO로 정답률이 이만큼 올랐다"는 결과를 읽을 때는 어떤 모델에서 출발했는지부터 확인하세요.

# %% [markdown] id="leave-one-out" tags=["deep-dive"] minutes=12
# ## 표준편차로 나누면 문제마다 비중이 달라집니다
#
# GRPO의 어드밴티지에는 따져 볼 선택이 둘 있습니다. 표준편차로 나눈다는 것과, 그룹 평균에 평가받는 응답 자신의 보상도 넣는다는 것입니다. 보상이 1, 0, 0, 0일 때 첫 응답은 자기가 올려 놓은 평균 0.25와 비교됩니다. **RLOO**(REINFORCE Leave-One-Out)는 자신을 제외한 나머지의 평균과 비교하고, 표준편차로 나누지 않습니다. [L07](L07_reinforce.ipynb)의 `subtract_baseline`을 그룹마다 적용한 것입니다.
#
# $$
# A_i = r_i - \frac{1}{G-1} \sum_{j \ne i} r_j
# $$
#
# 같은 예에서 어드밴티지는 1, -1/3, -1/3, -1/3입니다. 정말 키우고 싶은 것은 보상의 평균인 **기대 보상**이고, 그 그래디언트는 $r \nabla_\theta \log \pi_\theta$의 평균입니다([L07](L07_reinforce.ipynb)). 확률의 합은 늘 1이라 $\nabla_\theta \log \pi_\theta$의 평균은 0이므로, 응답 $i$와 무관한 베이스라인은 빼도 평균이 달라지지 않습니다. 그래서 RLOO의 그래디언트는 평균적으로 진짜 그래디언트와 같습니다. 이를 두고 **편향**(bias)이 없다고 합니다.
#
# **연습 문제 4.** 이 어드밴티지를 작성하세요. 입력과 출력의 모양은 연습 문제 2와 같습니다.

# %% id="write-leave-one-out" tags=["exercise"]
from rl_core.maths import leave_one_out_advantages  # exercise

# %% [markdown] id="leave-one-out-hint" tags=["hint"]
# 반복문은 필요 없습니다. 행의 합에서 자기 보상을 빼면 나머지의 합이 됩니다. $G$는 `rewards.shape[1]`입니다.

# %% id="check-leave-one-out"
my_leave_one_out = lesson.check("leave_one_out_advantages", leave_one_out_advantages)

# %% [markdown] id="bias-intro"
# 편향은 직접 계산해 볼 수 있습니다. 파라미터가 $\theta$ 하나뿐이고, 확률 $p = 1/(1+e^{-\theta})$로 정답(보상 1)을, 아니면 오답(보상 0)을 내는 정책을 생각해 봅시다. 기대 보상은 $p$이고, 이를 미분한 진짜 그래디언트는 $p' = e^{-\theta}/(1+e^{-\theta})^2 = p(1-p)$입니다. 응답의 로그 확률을 미분하면 정답일 때 $p'/p = 1-p$, 오답일 때 $-p'/(1-p) = -p$입니다. 두 경우를 한 식으로 쓰면 $r_i - p$입니다. 여기에 어드밴티지를 곱해 평균한 것이 한 그룹에서 얻는 그래디언트입니다.
#
# 응답 8개가 맞고 틀리는 경우는 256가지뿐이니, 뽑지 않고 전부 더해서 그래디언트의 기댓값을 정확히 구할 수 있습니다. 그 값을 진짜 그래디언트로 나눠 그립니다. 편향이 없다면 어느 $p$에서나 1이 나와야 합니다.

# %% id="bias"
outcomes = torch.cartesian_prod(*[torch.tensor([0.0, 1.0])] * GROUP)  # every group: [256, 8]
chances = torch.linspace(0.02, 0.98, 49)


def relative_gradient(advantages_of, p):
    probability = torch.where(outcomes == 1, p, 1 - p).prod(dim=1)
    estimate = (advantages_of(outcomes) * (outcomes - p)).mean(dim=1)
    return (probability * estimate).sum() / (p * (1 - p))


estimators = {
    "grpo": my_advantages,
    "rloo": my_leave_one_out,
    "mean_only": lambda rewards: rewards - rewards.mean(dim=1, keepdim=True),
}
scale = {
    name: torch.stack([relative_gradient(advantages_of, p) for p in chances])
    for name, advantages_of in estimators.items()
}

# %% id="bias-picture" tags=["plumbing"]
figure, axes = plots.figure(width=7.6)
lines = [(plots.BLUE, "-"), (plots.GREEN, "--"), (plots.GREY, ":")]
for name, (colour, style) in zip(scale, lines, strict=True):
    axes.plot(chances, scale[name], style, color=colour, label=lesson.text(name))
axes.set(xlabel=lesson.text("chance"), ylabel=lesson.text("relative_gradient"), ylim=(0, 2.7))
figure.legend(loc="outside right center")
lesson.show(figure, "figure.bias")

lesson.record(weight_edge=scale["grpo"][0], weight_middle=scale["grpo"][24])
lesson.claim("claim.unbiased", (scale["rloo"] - 1).abs().max() < 1e-3)
lesson.claim("claim.mean_only", (scale["mean_only"] - 7 / 8).abs().max() < 1e-3)
lesson.claim("claim.reweighted", scale["grpo"][0] > 1.2 * scale["grpo"][24])

# %% [markdown] id="bias-reading"
# RLOO는 정확히 1입니다. 자신을 포함한 평균만 빼면 $(G-1)/G = 7/8$배가 되는데, 모든 문제에서 같은 배율이라 학습률을 조금 낮춘 것과 다르지 않습니다. 눈여겨볼 것은 GRPO의 휜 모양입니다. 반반인 문제에는 {{weight_middle:.1f}}배, 거의 늘 틀리거나 거의 늘 맞히는 문제에는 {{weight_edge:.1f}}배의 무게가 실립니다. 결과가 한쪽으로 쏠린 그룹일수록 나누는 수인 표준편차가 작기 때문입니다.
#
# 이 차이가 실제 학습에서도 보일까요? RLOO는 토큰 하나하나가 아니라 응답 전체를 한 번의 선택으로 보기 때문에 손실도 조금 다릅니다. 토큰의 로그 확률을 먼저 더해서 응답마다 확률비를 하나만 만들고, 길이로 나누지 않습니다. 코드를 연습 문제 3과 견주어 본 뒤 어드밴티지와 손실을 둘 다 바꿔 학습해 봅시다. 기록을 읽는 데 첫 심화 절의 코드를 쓰므로 그 절을 먼저 실행해 두세요.

# %% id="rloo-loss"
from rl_core.maths import rloo_loss  # excerpt

# %% id="rloo-run"
_, rloo_curve, _ = train(my_leave_one_out, rloo_loss, until=20)

# %% id="rloo-picture" tags=["plumbing"]
rloo_scores, grpo_scores = final_scores("rloo"), final_scores("grpo")

figure, (left, right) = plots.figure(2, height=2.8, width_ratios=[2, 1])
methods = [
    ("GRPO", curve, grpo_scores, plots.BLUE, "o"),
    ("RLOO", rloo_curve, rloo_scores, plots.GREEN, "^"),
]
for name, live, scores, colour, marker in methods:
    left.plot(live.keys(), live.values(), marker=marker, color=colour, label=name)
    right.scatter([name] * len(scores), scores, marker=marker, color=colour, alpha=0.6)
left.set(title=lesson.text("this_run"), xlabel=lesson.text("step"), ylim=(0, 1))
left.set_ylabel(lesson.text("held_out_accuracy"))
left.legend(loc="lower right")
right.set(title=lesson.text("each_seed"), ylabel=lesson.text("final_accuracy"), xlim=(-0.7, 1.7))
lesson.show(figure, "figure.rloo")

lesson.record(rloo_low=min(rloo_scores), rloo_high=max(rloo_scores))
lesson.claim("claim.rloo_learns", rloo_curve[20] > curve[0] + 0.3)
overlap = min(rloo_scores) < max(grpo_scores) and min(grpo_scores) < max(rloo_scores)
lesson.claim("claim.overlap", overlap)

# %% [markdown] id="rloo-reading"
# 시간을 아끼려고 RLOO는 20스텝만 돌렸는데, 거기까지 왼쪽의 두 곡선은 비슷하게 오릅니다. 오른쪽은 끝까지 돌린 기록의 최종 정답률을 시드마다 찍고 세로축을 확대한 것입니다. RLOO는 {{rloo_low:.1%}}에서 {{rloo_high:.1%}} 사이, GRPO는 {{grpo_low:.1%}}에서 {{grpo_high:.1%}} 사이입니다. 시드만 바꿔도 생기는 정도의 차이이니 이 실험으로는 우열을 가릴 수 없습니다. 이 과제에서는 어드밴티지를 어떻게 계산하느냐보다 어떤 모델에서 출발하느냐가 훨씬 중요했습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 비교할 응답만 있으면 가치 모델이 필요 없습니다
#
# GRPO는 한 문제의 응답들을 검증기로 채점하고, 그룹 안에서 표준화한 보상을 어드밴티지로 삼아, 클리핑한 확률비로 모델을 업데이트합니다. 가치 모델을 없앤 대신 문제마다 응답을 여러 개 뽑는 비용을 치릅니다. 손실은 알려 주는 것이 거의 없습니다. 모델이 바뀌고 있는지는 그래디언트의 크기로, 좋아지고 있는지는 평가용 문제의 정답률로 판단합니다.
#
# 이 과제에서 모델이 얻은 것은 주로 꾸준함입니다. 베이스 모델이 여러 번 풀어야 한 번 맞히던 문제를 이제는 첫 번에 맞힙니다. 심화 절에서는 이것을 $k$번 풀어 한 번이라도 맞힐 확률인 **pass@k**로 잽니다. 베이스 모델이 못 풀던 문제까지 풀게 되는 경우는 [L17](L17_reasoning.ipynb)에서 봅니다.
#
# <details><summary>보상이 1, 1, 0, 0인 그룹의 어드밴티지는 얼마일까요? 모든 보상에 10을 더하면 어떻게 될까요?</summary>
#
# 평균이 0.5, 표본 표준편차가 약 0.577이므로 정답 둘은 약 0.87, 오답 둘은 약 -0.87입니다. 10을 더해도 평균이 함께 올라가므로 어드밴티지는 그대로입니다.
#
# </details>
#
# <details><summary>동료가 "손실이 처음부터 0이라 학습이 안 되는 것 같다"고 합니다. 무엇을 확인하라고 하겠습니까?</summary>
#
# 손실이 0인 것은 정상이니 그래디언트의 크기를 보라고 합니다. 그것도 0이라면 그룹이 모두 동점은 아닌지, 상수여야 할 `old_logprobs` 자리에 `logprobs`를 그대로 넣지는 않았는지 확인합니다. 그렇게 넣으면 확률비가 파라미터와 상관없이 1입니다. 0이 아니라면 평가용 문제의 정답률을 봅니다.
#
# </details>
#
# <details><summary>어드밴티지가 음수인 토큰의 확률비가 1.5입니다. 클리핑이 이 토큰의 그래디언트를 없앨까요?</summary>
#
# 아닙니다. 나쁜 응답의 확률이 오히려 올라간 경우라서 $\min$이 자르지 않은 쪽을 고르고, 그래디언트가 확률을 도로 내립니다.
#
# </details>
#
# <details><summary>(심화) 학습 뒤에 pass@1은 크게 올랐는데 pass@128은 그대로입니다. 무엇을 알 수 있고, 온도를 낮춘 것과는 어떻게 구별할까요?</summary>
#
# 이미 가끔 풀던 문제를 더 꾸준히 풀게 되었다는 뜻입니다. 그 '가끔'이 실력이었는지 운이었는지는 찍기와 비교해야 압니다. 온도는 그리디 응답을 바꾸지 못하므로, 그리디 정답률도 올랐는지 보면 구별할 수 있습니다.
#
# </details>
#
# 같은 학습을 노트북 밖에서 하려면 JupyterLab의 터미널에서 `rl-core train countdown-grpo`를 실행하세요. 뒤에 `--set kl_weight=0.04`를 붙이면 KL 페널티가 켜집니다. [L14](L14_real_models.ipynb)에서는 같은 손실로 실제 모델을 학습시키고, [L15](L15_agents.ipynb)에서는 도구를 쓰는 에이전트를 학습시킵니다.
#
# ### 참고 자료
#
# - Shao 외(2024), [DeepSeekMath](https://arxiv.org/abs/2402.03300). GRPO의 손실과 어드밴티지는 4.1절에, pass@k 분석은 5.2.2절에 있습니다. 논문의 식에는 `eps`가 없습니다.
# - Ahmadian 외(2024), [Back to Basics](https://arxiv.org/abs/2402.14740). Kool 외(2019)가 제안한 RLOO를 언어 모델에 적용했습니다.
# - Yue 외(2025), [Does Reinforcement Learning Really Incentivize Reasoning Capacity in LLMs Beyond the Base Model?](https://arxiv.org/abs/2504.13837) 여러 큰 모델에서 학습 전후의 pass@k를 비교합니다.
# - OpenAI, [HumanEval의 평가 코드](https://github.com/openai/human-eval). 여기서 쓴 pass@k 추정식의 출처입니다.
