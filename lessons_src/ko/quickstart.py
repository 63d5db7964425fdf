# %% [markdown] id="title"
# # 빠른 시작 · 손실 함수 하나로 언어 모델 가르치기
#
# 4단계 계산까지만 읽어 본 언어 모델이, 답이 맞았는지만 듣고 16단계 문제를 풀게 될까요? 됩니다. 이렇게 모델이 스스로 낸 답의 점수로 배우는 것이 강화학습이고, 여기서 쓸 방법은 추론 모델의 학습에도 쓰이는 **GRPO**(Group Relative Policy Optimization)입니다. 15분 동안 그 결과를 먼저 보고, GRPO의 손실 함수를 직접 작성한 뒤, 그 함수로 작은 모델을 학습시켜 봅시다.
#
# 파이썬을 알고 PyTorch 텐서를 본 적이 있으면 충분합니다. GPU는 필요 없고, 계산에는 1분쯤 걸립니다. 셀은 위에서부터 Shift+Enter로 실행하세요. 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0
REAL_MODEL = False  # True: the last section downloads a real model and trains it
REAL_STEPS = 20

# %% id="imports"
import random

import torch

from rl_core import plots
from rl_core.lesson import Lesson
from rl_core.lesson.working import draw_working
from rl_core.lm import load_model, sample, token_logprobs
from rl_core.maths import group_advantages
from rl_core.tasks import chain, countdown

lesson = Lesson("quickstart", LANG, SEED)

# %% [markdown] id="chain"
# 문제는 수 하나에 `+7`, `x3`, `99-`(99에서 빼기), `swap`(두 자리 맞바꾸기) 같은 연산을 차례로 적용하는 것입니다. 값은 100으로 나눈 나머지만 남기고, 단계마다 알파벳 이름표가 붙습니다. GRPO로 학습할 때는 짧은 문제에서 시작해 16단계가 넘는 문제까지 조금씩 늘려 냈습니다. 그때 내지 않은 16단계 문제 가운데 첫 번째를 학습 전과 후의 모델에 내 봅시다.

# %% id="chain-answers"
torch.manual_seed(SEED)
deep, thoughts = chain.problems(16, "test")[0], []
for name in ["chain-base", "chain-teacher"]:  # one model, before and after GRPO
    thinker = load_model(name)
    thoughts += sample(thinker, [deep.prompt], max_tokens=40).responses(thinker.tokenizer)

# %% id="chain-picture" tags=["plumbing"]
figure, spare = plots.figure(width=8.8, height=4.2)
spare.remove()
upper, lower = figure.subfigures(2, height_ratios=[1, 1.25])
named = dict(zip([lesson.text("before"), lesson.text("after")], thoughts, strict=True))
draw_working(upper.subplots(), deep, named, lesson.text("problem"))

recorded, ends = [card["evaluations"] for card in lesson.recorded("chain-grpo")], {}
for axes, measure in zip(lower.subplots(1, 2), ["pass@1", "length"], strict=True):
    values = torch.tensor([[point[measure] for point in points] for points in recorded])
    axes.plot([point["step"] for point in recorded[0]], values.T, color=plots.BLUE, linewidth=1.2)
    axes.set(xlabel=lesson.text("step"), ylim=(0, 1 if measure == "pass@1" else None))
    axes.set_title(lesson.text("chain.accuracy" if measure == "pass@1" else "chain.length"))
    ends[measure] = values.mean(dim=0)[[0, -1]]
lesson.show(figure, "figure.chain")

lesson.record(chain_before=ends["pass@1"][0], chain_after=ends["pass@1"][1])
lesson.claim("claim.chain", ends["pass@1"][0] < 0.05 and ends["pass@1"][1] > 0.7)
lesson.claim("claim.longer", ends["length"][1] > 3 * ends["length"][0])

