# %% [markdown] id="title" needs=["L02", "L12", "L13"]
# # L14 · 실제 모델: 파라미터가 훨씬 많아도 학습은 같습니다
#
# [L12](L12_grpo.ipynb)에서 학습한 모델은 파라미터가 248,544개였습니다. 공개 모델 Qwen3-4B는 그 16,000배쯤입니다. 학습하려면 파라미터마다 4바이트짜리 수가 네 개 필요합니다. 값 자체와 그래디언트, 그리고 옵티마이저 Adam이 기억하는 수 두 개입니다. 글을 넣기도 전에 64 GB가 찹니다. 손실은 이미 쓸 줄 압니다. 그 손실로 실제 모델을 학습하려면 무엇이 더 필요할까요?
#
# - 원래 파라미터는 두고 작은 행렬을 덧붙여 학습하는 LoRA를 작성하고, 그 코드로 GRPO를 돌립니다.
# - 실제 모델의 학습 기록을 읽고, 점수가 무엇 덕분에 올랐는지 가려냅니다.
# - 심화에서는 메모리를 미리 계산하고, 같은 학습을 TRL 라이브러리로 돌려 보고, 직접 쓴 손실을 실제 모델에 넣고, 멈춘 학습을 이어 갑니다.
#
# 학습은 모두 CPU에서 합니다. 그대로 실행하면 아무것도 설치하거나 내려받지 않고 1분쯤 걸립니다. 아래 `SEED`가 있는 셀에서 `REAL_MODEL`을 `True`로 바꾸면 심화 절에서 실제 모델도 직접 학습합니다. 이 스위치를 켜는 것은 학습 라이브러리를 설치하고 모델 파일 272 MB를 내려받는 데 동의한다는 뜻입니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0
REAL_MODEL = False

# %% id="imports" tags=["map"]
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from rl_core import maths, plots, runs
from rl_core.lesson import Lesson
from rl_core.lm import add_lora, load_model, merge_lora, sample, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import countdown

lesson = Lesson("L14", LANG, SEED)
lesson.show_map()

# %% [markdown] id="lora" tags=["core"] minutes=10
# ## 큰 행렬은 얼려 두고 얇은 행렬 둘만 학습합니다
#
# 언어 모델의 파라미터는 대부분 **가중치**(weight) 행렬에 들어 있습니다([L13](L13_grpo_variants.ipynb)에서 토큰마다 구한 가중치와는 다릅니다). 입력 벡터 $h$에 행렬 $W$를 곱해 $Wh$를 내놓는 층이 여러 겹 쌓여 있습니다. $W$가 1,000 × 1,000이면 학습할 파라미터가 백만 개입니다. $W$는 그대로 두고 옆에 좁은 샛길을 내 봅시다. 4 × 1,000 행렬 $D$로 입력을 수 4개로 줄이고, 1,000 × 4 행렬 $U$로 다시 늘려서 출력에 더합니다. 이제 학습할 파라미터는 8,000개입니다.
#
# $$
# \text{출력} = W h + c\, U D h
# $$
#
# 이 방법이 **LoRA**(Low-Rank Adaptation)입니다. $D$와 $U$ 한 쌍을 **어댑터**(adapter), 샛길의 폭 4를 **랭크**(rank)라고 합니다. 샛길을 얼마나 반영할지 정하는 배율 $c$는 설정값 `alpha`를 랭크로 나눈 수입니다. $D$는 0에 가까운 난수로, $U$는 0으로 시작하므로 처음에는 모델의 출력이 조금도 달라지지 않습니다. LoRA 논문에서는 $D$를 A, $U$를 B라고 부릅니다.
#
# **연습 문제 1.** 위 식을 작성하세요. `down`이 $D$, `up`이 $U$이고 랭크는 `down`의 행 수입니다. `inputs`에는 입력 벡터가 행마다 하나씩 들어 있어서, $Wh$는 코드로 `inputs @ weight.T`입니다. `@`는 행렬 곱이고 `.T`는 행과 열을 맞바꿉니다.

# %% id="write-lora" tags=["exercise"]
from rl_core.maths import lora_output  # exercise

# %% [markdown] id="lora-hint" tags=["hint"]
# 샛길도 같은 꼴을 두 번 쓰면 됩니다. `inputs @ down.T`로 줄이고 그 결과에 `@ up.T`를 곱해 늘리세요. 배율 `alpha / down.shape[0]`은 샛길에만 곱합니다.

# %% id="check-lora"
my_lora = lesson.check("lora_output", lora_output)

# %% [markdown] id="adapt-intro"
# `add_lora`는 모델을 복사해 모든 파라미터를 얼린 뒤, 각 층의 행렬 곱을 방금 쓴 함수로 바꿔 끼웁니다. 얼린다는 것은 [L10](L10_rlhf.ipynb)의 동결, 곧 `requires_grad`를 꺼서 그래디언트를 구하지 않는 것입니다. `numel()`은 텐서에 든 수의 개수입니다.

# %% id="adapt"
base = load_model("countdown-base")


def adapted():
    return add_lora(base, rank=4, alpha=8, seed=SEED, output=my_lora)


def trainable(model):
    return [parameter for parameter in model.parameters() if parameter.requires_grad]


def count(parameters):
    return sum(parameter.numel() for parameter in parameters)


everything, adapter = count(trainable(base)), count(trainable(adapted()))
example = torch.tensor([base.tokenizer.encode("2 3 4 → 18:")])
change = (adapted()(example) - base(example)).abs().max().item()

# %% id="adapt-counts" tags=["plumbing"]
print(lesson.text("counts", everything=everything, adapter=adapter, change=change))
lesson.record(share=adapter / everything)
lesson.claim("claim.starts_unchanged", change < 1e-4)

# %% [markdown] id="step-intro"
# 출력은 그대로인데 학습할 파라미터는 원래의 {{share:.1%}}로 줄었습니다. Qwen3-4B라면 1%도 안 되고, 얼린 파라미터는 값만 있으면 되니 64 GB가 16 GB 남짓이 됩니다. 다만 계산의 중간 결과를 담을 메모리가 따로 들고, 이것은 LoRA로도 거의 줄지 않습니다.
#
# `grpo_step`은 [L12](L12_grpo.ipynb)의 GRPO를 배치마다 한 번만 업데이트하도록 줄인 것입니다. 확률비가 늘 1이라 클리핑은 걸리지 않습니다. 보상 함수 `weighted_reward`는 오답에도 부분 점수를 주므로, 평균 보상이 정답률보다 높게 나옵니다.

# %% id="step"
PROMPTS, GROUP = 32, 8
training, held_out = countdown.problems("train"), countdown.problems("test")