# %% [markdown] id="chain-reading"
# 파란 칸은 맞는 값, ✗는 틀린 곳입니다. 학습 전의 모델은 몇 단계 못 가 헤매거나 그만두고 답을 찍지만, 학습한 모델은 한 단계씩 끝까지 적어 나갑니다. 길게 쓰라고 시킨 적은 없습니다. 곡선은 미리 돌려 둔 학습 다섯 번의 기록이고, 가로축은 문제의 단계가 아니라 학습 스텝입니다. 평균 정답률은 {{chain_before:.0%}}에서 {{chain_after:.0%}}까지 오릅니다. 응답은 먼저 길어졌다가 풀이에 꼭 필요한 35토큰(글 조각)에 자리 잡습니다. 터미널에서 `rl-core train chain-grpo`를 실행하면 몇 분 안에 같은 학습을 해 볼 수 있습니다.
#
# 다만 과제가 인공적이고, 낱낱의 연산은 모델이 미리 배웠으며, 모델도 글이 아무리 길어도 이름표로 다음 단계를 찾을 수 있게 설계했습니다. 자세한 실험은 [L17](L17_reasoning.ipynb)에 있습니다. 이제 더 빨리 끝나는 과제로 GRPO를 직접 만들어 봅시다.

# %% [markdown] id="group" tags=["core"] minutes=5
# ## 같은 문제의 응답끼리 비교하면 배울 방향이 나옵니다
#
# 이번 과제는 숫자 퍼즐입니다. 프롬프트가 `2 3 4 → 18:`이면 세 숫자를 한 번씩 쓰고 사칙연산으로 18을 만들어야 하니 `<answer>(4+2)*3</answer>`가 정답입니다. 채점은 프로그램이 합니다. 식을 이 두 태그로 감싸지 않으면 0점, 감싸면 0.3점, 주어진 숫자를 한 번씩 썼으면 0.5점, 계산 결과도 맞으면 1점이고, 이 점수를 **보상**(reward)이라고 합니다.
#
# 모델은 글 조각인 **토큰**(token)을 확률에 따라 하나씩 뽑아 쓰므로 같은 문제에도 매번 다르게 답합니다. 네 응답의 보상이 1, 0, 0, 0이었다고 해 봅시다. 평균 0.25를 빼고 표준편차 0.5($n-1$로 나누어 구한 값)로 나누면 1.5, -0.5, -0.5, -0.5입니다. 같은 문제의 다른 응답보다 얼마나 나았는지를 나타내는 이 값이 **어드밴티지**(advantage)입니다.
#
# `countdown-base`는 이 퍼즐을 미리 배웠지만 가끔만 맞히는 작은 모델입니다. 아래 셀은 문제 하나에서 응답 8개, 곧 **그룹**(group) 하나를 뽑아 채점합니다. `rollout`에는 뽑은 응답과 그때의 확률이 들어 있습니다.

# %% id="one-group"
GROUP = 8
training, held_out = countdown.problems("train"), countdown.problems("test")
base = load_model("countdown-base")