def grpo_step(model, optimiser, step, learning_rate):
    generator = random_stream(SEED, "sampling", step)
    chosen = torch.randperm(len(training), generator=generator)[:PROMPTS]
    problems = [training[index] for index in chosen]
    rollout = sample(model, [p.prompt for p in problems], group=GROUP, generator=generator)

    responses = rollout.responses(model.tokenizer)
    rewards = [countdown.weighted_reward(r, problems[i // GROUP]) for i, r in enumerate(responses)]
    advantages = maths.group_advantages(torch.tensor(rewards).view(PROMPTS, GROUP)).flatten()

    logprobs = token_logprobs(model, rollout)
    loss = maths.grpo_loss(logprobs, rollout.logprobs, advantages, rollout.mask)
    optimiser.zero_grad()
    loss.backward()
    torch.nn.utils.clip_grad_norm_(trainable(model), 1.0)
    optimiser.param_groups[0]["lr"] = learning_rate
    optimiser.step()
    return sum(rewards) / len(rewards)

# %% [markdown] id="train-predict"
# 세 가지로 학습해 봅시다. 모든 파라미터를 업데이트하는 **전체 미세 조정**(full fine-tuning), 그 학습률을 그대로 쓴 LoRA, 학습률을 10배로 올린 LoRA입니다. 옵티마이저에는 `trainable(model)`만 넘기고, 학습률은 0을 향해 줄여 갑니다. 어느 LoRA가 전체 미세 조정에 가까울까요?

# %% id="train"
STEPS, RATE, HIGHER_RATE = 30, 3e-4, 3e-3


def accuracy(model):
    return countdown.attempts(model, held_out, 2, seed=SEED).float().mean().item()


def train(model, learning_rate):
    optimiser, curve, rewards = torch.optim.Adam(trainable(model)), {0: accuracy(model)}, []
    for step in lesson.progress(STEPS):
        rewards.append(grpo_step(model, optimiser, step, learning_rate * (1 - step / STEPS)))
        if (step + 1) % 10 == 0:
            curve[step + 1] = accuracy(model)
    return curve, rewards


full, _ = train(load_model("countdown-base"), RATE)
same_rate, _ = train(adapted(), RATE)
tuned = adapted()
higher_rate, our_rewards = train(tuned, HIGHER_RATE)

# %% id="training-picture" tags=["plumbing"]
figure, axes = plots.figure(width=7.6)
for name, curve, colour, style in [
    ("full", full, plots.GREY, "s--"),
    ("higher_rate", higher_rate, plots.BLUE, "o-"),
    ("same_rate", same_rate, plots.ORANGE, "^-."),
]:
    axes.plot(curve.keys(), curve.values(), style, color=colour, label=lesson.text(name))
axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("held_out_accuracy"), ylim=(0, 1))
figure.legend(loc="outside right center")
lesson.show(figure, "figure.training")

lesson.record(before=full[0], full=full[STEPS], lora=higher_rate[STEPS], slow=same_rate[STEPS])
lesson.claim("claim.lora_learns", higher_rate[STEPS] > max(full[0] + 0.4, full[STEPS] - 0.15))
lesson.claim("claim.same_rate", same_rate[STEPS] < higher_rate[STEPS] - 0.3)

# %% [markdown] id="training-reading"
# 파란 선을 보세요. 어댑터만 학습했는데 평가용 문제의 정답률이 {{before:.0%}}에서 {{lora:.0%}}까지 올라, 전체 미세 조정의 {{full:.0%}}에 가깝습니다. 시드 하나로 얻은 결과이니 둘의 작은 차이로 순위를 매기지는 마세요.
#
# 주황색 선이 **함정**입니다. 잘 되던 학습률을 그대로 가져왔더니 {{slow:.0%}}에 그쳤습니다. Adam은 파라미터 하나를 한 번에 대략 학습률만큼 움직입니다. 전체 미세 조정에서는 $W$가 그만큼 바뀝니다. LoRA에서는 $U$의 변화에 $D$의 작은 수가 곱해지므로 $UD$는 훨씬 조금 바뀝니다. LoRA로 바꿀 때는 학습률을 다시 고르세요.
#
# 학습이 끝나면 샛길을 없앨 수 있습니다. $Wh + c\,UDh = (W + c\,UD)h$이므로 괄호 안을 새 가중치로 삼으면 됩니다. 이렇게 **병합**(merge)한 모델은 크기도 계산량도 원래 모델과 같습니다.

# %% id="merge"
merged = merge_lora(tuned)
gap = (merged(example) - tuned(example)).abs().max().item()

# %% id="merge-report" tags=["plumbing"]
print(lesson.text("merged", parameters=count(merged.parameters()), accuracy=accuracy(merged)))
print(lesson.text("merged.gap", gap=gap))
lesson.claim("claim.merged", gap < 1e-3 and count(merged.parameters()) == everything)

# %% [markdown] id="real" tags=["core"] minutes=6
# ## 실제 모델의 점수가 올랐다면 응답을 읽어 보세요
#
# 공개 모델에는 Hugging Face의 라이브러리 **PEFT**로 어댑터를 붙입니다. 그 뒤의 학습은 `grpo_step`과 같은 반복이고, 직접 돌려도 되고 같은 곳에서 만든 **TRL**에 맡겨도 됩니다. 심화 절에서 둘 다 해 봅니다. 여기서는 CPU로도 학습할 수 있을 만큼 작은 대화 모델인 SmolLM2-135M-Instruct에 10부터 49까지의 두 수를 더하는 문제를 냅니다. 응답은 16토큰까지이고, 응답이 답으로 내놓은 수가 정답이면 보상이 1입니다.
#
# 대화 모델도 하는 일은 글을 이어 쓰는 것입니다. 다만 누가 한 말인지를 특수 토큰으로 표시한 글로 배웠기 때문에, 질문도 그 형식으로 감싸서 넣어야 합니다. 모델마다 다른 이 형식이 **채팅 템플릿**(chat template)입니다. SmolLM2가 실제로 읽는 프롬프트는 다음과 같습니다.
#
# ```text
# <|im_start|>system
# You are a helpful AI assistant named SmolLM, trained by Hugging Face<|im_end|>
# <|im_start|>user
# What is 23 + 41?<|im_end|>
# <|im_start|>assistant
# ```
#
# 모델은 그 뒤를 이어 쓰다가 `<|im_end|>`로 끝냅니다. 카운트다운 모델의 `<end>`에 해당하는 토큰입니다. 아래는 이 노트북에서 실행한 것이 아니라 **미리 돌려 둔 기록**입니다. 무엇을 어떻게 학습했는지는 학습할 때마다 남기는 요약인 **카드**(card)에 적혀 있습니다. 메모리의 추정값은 일부러 넉넉히 잡은 것입니다.

# %% id="card" tags=["plumbing"]
from rl_core.lesson.kit import RESULTS

record = json.loads((RESULTS / "smollm2-group.json").read_bytes())
card, answers = record["cards"][0], record["answers"]
rows = {
    "card.model": card["model"]["repo_id"],
    "card.revision": card["model"]["revision"],
    "card.run": lesson.text("card.settings", **card["config"]),
    "card.cost": lesson.text("card.time", **card),
    "card.memory": f"{card['memory_estimate_mb']['total']} MB, {card['peak_memory_mb']} MB",
    "card.command": record["command"],
}
lesson.table("card", [(lesson.text(key), value) for key, value in rows.items()])
lesson.record(real_before=card["before"]["pass@1"], real_after=card["after"]["pass@1"])
lesson.record(real_problems=card["after"]["problems"], real_minutes=card["wall_seconds"] / 60)

# %% [markdown] id="real-predict"
# 평가용 문제 {{real_problems:.0f}}개의 정답률은 {{real_before:.0%}}에서 {{real_after:.0%}}까지 올랐습니다. {{real_minutes:.0f}}분 만에 덧셈을 배운 걸까요? 학습 전의 오답은 어떤 모습이었을지 짐작해 본 뒤, 처음 여섯 문제에서 뽑은 응답을 읽어 보세요.

# %% id="answers" tags=["plumbing"]
old, new = (answers[when]["limit"]["responses"][:6] for when in ("before", "after"))
lesson.table("answers", [
    (a["question"], a["response"], a["correct"], b["response"], b["correct"])
    for a, b in zip(old, new, strict=True)
])

# %% [markdown] id="real-controls"
# 학습 전에는 설명을 늘어놓다가 잘리고, 학습 후에는 대개 식 한 줄만 쓰고 끝냅니다. 원래 덧셈은 할 줄 알았는데 토큰이 모자랐던 걸까요? 학습 전의 모델을 세 가지로 도와 봅니다. 토큰을 {{roomy_tokens:.0f}}개까지 주거나, 확률이 가장 높은 토큰만 고르는 그리디 디코딩을 쓰거나, `32 + 20 =`처럼 식의 앞부분을 대신 써 줍니다. 어느 것이 도움이 될까요?

# %% id="real-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=3.4, width=8.6)
for measure, name, style, colour in [
    ("pass@1", "right", "o-", plots.BLUE), ("truncated", "cut_off", "^-.", plots.ORANGE)
]:
    for each in record["cards"]:
        steps, values = zip(*((p["step"], p[measure]) for p in each["evaluations"]), strict=True)
        left.plot(steps, values, style, color=colour, label=lesson.text(name) if each is card else "")
left.set(xlabel=lesson.text("step"), ylabel=lesson.text("share"), ylim=(-0.03, 1.15), xticks=steps)
left.legend(loc="upper center", ncols=2)

untrained = {name: figures["pass@1"] for name, figures in answers["before"].items()}
ladder = [
    ("ladder.plain", untrained["limit"], plots.GREY),
    ("ladder.roomy", untrained["roomy"], plots.GREY),
    ("ladder.greedy", card["before"]["greedy"], plots.GREY),
    ("ladder.begun", untrained["begun"], plots.GREY),
    ("ladder.begun_greedy", untrained["begun_greedy"], plots.GREY),
    ("ladder.trained", card["after"]["pass@1"], plots.BLUE),
    ("ladder.trained_begun", answers["after"]["begun_greedy"]["pass@1"], plots.BLUE),
]
for key, score, colour in ladder:
    label = lesson.text(key, **answers["before"]["roomy"])
    right.bar_label(right.barh(label, score, color=colour), fmt="%.2f", padding=2)
right.set(xlabel=lesson.text("held_out_accuracy"), xlim=(0, 1))
right.invert_yaxis()
figure.suptitle(f"SmolLM2-135M-Instruct: {lesson.text('recorded')}")
lesson.show(figure, "figure.ladder")

first, last = card["before"], card["after"]
roomy, begun, begun_greedy = (untrained[name] for name in ("roomy", "begun", "begun_greedy"))
trained_begun = answers["after"]["begun_greedy"]["pass@1"]
lesson.record(begun_greedy=begun_greedy, trained_begun=trained_begun)
lesson.record(cut_before=first["truncated"], cut_after=last["truncated"], roomy=roomy, begun=begun)
lesson.record(roomy_tokens=answers["before"]["roomy"]["max_tokens"])
lesson.record(roomy_cut=answers["before"]["roomy"]["truncated"])
start, end = first["pass@1"], last["pass@1"]
all_rise = all(each["after"]["pass@1"] > each["before"]["pass@1"] + 0.3 for each in record["cards"])
lesson.claim("claim.real_learns", all_rise and last["truncated"] < first["truncated"] - 0.5)
lesson.claim("claim.form", roomy < start + 0.1 and begun > (start + end) / 2)
lesson.claim("claim.beyond_form", trained_begun > begun_greedy + 0.15)

# %% [markdown] id="real-reading"
# 왼쪽은 시드 세 개의 학습입니다. 카드에 적힌 시드에서는 잘린 응답이 {{cut_before:.0%}}에서 {{cut_after:.0%}}로 줄어듭니다. 하지만 오른쪽의 회색 막대를 보세요. 토큰을 더 줘도 정답률은 {{roomy:.0%}}이고(이때도 {{roomy_cut:.0%}}는 잘립니다), 그리디 디코딩만으로도 별로 나아지지 않습니다. 반면 식의 앞부분을 써 주면 학습 없이도 {{begun:.0%}}를 맞힙니다. 오른 점수의 절반 넘게는 설명 대신 식을 쓰는 **답의 형식** 덕분입니다.
#
# 그래도 남는 차이가 있습니다. 똑같이 식을 써 주고 그리디 디코딩으로 견주면 학습 전은 {{begun_greedy:.0%}}, 학습 후는 {{trained_begun:.0%}}입니다. 이만큼은 덧셈 실력이 는 걸까요? 같은 조건에서 오답이 어느 쪽으로 틀렸는지 세어 보고, 학습에 나온 적 없는 50부터 89까지의 수도 물어봅시다.

# %% id="arithmetic" tags=["plumbing"]
untaught, taught = answers["arithmetic"]["before"], answers["arithmetic"]["after"]
names = [lesson.text("ladder.plain"), *(lesson.text("seeded", seed=n) for n in range(len(taught)))]
lesson.table("arithmetic", [
    (name, *row["held_out"].values(), row["larger"]["right"])
    for name, row in zip(names, [untaught, *taught], strict=True)
])
lesson.record(too_high=untaught["held_out"]["too_high"], too_low=untaught["held_out"]["too_low"])
lesson.claim("claim.overshoots", all(
    row["held_out"]["too_high"] < untaught["held_out"]["too_high"] / 2
    and abs(row["larger"]["right"] - untaught["larger"]["right"]) < 0.06
    for row in taught
))

# %% [markdown] id="arithmetic-reading"
# 학습 전의 오답은 한쪽으로 쏠려 있습니다. `34 + 14 = 58`처럼 너무 큰 답이 {{too_high:.0%}}인데 너무 작은 답은 {{too_low:.0%}}뿐입니다. 학습은 이 버릇을 절반 넘게 고쳤습니다. 그런데 마지막 열을 보세요. 큰 수는 뜻밖에도 학습 전부터 잘 맞혔고, 학습 후에도 그대로입니다. 답의 형식을 배우고 학습한 범위의 버릇 하나를 고친 것은 보이지만, 덧셈을 두루 잘하게 되었다는 증거는 없습니다.
#
# 학습 설정을 묶어 이름을 붙인 것을 **레시피**(recipe)라고 합니다. 터미널에서 `rl-core train smollm2-group`을 실행하면 이 학습의 레시피가 돕니다. 없는 라이브러리는 설치 명령을 알려 주고, 모델은 내려받기 전에 먼저 묻습니다. 심화 절에서는 같은 레시피에 직접 쓴 손실을 넣습니다.

# %% [markdown] id="memory" tags=["deep-dive"] minutes=9
# ## 학습에 드는 메모리는 미리 셀 수 있습니다
#
# 한 번 업데이트하는 동안 메모리에 있는 것은 네 가지입니다. PyTorch의 기본 자료형인 float32는 수 하나가 4바이트입니다. 얼린 파라미터와 중간 값은 더 작게 저장하기도 해서, 그 하나의 크기를 `value_bytes`로 둡니다.
#
# | 키 | 내용 | 바이트 |
# |---|---|---|
# | `"weights"` | 모든 파라미터 | 얼린 것은 하나에 `value_bytes`, 학습하는 것은 4 |
# | `"gradients"` | 학습하는 파라미터의 그래디언트 | 하나에 4 |
# | `"optimiser"` | Adam이 기억하는 그래디언트의 평균과 그 제곱의 평균 | 학습하는 파라미터 하나에 8 |
# | `"activations"` | 그래디언트를 구할 때 쓰려고 남겨 둔 중간 결과 | 토큰마다, 중간 값은 하나에 `value_bytes`, 로짓은 하나에 4 |
#
# 마지막 줄을 **활성값**(activation)이라고 합니다. 토큰 하나는 층을 지나며 중간 값을 `kept`개 남기고, 끝에서 다음 토큰 후보마다 점수인 로짓을 하나씩, 모두 `vocabulary`개 남깁니다. `value_bytes`가 2이고 토큰 10개가 중간 값 100개와 로짓 50개씩을 남긴다면 10 × (100 × 2 + 50 × 4) = 4,000바이트입니다.
#
# **연습 문제 2.** 표의 네 키에 바이트 수를 담은 딕셔너리를 돌려주세요. `frozen`은 얼린 파라미터의 수, `trained`는 학습하는 파라미터의 수입니다.

# %% id="write-bytes" tags=["exercise"]
from rl_core.maths import training_bytes  # exercise

# %% [markdown] id="bytes-hint" tags=["hint"]
# `frozen`은 가중치에만 들어가고, `trained`는 앞의 세 항목에 모두 들어갑니다. 활성값은 토큰 하나의 바이트 수를 먼저 구한 뒤 `tokens`를 곱하세요.

# %% id="check-bytes"
my_bytes = lesson.check("training_bytes", training_bytes)

# %% [markdown] id="measure-intro"
# 계산이 맞는지 실제로 재 봅시다. 모델을 한 번 업데이트하고 PyTorch가 들고 있는 텐서의 크기(`nbytes`)를 더합니다. `saved_tensors_hooks`는 PyTorch가 중간 결과를 남길 때마다 `note`를 불러 줍니다. 같은 메모리를 두 번 세지 않도록 주소(`data_ptr`)별로 적고, 파라미터는 뺍니다.

# %% id="measure"
def measure(model, tokens):
    saved = {}

    def note(tensor):
        saved[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
        return tensor

    optimiser = torch.optim.Adam(trainable(model))
    with torch.autograd.graph.saved_tensors_hooks(note, lambda tensor: tensor):
        loss = -model(tokens).log_softmax(dim=-1).mean()
    loss.backward()
    optimiser.step()

    weights = {parameter.data_ptr(): parameter.nbytes for parameter in model.parameters()}
    return {
        "weights": sum(weights.values()),
        "gradients": sum(parameter.grad.nbytes for parameter in trainable(model)),
        "optimiser": sum(t.nbytes for state in optimiser.state.values() for t in state.values()),
        "activations": sum(size for address, size in saved.items() if address not in weights),
    }

# %% [markdown] id="measure-predict"
# 이 작은 모델은 토큰 하나를 길이가 `width`인 벡터로 나타내고, 층마다 그런 벡터를 열 개쯤 남깁니다. 이것으로 `kept`를 어림합니다. 24토큰짜리 글을 4개 넣을 때와 64개 넣을 때, LoRA는 각각 전체 미세 조정이 쓰는 메모리의 몇 퍼센트를 쓸까요?

# %% id="estimate-and-measure"
kept, vocabulary = 10 * base.config.width * base.config.layers, len(base.tokenizer)
estimated, measured = {}, {}
for rows in (4, 64):
    tokens = torch.zeros(rows, 24, dtype=torch.long)
    for name, model in [("full", load_model("countdown-base")), ("lora", adapted())]:
        trained = count(trainable(model))
        frozen = count(model.parameters()) - trained
        estimated[rows, name] = my_bytes(frozen, trained, tokens.numel(), kept, vocabulary, 4)
        measured[rows, name] = measure(model, tokens)

# %% id="memory-picture" tags=["plumbing"]
parts = {"weights": plots.GREY, "gradients": plots.ORANGE, "optimiser": plots.GREEN, "activations": plots.SKY}
figure, panels = plots.figure(2, height=3.4)
for axes, rows in zip(panels, (4, 64), strict=True):
    bars = {
        f"{lesson.text(f'short.{name}')}\n{lesson.text(kind)}": source[rows, name]
        for name in ("full", "lora")
        for kind, source in [("estimated", estimated), ("measured", measured)]
    }
    bottom = torch.zeros(len(bars))
    for part, colour in parts.items():
        sizes = torch.tensor([bar[part] / 1e6 for bar in bars.values()])
        top = axes.bar(list(bars), sizes, bottom=bottom, color=colour, edgecolor="white")
        bottom = bottom + sizes
    axes.bar_label(top, labels=[f"{size:.1f}" for size in bottom])
    axes.set(title=lesson.text("rows", rows=rows), ylabel=lesson.text("megabytes"))
    axes.set_ylim(0, 1.12 * bottom.max())
figure.legend(axes.containers, map(lesson.text, parts), loc="outside upper center", ncols=4)
lesson.show(figure, "figure.memory")

total = {key: sum(sizes.values()) for key, sizes in measured.items()}
error = max(abs(sum(estimated[key].values()) / total[key] - 1) for key in total)
small, large = (total[rows, "lora"] / total[rows, "full"] for rows in (4, 64))
lesson.record(memory_error=error, small_batch=small, large_batch=large)
lesson.claim("claim.estimate", error < 0.15)
lesson.claim("claim.activations_stay", small < 0.6 and large > 0.75)

# %% [markdown] id="memory-reading"
# 이웃한 막대끼리 견주어 보세요. 간단히 어림했는데도 오차는 커야 {{memory_error:.0%}}쯤입니다. LoRA에서는 그래디언트와 옵티마이저 칸이 거의 사라져서, 왼쪽에서는 메모리가 전체 미세 조정의 {{small_batch:.0%}}로 줄어듭니다.
#
# 하지만 글을 많이 넣은 오른쪽(세로축의 눈금이 다릅니다)에서는 여전히 {{large_batch:.0%}}를 씁니다. 맨 위 칸인 활성값이 거의 그대로이기 때문입니다. 첫 층의 어댑터까지 그래디언트를 보내려면 얼린 층도 모두 거슬러 가야 합니다. 활성값은 한 번에 넣는 토큰 수에 비례하므로, 큰 모델은 배치를 잘게 나눈 **마이크로 배치**(micro-batch)로 넣고, 그래디언트를 더해 두었다가 한 번에 업데이트합니다.

# %% [markdown] id="precision" tags=["deep-dive"] minutes=7
# ## 얼린 가중치는 더 적은 비트로 저장해도 됩니다
#
# 수 하나를 얼마나 자세히 적느냐를 **정밀도**(precision)라고 합니다. 큰 모델은 대개 2바이트짜리 **bfloat16**을 씁니다. 나타낼 수 있는 크기의 범위는 float32와 거의 같지만 유효 숫자가 두세 자리뿐입니다. 가중치 0.02에 0.00001씩 1,000번 더하면 어떻게 될까요?

# %% id="small-steps"
ends = {}
for dtype in (torch.float32, torch.bfloat16):
    weight = torch.tensor(0.02, dtype=dtype)
    for _ in range(1000):
        weight += 0.00001
    ends[dtype] = weight.item()

# %% id="small-steps-table" tags=["plumbing"]
print(*(f"{kind}: {value:.4f}" for kind, value in ends.items()), sep="\n")
lesson.claim("claim.rounded_away", ends[torch.float32] > 0.029 and ends[torch.bfloat16] < 0.021)

# %% [markdown] id="qlora-intro"
# bfloat16에서는 더할 때마다 반올림되어 제자리로 돌아옵니다. 학습이 바로 이런 작은 변화를 쌓는 일이어서 어댑터는 float32로 둡니다. 얼린 가중치에는 쌓을 것이 없으니 더 거칠게 적어도 됩니다. **QLoRA**는 얼린 가중치를 4비트, 곧 열여섯 가지 값 가운데 하나로 저장하고 그 위에서 어댑터를 학습합니다.
#
# 반올림이 얼마나 해로운지 봅시다. QLoRA는 학습 전에 반올림하지만, 여기서는 이미 학습한 모델을 씁니다. 얼린 행렬에 든 수를 64개씩 끊고, 토막마다 최솟값과 최댓값 사이에 눈금을 고르게 놓은 뒤(4비트면 16개) 가장 가까운 눈금으로 반올림합니다. QLoRA는 가중치가 몰린 0 근처에 눈금을 더 촘촘히 둡니다. `state_dict()`는 모델의 텐서를 이름별로 담은 딕셔너리입니다.

# %% id="round-weights"
def rounded(weight, bits):
    blocks = weight.view(-1, 64)
    low, high = blocks.aminmax(dim=1, keepdim=True)  # each block's smallest and largest
    spacing = (high - low) / (2**bits - 1)
    return (low + ((blocks - low) / spacing).round() * spacing).view_as(weight)


by_bits = {32: accuracy(tuned)}
for bits in (8, 4, 2):
    state, model = tuned.state_dict(), adapted()
    # Round only the matrices that have an adapter, and keep the rest of the state.
    matrices = [name.replace(".up", ".weight") for name in state if name.endswith(".up")]
    model.load_state_dict(state | {name: rounded(state[name], bits) for name in matrices})
    by_bits[bits] = accuracy(model)

# %% id="bits-table" tags=["plumbing"]
lesson.table("bits", list(by_bits.items()))
lesson.record(four_bits=by_bits[4], two_bits=by_bits[2])
lesson.claim("claim.four_bits", by_bits[4] > by_bits[32] - 0.2 and by_bits[2] < by_bits[4] - 0.2)

# %% [markdown] id="large-intro"
# 가중치를 4비트로 줄여도 정답률은 {{four_bits:.0%}}이고, 2비트에서야 {{two_bits:.0%}}로 무너집니다.
#
# ### Qwen3-4B의 메모리를 줄여 봅니다
#
# Qwen3-4B에 필요한 메모리를 `rl_core`의 `estimate_memory`로 계산해 봅시다. 3,072토큰짜리 응답을 8개 뽑아 2개씩 학습하는 설정에서, 절약하는 방법을 하나씩 더해 갑니다. `ModelShape`의 수들은 모델의 설정 파일에서 옮긴 크기이니 뜻을 다 알 필요는 없습니다.
#
# **그래디언트 체크포인팅**(gradient checkpointing)은 각 층의 입력만 남기고, 나머지 중간 결과는 그래디언트를 구할 때 다시 계산해서 메모리를 아낍니다. 반대로 **KV 캐시**(KV cache)는 메모리를 더 씁니다. 응답을 뽑는 동안 앞 토큰을 다시 읽지 않으려고 층마다 적어 두는 값입니다.

# %% id="large-estimate"
from dataclasses import replace

from rl_core.lm.memory import ModelShape, Workload, estimate_memory

qwen = ModelShape(
    vocabulary=151936, width=2560, layers=36, mlp_width=9728,
    heads=32, key_value_heads=8, head_width=128, tied=True,
)
work = Workload(rows=2, prompt_tokens=200, response_tokens=3072, sampled_rows=8, rank=None)
plans = {"full": estimate_memory(qwen, work)}
for name, saving in [
    ("lora", {"rank": 16}),
    ("bfloat16", {"value_bytes": 2}),
    ("checkpointing", {"checkpointing": True}),
    ("qlora", {"four_bit": True}),
]:
    work = replace(work, **saving)
    plans[name] = estimate_memory(qwen, work)

# %% id="large-picture" tags=["plumbing"]
names = [lesson.text(f"plan.{name}") for name in plans]
colours = [plots.GREY, plots.RED, plots.ORANGE, plots.GREEN, plots.SKY, plots.PURPLE, "black"]
figure, axes = plots.figure(width=7.6)
left = torch.zeros(len(plans))
for part, colour in zip(plans["full"]._fields, colours, strict=True):
    sizes = torch.tensor([getattr(plan, part) / 1e9 for plan in plans.values()])
    last = axes.barh(names, sizes, left=left, color=colour, label=lesson.text(part))
    left = left + sizes
axes.bar_label(last, labels=[f"{size:.0f}" for size in left], padding=3)
axes.set(xlabel=lesson.text("estimated_gigabytes"), xlim=(0, 1.1 * left.max()))
axes.invert_yaxis()
axes.grid(False)
figure.legend(loc="outside right center")
lesson.show(figure, "figure.large")

lesson.record(largest=plans["full"].total / 1e9, smallest=plans["qlora"].total / 1e9)
lesson.claim("claim.savings", (left.diff() < 0).all() and left[-1] < left[0] / 5)

# %% [markdown] id="large-reading"
# 막대가 {{largest:.0f}} GB에서 {{smallest:.0f}} GB까지 줄어드는 동안 어느 칸이 줄어드는지 보세요. GPU에서 잰 값이 아니라 추정입니다. 활성값이 이렇게 큰 것은 Qwen이 층마다 벡터를 열 개가 아니라 서른 개어치쯤 남기고, `estimate_memory`가 임시 텐서를 감안해 이를 두 배로 잡기 때문입니다. 체크포인팅을 해도 활성값 가운데 로짓은 그대로 남습니다.
#
# 응답은 한 토큰씩 차례로 뽑아야 해서 느립니다. **vLLM**은 뽑기만 전문으로 하는 프로그램으로, KV 캐시를 작은 조각으로 나눠 필요한 만큼만 쓰고 그만큼 많은 응답을 동시에 뽑습니다. 대신 가중치를 한 벌 더 들고 있고, 계산 방식이 달라 확률도 학습하는 쪽과 조금 어긋납니다. [L13](L13_grpo_variants.ipynb)의 마지막 심화 절에서 본, 샘플러가 어긋나는 문제가 여기서 생깁니다.

# %% [markdown] id="settings" tags=["deep-dive"] minutes=6
# ## TRL의 기본값은 우리가 쓴 GRPO가 아닙니다
#
# TRL은 설정을 `GRPOConfig`의 인자로 받습니다. 아무것도 적지 않으면 TRL 1.20은 손실을 DAPO 방식으로 평균합니다. 기본값은 버전마다 바뀌기도 하므로 결과에 영향을 주는 설정은 모두 적어서 넘겨야 합니다. [L13](L13_grpo_variants.ipynb)에서 바꿔 끼운 부품을 레시피에서는 왼쪽 열의 설정으로 고릅니다. 확률비를 정하던 부품 `ratio`는 레시피에서 이름이 `loss`입니다.
#
# | 우리 설정 | 정하는 것 | TRL의 인자 | 값 |
# |---|---|---|---|
# | `average` | 손실을 응답마다 평균할지, 모든 토큰을 한꺼번에 평균할지, 상수로 나눌지 | `loss_type` | `"response"` → `"grpo"`<br>`"token"` → `"dapo"`<br>`"constant"` → `"dr_grpo"` |
# | `advantages` | 표준편차로도 나눌지, 평균만 뺄지 | `scale_rewards` | `"normalised"` → `"group"`<br>`"centred"` → `"none"` |
# | `loss` | 확률비를 토큰마다 구할지, 응답마다 구할지 | `importance_sampling_level` | `"grpo"` → `"token"`<br>`"gspo"` → `"sequence"` |
# | `clip` | 아래쪽 클리핑 폭 | `epsilon` | 그대로 |
# | `clip_high` | 위쪽 클리핑 폭 | `epsilon_high` | 그대로. `None`이면 `clip`의 값 |
# | `kl_weight` | KL 페널티의 세기 | `beta` | 그대로 |
#
# **연습 문제 3.** 우리 설정 여섯 개를 받아, TRL의 인자 여섯 개를 키로 하는 딕셔너리를 돌려주세요. TRL을 설치하지 않아도 풀 수 있습니다.

# %% id="write-arguments" tags=["exercise"]
from rl_core.adapters.trl import objective_arguments  # exercise

# %% [markdown] id="arguments-hint" tags=["hint"]
# 표의 한 줄이 딕셔너리의 한 항목입니다. 이름이 비슷해도 `loss_type`은 `loss`가 아니라 `average`로 정합니다.

# %% id="check-arguments"
my_arguments = lesson.check("objective_arguments", objective_arguments)

# %% id="four-recipes"
translated = {}
for name in ("grpo", "drgrpo", "dapo", "gspo"):
    ours = runs.load_recipe(f"countdown-{name}")
    translated[name] = my_arguments(
        ours.advantages, ours.loss, ours.average, ours.clip, ours.clip_high, ours.kl_weight
    )

# %% id="arguments-table" tags=["plumbing"]
lesson.table("arguments", [
    (key, *(str(row[key]) for row in translated.values())) for key in translated["grpo"]
])
differences = [key for key, value in translated["grpo"].items() if translated["drgrpo"][key] != value]
lesson.claim("claim.two_arguments", sorted(differences) == ["loss_type", "scale_rewards"])

# %% [markdown] id="arguments-reading"
# GRPO 열과 Dr. GRPO 열은 두 줄이 다릅니다. `loss_type="dr_grpo"`만 적으면 표준편차로는 여전히 나누므로 절반만 Dr. GRPO가 됩니다. GSPO는 `loss_type`에 이름조차 나오지 않습니다. `"dapo"`도 평균하는 방법만 정할 뿐, 동점 그룹을 버리거나 길이 페널티를 주지는 않습니다. 남의 설정을 읽을 때는 알고리즘의 이름보다 부품을 확인하세요.

# %% [markdown] id="trl" tags=["deep-dive"] minutes=7
# ## TRL로 돌려도 같은 학습 곡선이 나옵니다
#
# 이제 그 인자를 TRL에 실제로 넘겨 봅시다. `GRPOTrainer`에는 모델, 토크나이저, 프롬프트를 담은 데이터셋, 보상 함수, 설정을 줍니다. `peft_config`까지 주면 어댑터도 붙여 줍니다. `grpo_step`이 하던 일은 채점만 빼고 모두 TRL이 맡습니다.
#
# 보상 함수는 한 스텝의 응답 256개를 토큰 번호(`completion_ids`)로 한꺼번에 받아 점수의 목록을 돌려줍니다. 데이터셋에 `prompt` 말고 다른 열이 있으면, TRL은 응답마다 그 열의 값을 같은 이름의 인자로 넘겨줍니다. 여기서는 몇 번째 문제인지를 `row` 열에 적어 둡니다. 배치 크기는 문제가 아니라 응답의 수로 셉니다. 그래서 문제 32개를 쓰려면 32 × 8을 적어야 합니다.

# %% id="trl-call"
def train_with_trl(model, tokenizer, prompts, folder):
    from datasets import Dataset
    from peft import LoraConfig
    from transformers import PrinterCallback
    from trl import GRPOConfig, GRPOTrainer

    progress = iter(lesson.progress(STEPS))

    def reward(completion_ids, row, **others):
        next(progress)
        responses = map(base.tokenizer.decode, completion_ids)
        return [countdown.weighted_reward(r, training[i]) for r, i in zip(responses, row, strict=True)]

    settings = GRPOConfig(
        **translated["grpo"],  # your six arguments
        num_generations=GROUP, per_device_train_batch_size=PROMPTS * GROUP, max_completion_length=24,
        max_steps=STEPS, learning_rate=HIGHER_RATE, lr_scheduler_type="linear", seed=SEED,
        use_cpu=True, bf16=False, dataloader_pin_memory=False,
        output_dir=folder, save_strategy="no", logging_steps=1, report_to="none", disable_tqdm=True,
    )
    torch.manual_seed(SEED)  # the adapter starts at random
    trainer = GRPOTrainer(
        model=model,
        processing_class=tokenizer,
        train_dataset=Dataset.from_dict({"prompt": prompts, "row": range(len(prompts))}),
        reward_funcs=reward,
        args=settings,
        peft_config=LoraConfig(
            r=4, lora_alpha=8, target_modules="all-linear", task_type="CAUSAL_LM",
            fan_in_fan_out=True,  # only because this kind of model stores its matrices transposed
        ),
    )
    trainer.remove_callback(PrinterCallback)  # it would print every step's log
    trainer.train()
    next(progress, None)
    return [line["reward"] for line in trainer.state.log_history if "reward" in line]

# %% [markdown] id="trl-predict"
# 공개 모델이라면 `model`에 `"HuggingFaceTB/SmolLM2-135M-Instruct"` 같은 이름을 주면 됩니다. 여기서는 내려받지 않고, 카운트다운 베이스 모델의 가중치를 Hugging Face 형식의 모델에 그대로 옮겨 담습니다(`twin_model`). 출발점과 랭크, 학습률이 첫 절의 LoRA와 같고, 난수와 구현만 다릅니다. 두 학습의 보상은 얼마나 비슷하게 오를까요?
#
# 다음 셀은 TRL이 설치되어 있어야 돌아가고, 1분 가까이 걸립니다. 없으면 건너뜁니다. 설치하려면 그 셀을 실행해 `extras`를 불러오고, 새 셀에서 `extras.install_trl()`을 실행한 뒤 건너뛴 셀부터 다시 실행하세요.

# %% id="trl-run"
from rl_core.lesson import extras

trl_rewards = None
if extras.has_trl():
    extras.quieten_trl()  # no usage report goes to the Hub
    from rl_core.adapters.trl.twin import spaced, twin_model, twin_tokenizer

    prompts = [spaced(base.tokenizer, problem.prompt) for problem in training]
    with TemporaryDirectory() as scratch:
        trl_rewards = train_with_trl(twin_model(base), twin_tokenizer(base.tokenizer), prompts, scratch)

# %% id="trl-picture" tags=["plumbing"]
if trl_rewards is None:
    print(lesson.text("trl.absent"))
else:
    figure, axes = plots.figure(height=3.0)
    axes.plot(range(1, STEPS + 1), our_rewards, color=plots.BLUE, label=lesson.text("trl.ours"))
    axes.plot(range(1, STEPS + 1), trl_rewards, "--", color=plots.ORANGE, label="TRL + PEFT")
    axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("training_reward"), ylim=(0, 1))
    axes.legend(loc="lower right")
    lesson.show(figure, "figure.trl")

    late = [sum(each[-10:]) / 10 for each in (our_rewards, trl_rewards)]
    lesson.claim("claim.trl", abs(late[0] - late[1]) < 0.1 and late[1] > trl_rewards[0] + 0.2)

# %% [markdown] id="trl-reading"
# 두 곡선은 스텝마다 뽑은 문제가 달라서 따로 출렁이지만, 함께 올라 비슷한 높이에 닿습니다. TRL 안에서 도는 것도 여러분이 쓴 것과 같은 반복입니다. 새 라이브러리를 쓸 때는 이렇게 결과를 아는 작은 학습부터 재현해 보세요. 곡선이 크게 어긋나면 옮기지 않은 설정이 남아 있다는 신호입니다. 몇 시간짜리 학습을 돌린 뒤보다 지금 찾는 편이 낫습니다.

# %% [markdown] id="own-loss" tags=["deep-dive"] minutes=9
# ## 직접 쓴 손실이 실제 모델에서도 그대로 돕니다
#
# TRL에서는 손실을 `loss_type`의 목록에서 고릅니다. 목록에 없는 손실을 시험하려면 트레이너의 내부를 고쳐야 합니다. 그런데 손실 함수가 받는 것을 떠올려 보세요. 토큰마다의 로그 확률 두 벌, 응답마다의 어드밴티지, 마스크뿐입니다. 응답 8개가 16토큰씩이면, 그 로그 확률을 카운트다운 모델로 구했든 500배 넘게 큰 SmolLM2로 구했든 응답마다 한 행, 토큰마다 한 열인 텐서입니다. 손실 함수는 모델을 인자로 받지 않으므로 모델이 바뀌어도 고칠 곳이 없습니다.
#
# **연습 문제 4.** [L12](L12_grpo.ipynb)의 GRPO 손실을 기억을 더듬어 다시 써 보세요. 막히면 그때 쓴 함수를 붙여 넣어도 됩니다. `masked_mean(values, mask)`는 행마다 모델이 쓴 토큰만 평균합니다.

# %% id="write-loss" tags=["exercise"]
from rl_core.maths import grpo_loss  # exercise

# %% [markdown] id="loss-hint" tags=["hint"]
# 확률비는 `(logprobs - old_logprobs).exp()`입니다. 그대로 둔 확률비와 `clamp`로 자른 확률비에 각각 `advantages[:, None]`을 곱해 작은 쪽을 고르고, 응답 안에서 평균한 뒤 응답끼리 평균하고, 부호를 뒤집으세요.

# %% id="check-loss"
my_loss = lesson.check("grpo_loss", grpo_loss)

# %% [markdown] id="own-small"
# `grpo_step`과 같은 일을 레시피대로 하는 것이 라이브러리의 `GroupTrainer`입니다. `loss=`로 함수를 주면 레시피에 적힌 손실 대신 그 함수로 학습합니다. 여기서는 한 배치를 둘로 나누어 두 번 업데이트하므로, 두 번째에는 확률비가 1이 아니고 클리핑도 걸릴 수 있습니다. 큰 모델에 시간을 쓰기 전에 카운트다운 모델로 몇 초만 돌려 봅시다.

# %% id="own-small-run"
from rl_core.algorithms import GroupTrainer

small = GroupTrainer(runs.load_recipe("countdown-grpo", seed=SEED, steps=12), loss=my_loss)
small_rewards = [small.step()["reward"] for _ in lesson.progress(12)]

# %% id="own-small-result" tags=["plumbing"]
early, later = sum(small_rewards[:2]) / 2, sum(small_rewards[-4:]) / 4
print(lesson.text("own.small", early=early, later=later))
lesson.claim("claim.own_loss", later > early + 0.05)

# %% [markdown] id="own-real"
# 이제 레시피만 `smollm2-group`으로 바꿉니다. 레시피에 적힌 출발 모델이 Hugging Face 모델이면 같은 트레이너가 어댑터를 붙이고 프롬프트를 채팅 템플릿으로 감쌉니다. KL 페널티를 켜도 모델을 한 벌 더 둘 필요가 없습니다. 어댑터를 잠깐 끄면 그것이 학습 전의 모델이기 때문입니다.
#
# 이어서 같은 설정을 TRL의 트레이너에도 줍니다. 레시피 `smollm2-grpo`는 앞 절에서 손으로 적은 `GRPOConfig`를 대신 만들어 줍니다. 손실 함수는 넘길 수 없으므로, TRL은 같은 식을 자기 코드로 계산합니다. 아래 표는 우리 설정이 TRL에 어떤 인자로 전해지는지 보여 줍니다.

# %% id="same-settings"
from rl_core.adapters.trl import trl_arguments

shorter = {"seed": SEED, "steps": 10, "eval_every": 10, "eval_problems": 32, "device": "auto"}
our_config = runs.load_recipe("smollm2-group", **shorter)
carried = our_config.model_dump(include={"prompts", "group", "minibatches", "max_tokens", "learning_rate"})
trl_config = runs.load_recipe("smollm2-grpo", schedule="linear", **shorter | carried)
told = trl_arguments(trl_config)

# %% id="same-settings-table" tags=["plumbing"]
lesson.table("same", [
    (mine, str(value), key, str(told[key]))
    for mine, value, key in [
        ("steps × minibatches", f"{our_config.steps} × {our_config.minibatches}", "max_steps"),
        ("prompts × group", f"{our_config.prompts} × {our_config.group}", "generation_batch_size"),
        ("group", our_config.group, "num_generations"),
        ("max_tokens", our_config.max_tokens, "max_completion_length"),
        ("learning_rate", our_config.learning_rate, "learning_rate"),
        ("average", our_config.average, "loss_type"),
    ]
])
lesson.claim("claim.updates", told["max_steps"] == our_config.steps * our_config.minibatches)

# %% [markdown] id="live-predict"
# 첫 줄을 보세요. 우리의 한 스텝은 배치 하나이고 TRL의 한 스텝은 업데이트 한 번입니다. 레시피는 배치당 업데이트 횟수(`minibatches`)를 알아서 곱해 주지만, `GRPOConfig`를 직접 쓸 때 이를 잊으면 TRL은 절반만 학습합니다.
#
# 다음 두 셀은 `REAL_MODEL`을 켰을 때만 학습합니다. `make_trainer`는 레시피에 맞는 트레이너를 만들고, `runs.train`은 평가와 저장까지 하며 끝까지 돌립니다. 어댑터와 응답을 남겨 두려면 임시 폴더 대신 새 폴더의 이름을 주세요. 둘을 합쳐 CPU에서 5분쯤 걸리고 메모리는 3 GB쯤 필요합니다. 식도 설정도 같은데, 걸리는 시간도 같을까요?

# %% id="live"
def train_real(config, **parts):
    """The run's card, and the reward of each step."""
    rewards, progress = [], iter(lesson.progress(config.steps))

    def note(row):
        rewards.append(row["reward"])
        next(progress)

    with TemporaryDirectory() as folder:
        card = runs.train(runs.make_trainer(config, **parts), folder, on_step=note)
    next(progress, None)
    return card, rewards


live = {}
if REAL_MODEL:
    import logging

    from rl_core.lesson.extras import install_trl

    install_trl()
    logging.getLogger("rl_core.runs.notices").setLevel("ERROR")  # we know that many are cut off
    runs.download(our_config)  # the switch is the consent
    live["live.ours"] = train_real(our_config, loss=my_loss)

# %% id="live-trl"
if REAL_MODEL:
    live["live.trl"] = train_real(trl_config)

# %% id="live-table" tags=["plumbing"]
if live:
    figure, axes = plots.figure(height=3.0)
    for (name, (_, by_step)), style in zip(live.items(), ["o-", "s--"], strict=False):
        axes.plot(range(1, len(by_step) + 1), by_step, style, label=lesson.text(name))
    axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("training_reward"), ylim=(-0.03, 1.03))
    figure.legend(loc="outside upper center", ncols=2)
    lesson.show(figure, "figure.live")
    lesson.table("live.results", [
        (lesson.text(name), done["before"]["pass@1"], done["after"]["pass@1"], round(done["wall_seconds"]))
        for name, (done, _) in live.items()
    ])
else:
    print(lesson.text("live.off"))

# %% [markdown] id="live-reading"
# 돌려 보았다면 보상 곡선이 크게 출렁였을 것입니다. 한 스텝에 문제가 몇 개뿐이라 쉬운 문제를 뽑았는지에 따라 점수가 널뜁니다. 평가용 문제도 32개뿐이어서 정답률의 표준 오차가 0.09쯤 되니, 두 트레이너의 정답률 차이로 우열을 가리지는 마세요. 같은 배치와 같은 가중치를 주면 두 트레이너의 그래디언트는 반올림 오차만큼만 다릅니다.
#
# 뚜렷이 다른 것은 시간입니다. CPU에서 미리 재 보니 TRL이 세 배 넘게 걸렸습니다. 위에서 본 프롬프트는 채팅 템플릿까지 40토큰쯤이고 응답은 길어야 16토큰입니다. TRL은 그룹의 응답 8개마다 프롬프트를 다시 읽으므로 8 × (40 + 16) = 448토큰을 계산합니다. 우리 트레이너는 프롬프트를 한 번만 읽고 그 뒤에 응답 8개를 가지처럼 붙이므로 40 + 8 × 16 = 168토큰이면 됩니다. 앞의 토큰은 뒤에 무엇이 오는지 보지 못하니 결과는 같습니다.
#
# 이제 목록에 없는 손실도 넣어 볼 수 있습니다. 인자가 같은 새 함수를 만들어 `loss=`에 바로 넘기세요. `lesson.check`를 거치면 GRPO가 아닌 함수는 라이브러리의 것으로 바뀝니다. [L16](L16_evaluation.ipynb)에서는 과제까지 직접 만들어 이 트레이너에 넣습니다. 다만 이 트레이너는 장치 하나에서 float32로만 계산합니다. 모델이 거기에 들어가지 않거나 vLLM과 여러 GPU가 필요해지면 TRL로 옮길 때입니다.

# %% [markdown] id="resume" tags=["deep-dive"] minutes=8
# ## 저장한 기록으로 학습을 똑같이 이어 갈 수 있습니다
#
# 몇 시간씩 걸리는 학습은 나눠서 돌리게 됩니다. 예를 들어 레시피 `qwen3-4b-countdown`은 480스텝 가운데 120스텝을 먼저 돌리고 나머지를 이어서 돌립니다. 중간에 저장한 상태를 **체크포인트**(checkpoint), 어떤 설정으로 어디까지 갔고 어떤 파일을 남겼는지 적은 기록을 **매니페스트**(manifest)라고 합니다. 그래디언트 체크포인팅과는 이름만 비슷합니다. 같은 일을 12스텝으로 줄여서, 3스텝 뒤에 멈췄다가 이어 봅시다.
#
# `save`는 어댑터와 옵티마이저의 상태(`state_dict`)만 저장합니다. 매니페스트에는 파일의 **해시**(hash)도 적습니다. 내용이 한 바이트만 달라져도 값이 바뀌는 지문이어서, `load`는 이것으로 손상되거나 뒤바뀐 파일을 걸러 냅니다.

# %% id="save-and-load"
from hashlib import sha256


def save(folder, model, optimiser, step, planned):
    adapter = {name: p for name, p in model.named_parameters() if p.requires_grad}
    torch.save({"adapter": adapter, "optimiser": optimiser.state_dict()}, folder / "state.pt")
    fingerprint = sha256((folder / "state.pt").read_bytes()).hexdigest()
    manifest = {"step": step, "planned": planned, "sha256": fingerprint}
    (folder / "manifest.json").write_text(json.dumps(manifest))


def load(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    if sha256((folder / "state.pt").read_bytes()).hexdigest() != manifest["sha256"]:
        raise ValueError(lesson.text("changed_file"))
    state = torch.load(folder / "state.pt", weights_only=True)
    model = adapted()
    model.load_state_dict(state["adapter"], strict=False)  # the frozen weights are not in the file
    optimiser = torch.optim.Adam(trainable(model))
    optimiser.load_state_dict(state["optimiser"])
    return model, optimiser, manifest

# %% [markdown] id="resume-predict"
# `run`은 `planned`스텝에 걸쳐 학습률을 0까지 줄이는 일정 가운데 일부를 실행하고, 스텝마다 어댑터를 벡터 하나로 펴서 모아 둡니다. 난수는 시드와 스텝 번호로 정해지므로 따로 저장할 필요가 없습니다.
#
# 제대로 이어 가는 경우와 함께 흔한 실수 둘도 돌려 봅니다. 하나는 어댑터만 불러오고 옵티마이저는 새로 만드는 것이고, 다른 하나는 첫 구간의 `planned`를 12가 아니라 3으로 주는 것입니다. 1부터 세면 각각 몇 번째 스텝부터 멈추지 않은 학습과 달라질까요?

# %% id="two-phases"
PLANNED, BREAK = 12, 3


def run(model, optimiser, start, stop, planned):
    path = []
    for step in range(start, stop):
        grpo_step(model, optimiser, step, HIGHER_RATE * (1 - step / planned))
        path.append(torch.cat([p.detach().flatten() for p in trainable(model)]))
    return path


def two_phases(first_plan=PLANNED, keep_optimiser=True):
    model = adapted()
    optimiser = torch.optim.Adam(trainable(model))
    first = run(model, optimiser, 0, BREAK, first_plan)
    with TemporaryDirectory() as folder:
        save(Path(folder), model, optimiser, BREAK, PLANNED)
        model, optimiser, manifest = load(Path(folder))
    if not keep_optimiser:
        optimiser = torch.optim.Adam(trainable(model))
    return first + run(model, optimiser, manifest["step"], manifest["planned"], manifest["planned"])


model = adapted()
unbroken = run(model, torch.optim.Adam(trainable(model)), 0, PLANNED, PLANNED)
paths = {
    "resumed": two_phases(),
    "new_optimiser": two_phases(keep_optimiser=False),
    "short_plan": two_phases(first_plan=BREAK),
}

# %% id="resume-distance"
distance = {name: (torch.stack(path) - torch.stack(unbroken)).norm(dim=1) for name, path in paths.items()}

# %% id="resume-picture" tags=["plumbing"]
figure, axes = plots.figure(width=7.6)
styles = [(plots.BLUE, "o-"), (plots.ORANGE, "^-."), (plots.PURPLE, "s--")]
for (name, values), (colour, style) in zip(distance.items(), styles, strict=True):
    axes.plot(range(1, PLANNED + 1), values, style, color=colour, label=lesson.text(name))
axes.axvline(BREAK + 0.5, color=plots.GREY, linestyle=":", label=lesson.text("break"))
axes.set(xlabel=lesson.text("step"), ylabel=lesson.text("distance"), xticks=range(1, PLANNED + 1))
figure.legend(loc="outside right center")
lesson.show(figure, "figure.resume")

first_change = {name: int((values == 0).sum()) + 1 for name, values in distance.items()}
lesson.claim("claim.exact", distance["resumed"].max() == 0)
lesson.claim("claim.drift", first_change["new_optimiser"] == 4 and first_change["short_plan"] == 2)

# %% [markdown] id="resume-reading"
# 파란 선은 끝까지 정확히 0입니다. 파일에서 되살린 학습이 멈추지 않은 학습과 마지막 비트까지 같습니다. 옵티마이저를 새로 만들면 Adam이 쌓아 둔 평균이 사라져서 이어 간 직후인 스텝 4부터 달라집니다. 첫 구간을 짧게 설정하면 학습률이 너무 빨리 줄어서, 멈추기도 전인 스텝 2부터 달라집니다. 달라진 모델이 꼭 더 나쁜 것은 아니지만, 기록에 적힌 그 실험은 아닙니다.
#
# 그래서 첫 구간도 전체 일정으로 설정하고 도중에 멈추기만 합니다. 터미널에서는 `rl-core train countdown-grpo --until 3 --out runs/first`로 멈추고 `rl-core resume runs/first`로 이어 갑니다. 그사이 체크포인트나 데이터가 바뀌었으면 이어 가지 않습니다. 직접 작성한 보상 코드를 고친 경우에는 이어 가되, 어느 스텝부터 달라졌는지 카드에 적어 둡니다.

# %% [markdown] id="cluster" tags=["deep-dive"] minutes=5
# ## 클러스터에서는 같은 설정을 다른 이름으로 씁니다
#
# GPU 한 장으로 모자라면 여러 컴퓨터를 묶은 **클러스터**(cluster)를 씁니다. **verl**은 모델을 여러 GPU에 나눠 싣고, vLLM으로 뽑는 일과 학습하는 일을 조율하는 라이브러리입니다. 넘겨줄 것은 문제, 보상 함수, 설정입니다. `rl-core export-verl countdown-dapo`는 이 세 가지를 파일로 써 줍니다. 알고리즘은 작은 모델에서 쓰던 DAPO 그대로이고, 모델은 Qwen3-4B로, 문제는 더 큰 카운트다운으로 바뀝니다. 세 알고리즘의 설정을 만들어서 서로 다른 줄만 골라 봅시다.

# %% id="verl-settings"
from rl_core.adapters.verl.recipe import load_job
from rl_core.adapters.verl.settings import verl_settings

jobs = [load_job(f"countdown-{name}", {}) for name in ("grpo", "dapo", "gspo")]
exports = [verl_settings(job, "countdown", prompt_tokens=512) for job in jobs]
differing = []
for key in exports[1]:
    values = [str(settings.get(key, "")) for settings in exports]
    if len(set(values)) > 1:
        differing.append((".".join(key.split(".")[-2:]), *values))

# %% id="verl-table" tags=["plumbing"]
lesson.table("verl", differing)
lesson.record(verl_all=len(exports[1]), verl_differing=len(differing))
lesson.claim("claim.few_settings", len(differing) < len(exports[1]) / 3)

# %% [markdown] id="cluster-reading"
# 설정 {{verl_all:.0f}}줄 가운데 {{verl_differing:.0f}}줄만 다르고, 대부분 [L13](L13_grpo_variants.ipynb)에서 다룬 것입니다. DAPO 열에서 동점 그룹 버리기(`filter_groups`), 토큰 평균(`token-mean`), 넓힌 위쪽 클리핑(`clip_ratio_high`), 길이 페널티(`overlong_buffer_cfg`)를 찾아보세요. GSPO의 클리핑 폭은 앞의 표보다 훨씬 좁은 논문의 값입니다. 응답이 길수록 토큰별 확률비의 기하 평균이 1 가까이에 모이기 때문입니다.
#
# `ppo_mini_batch_size`는 한 번 업데이트할 때 쓰는 문제의 수입니다. 한 스텝의 문제 32개를 GRPO는 두 번에, DAPO와 GSPO는 네 번에 나누어 학습합니다. 여기서 만든 설정은 모두 verl 0.9의 설정 파일과 손실 함수에 대조해 확인했지만, GPU나 클러스터에서 돌려 보지는 않았습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 모델이 커져도 손실 함수는 그대로입니다
#
# 실제 모델에서도 뽑고, 채점하고, 비교하고, 업데이트하는 반복은 같습니다. 달라지는 것은 모델을 다루는 방법입니다. LoRA로 학습할 파라미터를 줄이고, 학습률을 다시 고르고, 모델의 채팅 템플릿에 맞춰 묻습니다. 정답률이 올랐다면 응답을 직접 읽어서 무엇이 달라졌는지 확인합니다.
#
# <details><summary>2,000 × 500 행렬에 랭크 8인 어댑터를 붙이면 학습할 파라미터는 몇 개일까요?</summary>
#
# $D$에 8 × 500개, $U$에 2,000 × 8개로 모두 20,000개입니다. 원래 행렬의 2%입니다.
#
# </details>
#
# <details><summary>처음에 출력을 바꾸지 않으려는 것이라면, 두 행렬을 모두 0으로 시작해도 될까요?</summary>
#
# 안 됩니다. $U$의 그래디언트에는 $Dh$가 곱해지고 $D$의 그래디언트에는 $U$가 곱해집니다. 둘 다 0이면 두 그래디언트도 0이라서 영영 움직이지 않습니다.
#
# </details>
#
# <details><summary>전체 미세 조정을 LoRA로 바꿨더니 정답률이 거의 오르지 않습니다. 랭크를 키우기 전에 무엇을 해 볼까요?</summary>
#
# 학습률을 올려 봅니다. 이 강의에서는 랭크를 그대로 두고 학습률만 10배로 올려서 전체 미세 조정에 가까워졌습니다.
#
# </details>
#
# <details><summary>GRPO로 덧셈 정답률이 크게 올랐습니다. 모델이 덧셈을 배웠다고 말하려면 무엇을 더 확인해야 할까요?</summary>
#
# 학습 전후의 응답을 읽고, 학습 전의 모델이 학습 후의 형식으로 가장 유력한 답을 쓰게 해 봅니다. 이렇게 해서 나오는 정답률은 학습 전부터 있던 실력입니다. 그러고도 차이가 남으면 학습한 범위 밖의 문제에서도 남는지 봅니다.
#
# </details>
#
# ### 참고 자료
#
# - Hu 외(2021), [LoRA](https://arxiv.org/abs/2106.09685). 여기서 쓴 배율과 초깃값은 [PEFT](https://github.com/huggingface/peft)의 구현을 따랐습니다.
# - Thinking Machines, [LoRA Primer](https://tinker-docs.thinkingmachines.ai/tinker/lora-primer/index.md). 큰 모델의 강화학습에서도 LoRA가 전체 미세 조정만큼 배운다고 보고합니다.
# - Dettmers 외(2023), [QLoRA](https://arxiv.org/abs/2305.14314). 4비트로 저장한 모델 위에서 어댑터를 학습합니다.
# - Kwon 외(2023), [PagedAttention](https://arxiv.org/abs/2309.06180). vLLM이 KV 캐시를 관리하는 방법입니다.
# - [TRL](https://github.com/huggingface/trl) 1.20과 [verl](https://github.com/volcengine/verl) 0.9의 소스 코드. 인자의 이름과 뜻은 여기서 확인했습니다.