def attempt(model, problems):
    """Sample GROUP responses to each problem. The rewards have one row for each problem."""
    rollout = sample(model, [problem.prompt for problem in problems], group=GROUP)
    rewards = []
    for row, response in enumerate(rollout.responses(model.tokenizer)):
        problem = problems[row // GROUP]
        rewards.append(countdown.score(response, problem.numbers, problem.target).total)
    return rollout, torch.tensor(rewards).view(len(problems), GROUP)


torch.manual_seed(SEED)  # repeatable draws; without this line, each run writes new responses
example = training[11]  # an easy one, so that some responses are likely to be right
rollout, rewards = attempt(base, [example])
responses, advantages = rollout.responses(base.tokenizer), group_advantages(rewards)

# %% id="group-table" tags=["plumbing"]
rows = zip(responses, rewards[0].tolist(), advantages[0].tolist(), strict=True)
lesson.table("group", [(example.prompt, *row) for row in rows])

# %% [markdown] id="group-reading"
# 표의 마지막 열을 보세요. 평균보다 나은 응답은 양수, 못한 응답은 음수입니다. 오답도 형식과 숫자를 지켜 평균을 넘으면 양수이지만, 정답이 있으면 정답이 가장 큽니다. `<think>` 안의 풀이나 `hmm` 같은 군말은 보상과 상관없지만, 답의 식에 `=`까지 붙이면 형식 점수만 받습니다. 이제 양수인 응답은 더 자주, 음수인 응답은 덜 나오게 모델을 업데이트하면 됩니다.

# %% [markdown] id="loss" tags=["core"] minutes=5
# ## 손실은 좋은 응답의 확률을 조금만 올립니다
#
# 한꺼번에 뽑은 응답을 여러 번의 업데이트에 나누어 쓰므로, 그사이에 토큰의 확률이 달라집니다. 어떤 토큰의 확률이 뽑을 때는 0.50이었는데 모델을 업데이트한 지금은 0.55라면, 둘의 **확률비**(probability ratio) $\rho$는 1.1입니다. 그 응답의 어드밴티지를 $A$라고 할 때 $\rho A$를 키우면, $A$가 양수인 토큰의 확률은 오르고 음수인 토큰의 확률은 내려갑니다.
#
# 다만 응답 몇 개만 믿고 너무 많이 바꾸면 모델이 망가집니다. 그래서 확률비를 $1-\varepsilon$과 $1+\varepsilon$ 사이로 자른 값도 구합니다. 자르기 전과 후의 확률비에 각각 $A$를 곱하고, 두 곱 가운데 작은 쪽을 토큰의 점수 $J$로 씁니다. $\varepsilon$은 허용하는 변화의 폭이고, 코드에서는 `clip`입니다. 이것이 **클리핑**(clipping)입니다.
#
# $$
# J = \min\bigl(\rho A,\ \mathrm{clip}(\rho, 1-\varepsilon, 1+\varepsilon) A\bigr)
# $$
#
# $\varepsilon = 0.2$, $A = 1$이면 확률비를 1.5까지 올려도 $J$는 1.2에 그치니 더 올릴 이유가 없습니다. $A = -1$이면 같은 확률비에서 -1.5입니다. 잘못된 방향의 변화는 자르지 않고 그대로 셉니다. 손실은 토큰마다 구한 $J$를 응답 안에서 평균하고, 다시 응답끼리 평균한 뒤, 부호를 뒤집은 값입니다. 부호를 뒤집는 것은 학습이 손실을 줄이는 쪽으로 가중치를 업데이트하기 때문입니다.
#
# **연습 문제.** `raise`로 시작하는 줄을 지우고 손실을 작성해 보세요. 네 줄이면 됩니다.
#
# 1. `logprobs`와 `old_logprobs`는 지금의 확률과 뽑을 때의 확률에 로그를 취한 값이고, 한 행이 한 응답입니다. 둘의 차에 `.exp()`를 취하면 확률비입니다.
# 2. 확률비에 어드밴티지를 곱합니다. `advantages[:, None]`처럼 쓰면 한 행의 모든 토큰에 같은 값이 곱해집니다.
# 3. `.clamp(1 - clip, 1 + clip)`으로 자른 확률비에도 곱하고, `torch.minimum`으로 작은 쪽을 고릅니다.
# 4. 짧은 응답의 행에는 빈자리가 있어서, `mask`가 모델이 쓴 토큰을 표시합니다. `masked_mean(values, mask)`는 행마다 그 토큰만 평균합니다. 그 결과를 평균하고 부호를 뒤집습니다.
#
# 그다음 셀이 함수를 검사하고, 틀렸다면 어디가 틀렸는지 알려 줍니다. 건너뛰면 라이브러리의 함수로 이어 갑니다.

# %% id="write-loss" tags=["exercise"]
from rl_core.maths import grpo_loss  # exercise

# %% [markdown] id="loss-hint" tags=["hint"]
# `ratio = (logprobs - old_logprobs).exp()`로 시작하세요. 작은 쪽은 어드밴티지를 곱한 뒤에 골라야 합니다. 음수를 곱하면 대소가 뒤집히기 때문입니다.

# %% id="check-loss"
my_loss = lesson.check("grpo_loss", grpo_loss)

# %% [markdown] id="training" tags=["core"] minutes=5
# ## 처음 보는 문제의 정답률은 어떻게 될까요?
#
# 학습 한 스텝에서는 문제 32개의 응답을 뽑아 채점하고, 절반씩 나누어 모델을 두 번 업데이트합니다. 첫 업데이트에서는 모델이 뽑을 때 그대로여서 확률비가 1이고, 두 번째에는 조금 달라집니다. `token_logprobs`는 지금의 로그 확률을 계산하고, `batch.logprobs`는 뽑을 때 적어 둔 값입니다. 모델은 정답 식을 보지 못하고, 자기 응답의 점수만 받습니다.

# %% id="step"
def grpo_step(model, optimiser, problems):
    rollout, rewards = attempt(model, problems)
    advantages = group_advantages(rewards).flatten()
    for rows in torch.arange(len(advantages)).chunk(2):
        batch = rollout[rows]
        loss = my_loss(token_logprobs(model, batch), batch.logprobs, advantages[rows], batch.mask)
        optimiser.zero_grad()
        loss.backward()  # find which way each weight should move
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)  # cap an unusually large move
        optimiser.step()
    return loss.item()

# %% [markdown] id="predict"
# 이 스텝을 40번 되풀이하면서, 학습에 쓰지 않는 **평가용 문제** 500개의 정답률을 잽니다. 이 문제들은 모델이 미리 배울 때도 쓰지 않았습니다. 정답률과 손실이 각각 어떤 모양을 그릴지 예상한 뒤 실행하세요.

# %% id="train"
def accuracy(model):
    """Sample 2 responses to each held-out problem, and return the share that are right."""
    return countdown.attempts(model, held_out, 2, seed=SEED).float().mean().item()


STEPS = 40
model, picker = load_model("countdown-base"), random.Random(SEED)
optimiser = torch.optim.Adam(model.parameters())
accuracies, losses = {0: accuracy(model)}, []
progress = lesson.progress(STEPS, lesson.text("held_out_accuracy"))
for step in progress:
    optimiser.param_groups[0]["lr"] = 2e-4 * (1 - step / STEPS)  # smaller moves towards the end
    losses.append(grpo_step(model, optimiser, picker.sample(training, 32)))
    if (step + 1) % 5 == 0:
        accuracies[step + 1] = accuracy(model)
        progress.watch(accuracies[step + 1])

# %% id="picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=2.8)
left.plot(accuracies.keys(), accuracies.values(), "o-")
left.set(xlabel=lesson.text("step"), ylabel=lesson.text("held_out_accuracy"), ylim=(0, 1))
right.plot(range(1, STEPS + 1), losses, color=plots.RED, linewidth=1.2)
right.set(xlabel=lesson.text("step"), ylabel=lesson.text("loss"), ylim=(-0.1, 0.1))
lesson.show(figure, "figure.training")

lesson.record(before=accuracies[0], after=accuracies[STEPS])
lesson.claim("claim.learns", accuracies[0] < 0.3 and accuracies[STEPS] > 0.6)
lesson.claim("claim.flat_loss", max(map(abs, losses)) < 0.1)

# %% [markdown] id="training-reading"
# 왼쪽의 정답률은 {{before:.0%}}에서 {{after:.0%}}까지 올랐습니다. 그런데 오른쪽의 손실은 처음부터 끝까지 0 근처입니다. 어드밴티지는 문제마다 합이 0이고 확률비는 1에 가깝기 때문입니다. 그래도 모델은 배웁니다. 어드밴티지가 1, -1인 두 응답의 손실은 $-(\rho_1-\rho_2)/2$입니다. 지금은 0이지만, 첫 응답의 확률을 올리고 둘째의 확률을 내리면 줄어듭니다. 학습은 이 기울기를 따라갈 뿐, 손실의 값에는 진전이 드러나지 않습니다. 그래서 강화학습이 잘되는지는 평가용 문제로 판단합니다.
#
# 평가용 문제의 처음 여섯 개에 학습 전과 후의 모델이 어떻게 답하는지도 읽어 봅시다.

# %% id="answers" tags=["plumbing"]
def answers(model, problems):
    return sample(model, [problem.prompt for problem in problems]).responses(model.tokenizer)


torch.manual_seed(SEED)
shown = held_out[:6]
old_answers, new_answers = answers(base, shown), answers(model, shown)

# %% id="answers-table" tags=["plumbing"]
rows = []
for problem, old, new in zip(shown, old_answers, new_answers, strict=True):
    right = [countdown.score(text, problem.numbers, problem.target).correct for text in (old, new)]
    rows.append([problem.prompt, old, right[0], new, right[1]])
lesson.table("answers", rows)

# %% [markdown] id="answers-reading"
# 모델이 방금 산수를 깨친 것은 아닙니다. 이 퍼즐의 모델은 올바른 풀이로 오래 학습시킨 다음, 오답과 군말이 섞인 글로 정답률을 일부러 낮춰 둔 것입니다. GRPO는 가끔 나오던 정답을 꾸준히 나오게 했습니다. 맨 위의 모델은 조금씩 길어지는 문제에서 이 일을 되풀이해 16단계까지 갔습니다.
#
# <details><summary>한 문제에서 뽑은 응답이 모두 0점이면, 모델은 그 문제에서 무엇을 배울까요?</summary>
#
# 아무것도 배우지 못합니다. 어드밴티지가 모두 0이기 때문입니다(나눌 때는 분모에 아주 작은 수를 더합니다). 모델이 우연히라도 더 나은 응답을 먼저 써야 강화학습이 그것을 키울 수 있습니다.
#
# </details>

# %% [markdown] id="next"
# 강좌는 [L00](L00_map.ipynb)에서 시작합니다. 평균을 왜 빼는지는 [L07](L07_reinforce.ipynb)에서, 클리핑이 왜 필요한지는 [L08](L08_ppo.ipynb)에서, 모델이 정확히 무엇을 얻었는지는 [L12](L12_grpo.ipynb)에서 실험으로 확인합니다. GRPO는 Shao 외(2024)가 [DeepSeekMath](https://arxiv.org/abs/2402.03300)에서 제안했습니다. 논문의 손실에는 처음 모델에서 멀어질수록 커지는 KL 페널티도 있는데, 여기서는 뺐습니다.

# %% [markdown] id="real-model" tags=["deep-dive"] minutes=12
# ## 공개된 언어 모델도 같은 방법으로 학습합니다
#
# 이번에는 공개된 언어 모델인 SmolLM2-135M-Instruct에 덧셈 문제를 내고, 맞힌 응답에 보상을 줍니다. 손실은 방금 쓴 `my_loss` 그대로입니다. 이 함수는 로그 확률만 받으므로 모델이 500배 넘게 커져도 고칠 것이 없습니다. `grpo_step`이 하던 일은 라이브러리의 트레이너가 맡습니다. 모델 전체가 아니라 작은 보조 행렬(LoRA)만 학습하므로 CPU에서도 돌아갑니다.
#
# 아래 셀은 기본 설정에서는 건너뜁니다. 맨 위에서 `REAL_MODEL = True`로 바꾸고, 그 셀과 아래 셀을 실행하세요. 그러면 모델 272 MB를 내려받고, 필요한 라이브러리가 없으면 설치합니다. 메모리는 3 GB쯤 필요하고, CPU에서는 몇 분 걸립니다.
#
# 미리 돌려 본 학습에서는 정답률이 {{real_before:.0%}}에서 {{real_after:.0%}}까지 올랐습니다. 그래도 덧셈을 새로 배웠다고 단정하지는 마세요. 응답을 16토큰에서 끊기 때문에, 말을 줄이고 답부터 쓰는 법만 배워도 정답률은 오릅니다.

# %% id="real-run"
if REAL_MODEL:
    import tempfile

    from rl_core import runs
    from rl_core.lesson.extras import install_trl

    install_trl()
    config = runs.load_recipe(
        "smollm2-group", seed=SEED, steps=REAL_STEPS, eval_every=REAL_STEPS, device="auto"
    )
    runs.download(config)
    with tempfile.TemporaryDirectory() as folder:
        card = runs.train(
            runs.make_trainer(config, loss=my_loss),
            folder,
            on_step=lambda row: print(f"{row['step']}/{REAL_STEPS}", end=" ", flush=True),
        )
    print()
    print(lesson.text("real.result", before=card["before"]["pass@1"], after=card["after"]["pass@1"]))
else:
    print(lesson.text("real.off"))

# %% id="real-record" tags=["plumbing"]
saved = lesson.recorded("smollm2-group")[0]
lesson.record(real_before=saved["before"]["pass@1"], real_after=saved["after"]["pass@1"])
