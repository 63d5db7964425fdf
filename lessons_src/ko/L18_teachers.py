# %% [markdown] id="title" needs=["L01", "L02", "L07", "L17"]
# # L18 · 교사: 정답, 교사 모델, 단계별 가치에서 배우기
#
# 10단계짜리 풀이에서 일곱 번째 계산 하나가 틀렸습니다. [L17](L17_reasoning.ipynb)의 GRPO가 이 응답에 해 주는 말은 '0점'이 전부입니다. 토큰을 23개나 썼는데 어디가 틀렸는지는 알려 주지 않습니다. 더 자세히 알려 주면 더 빨리 배울까요? 아니면 거꾸로, 맞힌 풀이만 모아서 따라 쓰게 해도 충분할까요?
#
# - 기각 샘플링, 교사와의 토큰별 역방향 KL, 롤아웃으로 구하는 단계의 가치를 작성하고, 그 코드로 같은 모델을 학습시킵니다.
# - 답만 맞은 풀이를 따라 쓸 때의 함정을 보고, 정답 풀이 없이 처음 틀린 단계를 찾아냅니다.
# - 다섯 가지 학습 신호를 같은 계산 예산에서 비교하고, 그 예산에서 빠진 비용을 따져 봅니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 2분쯤 걸리고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
import torch

from rl_core import metering, plots
from rl_core.lesson import Lesson
from rl_core.lm import load_model, sample, token_logits, token_logprobs
from rl_core.maths import reinforce_loss, sft_loss, token_mean
from rl_core.seeding import random_stream
from rl_core.tasks import Problem, chain

lesson = Lesson("L18", LANG, SEED)
lesson.show_map()

# %% [markdown] id="budget" tags=["core"] minutes=7
# ## 스텝 수가 아니라 읽은 토큰 수를 맞춥니다
#
# 과제는 [L17](L17_reasoning.ipynb)의 `chain`입니다. 프롬프트 `<start> 17 q +7 k x3 :`에는 `q 24 k 72 <answer> 72`라고 답하면 됩니다. 출발점도 깊이 4까지만 읽어 본 `chain-base`이지만, 학습 신호의 차이만 보려고 커리큘럼은 뺍니다. 여러 방법을 짧게 돌려야 하므로 목표는 깊이 10으로 낮춥니다. 문제는 깊이 1부터 10까지에서 고르게 뽑거나(`MIXED`), 깊이 10에서만 뽑습니다(`HARD`).
#
# `attempt`는 문제마다 응답을 `group`개 뽑고, 답이 맞았는지를 한 행이 한 그룹인 행렬로 돌려줍니다. `accuracy`는 언제나 깊이 10의 평가용 문제로 정답률을 잽니다.

# %% id="attempt"
DEPTH, MAX_TOKENS = 10, 28
MIXED, HARD = range(1, DEPTH + 1), [DEPTH]
base, teacher = load_model("chain-base"), load_model("chain-teacher")
held_out = chain.problems(DEPTH, "test")


def draw(depths, count, generator):
    def pick(options):
        return options[torch.randint(len(options), (), generator=generator)]

    return [pick(chain.problems(pick(depths))) for _ in range(count)]


def attempt(model, problems, group, generator):
    prompts = [problem.prompt for problem in problems]
    rollout = sample(model, prompts, group=group, max_tokens=MAX_TOKENS, generator=generator)
    answers = map(chain.answer_in, rollout.responses(model.tokenizer))
    correct = [answer == problems[row // group].answer for row, answer in enumerate(answers)]
    return rollout, torch.tensor(correct).view(-1, group)


def accuracy(model):
    _, correct = attempt(model, held_out, 3, random_stream(SEED, "evaluation"))
    return correct.float().mean().item()


# %% [markdown] id="budget-loop"
# 오늘 볼 방법들은 한 스텝에 하는 일의 양이 크게 다릅니다. 어떤 방법은 응답을 모델 둘이 읽고, 어떤 방법은 응답 하나를 수십 번 다시 이어 씁니다. 스텝 수를 맞추면 일을 많이 하는 쪽이 공짜로 유리해집니다. 그래서 **계산 예산**(compute budget)을 토큰으로 정합니다. 뽑을 때든 채점할 때든, 어느 모델이든 토큰 하나를 읽으면 1을 셉니다. 자기가 쓴 토큰도 이어 쓰려면 읽어야 하므로 함께 셉니다. `metering.counting()`이 그 블록 안에서 읽은 토큰을 세어 줍니다.
#
# 아래 반복문은 예산을 다 쓸 때까지 업데이트하고, 학습률도 남은 예산에 비례해서 줄입니다. 방법마다 다른 것은 처음의 학습률과, 배치 하나를 뽑아 손실을 돌려주는 함수 `loss_of`입니다.

# %% id="train-loop"
BUDGET = 300_000


def train(loss_of, depths, learning_rate):
    model = load_model("chain-base")
    optimiser = torch.optim.Adam(model.parameters())
    spent, curve, lengths = 0, {0: accuracy(model)}, {}
    progress = lesson.progress(5, lesson.text("accuracy"))
    for fifth in progress:
        while spent < BUDGET * (fifth + 1) / 5:
            with metering.counting() as work:
                loss, rollout = loss_of(model, depths, random_stream(SEED, "step", len(lengths)))
            if loss is not None:
                optimiser.param_groups[0]["lr"] = learning_rate * (1 - spent / BUDGET)
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimiser.step()
            lengths[spent] = rollout.mask.sum().item() / len(rollout)
            spent += work["processed_tokens"]
        curve[spent] = accuracy(model)
        progress.watch(curve[spent])
    return {"model": model, "curve": curve, "lengths": lengths, "final": curve[spent]}


# %% [markdown] id="expert" tags=["core"] minutes=10
# ## 자기 정답을 따라 쓰기만 해도 배웁니다
#
# 가장 단순한 방법부터 봅시다. 한 문제에서 응답을 네 개 뽑았더니 오답, 정답, 정답, 정답이었습니다. 오답은 버리고 정답을 모범 답안 삼아 [L02](L02_language_model.ipynb)의 SFT 손실로 따라 쓰게 합니다. 뽑은 것 가운데 조건에 맞는 것만 남기는 일을 **기각 샘플링**(rejection sampling)이라고 합니다. 모델에 검증기를 붙여 걸러 낸 응답은 모델 혼자 쓴 응답보다 낫습니다. 이 '전문가'를 흉내 내고, 나아진 모델로 다시 뽑기를 되풀이하는 것이 **전문가 반복**(expert iteration)입니다.
#
# 프롬프트 $x_i$에 대한 응답 $y_i$를 남겼으면 $r_i = 1$, 버렸으면 $r_i = 0$이라고 합시다. $|y_i|$는 그 응답의 토큰 수입니다. 남긴 토큰 전체에 걸쳐 평균한 손실은 다음과 같습니다.
#
# $$
# L = -\frac{\sum_i r_i \log \pi_\theta(y_i \mid x_i)}{\sum_i r_i |y_i|}
# $$
#
# 분자를 보면 [L07](L07_reinforce.ipynb)의 REINFORCE 손실을 베이스라인 없이 쓴 것과 같은 꼴입니다. 지도 학습처럼 보이지만 정책 그래디언트이기도 한 셈입니다. GRPO와 다른 점은 둘입니다. 오답의 확률을 직접 내리지 않고, 모두 맞힌 그룹에서도 계속 배웁니다. 그래서 그냥 두면 정답이 많이 나오는 쉬운 문제가 배치를 채웁니다. 문제 하나에서 남기는 응답을 `keep`개로 제한하는 이유입니다.
#
# **연습 문제 1.** 그룹마다 앞에서부터 정답을 `keep`개까지 골라, 고른 자리만 참인 행렬을 돌려주세요. 위의 예에서 `keep`이 2이면 `[False, True, True, False]`입니다.

# %% id="write-accept" tags=["exercise"]
from rl_core.maths import accept_right  # exercise

# %% [markdown] id="accept-hint" tags=["hint"]
# `correct.cumsum(dim=1)`은 행마다 그 자리까지 나온 정답의 수를 셉니다. 오답 자리에도 수가 들어가니 `&`로 `correct`와 함께 따지세요.

# %% id="check-accept"
my_accept = lesson.check("accept_right", accept_right)

# %% [markdown] id="expert-predict"
# 확률비도, 어드밴티지도, 클리핑도 없습니다. 그리고 처음에는 깊이 10의 정답이 거의 나오지 않으니 따라 쓸 긴 풀이도 없습니다. 그래도 깊이 10을 풀게 될까요?


# %% id="expert-run"
def expert_loss(model, depths, generator):
    rollout, correct = attempt(model, draw(depths, 32, generator), 4, generator)
    accepted = rollout[my_accept(correct, 2).flatten()]
    if len(accepted) == 0:
        return None, rollout
    return sft_loss(token_logprobs(model, accepted), accepted.mask), rollout


expert = train(expert_loss, MIXED, learning_rate=1e-3)


# %% id="expert-picture" tags=["plumbing"]
def draw_runs(runs, description, teacher_line=None):
    """runs: (name, colour, marker, what `train` returned)."""
    figure, (left, right) = plots.figure(2, height=3.0)
    for name, colour, marker, run in runs:
        spent = [tokens / 1000 for tokens in run["curve"]]
        left.plot(
            spent, run["curve"].values(), marker=marker, color=colour, label=lesson.text(name)
        )
        spent = [tokens / 1000 for tokens in run["lengths"]]
        right.plot(spent, run["lengths"].values(), color=colour, linewidth=1.2)
    if teacher_line:
        left.axhline(teacher_line, color="black", linestyle=":", label=lesson.text("teacher"))
    left.set(xlabel=lesson.text("spent"), ylabel=lesson.text("accuracy"), ylim=(-0.03, 1.03))
    right.set(xlabel=lesson.text("spent"), ylabel=lesson.text("length"), ylim=(0, MAX_TOKENS))
    figure.legend(loc="outside upper center", ncols=4)
    lesson.show(figure, description)


draw_runs([("expert", plots.GREEN, "o", expert)], "figure.expert")
lesson.record(before=expert["curve"][0], expert=expert["final"])
lesson.record(expert_steps=len(expert["lengths"]))
lesson.claim("claim.expert", expert["curve"][0] < 0.05 and expert["final"] > 0.4)

# %% [markdown] id="expert-reading"
# 정답률이 {{before:.0%}}에서 {{expert:.0%}}까지 올랐습니다. 오른쪽 그림을 보면 응답의 길이부터 늘어납니다. 풀이를 끝까지 쓴 응답이 건너뛴 응답보다 훨씬 자주 맞으니, 정답만 고르면 긴 풀이가 남기 때문입니다. 길이는 섞어 낸 문제들을 끝까지 푸는 데 드는 평균인 14토큰쯤에서 멈춥니다. 얕은 문제에서 끝까지 쓰는 버릇을 배우면 조금 더 깊은 문제의 정답이 나오기 시작하고, 그것이 다음 교재가 됩니다. 깊이를 섞어 낸 것만으로 커리큘럼이 저절로 생긴 것입니다.

# %% [markdown] id="trap" tags=["core"] minutes=7
# ## 답이 맞았다고 본받을 풀이는 아닙니다
#
# 목표가 깊이 10이라면 얕은 문제에 쓴 예산이 아깝게 느껴집니다. 베이스 모델도 깊이 10을 100번에 한 번쯤은 맞히고, 한 스텝에 응답을 128개 뽑으니 교재도 꾸준히 나옵니다. 게다가 검증기를 통과한 것만 배우니 안전해 보입니다. 깊이 10의 문제만 내면 더 빨리 배울까요?
#
# 학습과 함께, 베이스 모델의 정답 가운데 풀이까지 올바른 것이 얼마나 되는지도 깊이마다 세어 봅니다. 풀이 검사는 [L17](L17_reasoning.ipynb)에서 작성한 `works_through`입니다.

# %% id="trap-run"
expert_hard = train(expert_loss, HARD, learning_rate=1e-3)

right_answers, right_working = {}, {}
for depth in [2, 4, 6, 8, 10]:
    problems = chain.problems(depth, "test")[:64]
    tries, correct = attempt(base, problems, 24, random_stream(SEED, "trap", depth))
    texts = tries.responses(base.tokenizer)
    passed = [(texts[row], problems[row // 24]) for row in correct.flatten().nonzero().flatten()]
    right_answers[depth] = len(passed) / len(texts)
    right_working[depth] = sum(chain.works_through(t, p.prompt) for t, p in passed) / len(texts)

# %% id="trap-picture" tags=["plumbing"]
figure, (left, axes) = plots.figure(2, height=3.0)
for name, run, colour, marker in [
    ("mixed", expert, plots.GREEN, "o"),
    ("hard", expert_hard, plots.RED, "x"),
]:
    spent = [tokens / 1000 for tokens in run["curve"]]
    left.plot(spent, run["curve"].values(), marker=marker, color=colour, label=lesson.text(name))
left.set(xlabel=lesson.text("spent"), ylabel=lesson.text("accuracy"), ylim=(-0.03, 1.03))
left.legend(loc="upper left")
shares = [right_working[d] / max(right_answers[d], 1e-9) for d in right_answers]
bars = axes.bar([str(d) for d in right_answers], shares, color=plots.BLUE)
axes.bar_label(bars, fmt="{:.0%}")
axes.set(xlabel=lesson.text("depth"), ylabel=lesson.text("worked_share"), ylim=(0, 1))
lesson.show(figure, "figure.trap")
lesson.table("lucky", [(text, chain.depth(problem)) for text, problem in passed[:4]])
lesson.record(expert_hard=expert_hard["final"], lucky_count=len(passed))
lesson.record(worked_count=round(right_working[DEPTH] * len(texts)))
lesson.claim("claim.trap", expert_hard["final"] < 0.1 and shares[-1] < 0.3)

# %% [markdown] id="trap-reading"
# 같은 예산을 다 쓰고도 정답률은 {{expert_hard:.0%}}입니다. 이유는 오른쪽 그림에 있습니다. 얕은 문제의 정답에는 올바른 풀이가 많이 섞여 있지만, 베이스 모델이 깊이 10에서 낸 정답 {{lucky_count:.0f}}개 가운데 풀이도 맞은 것은 {{worked_count:.0f}}개입니다. 표는 그 정답들의 일부입니다. 중간에 그만두거나 길을 잃고 나서 낸 수가 우연히 맞았을 뿐입니다.
#
# 검증기는 아무 잘못이 없습니다. 답은 정말 맞았습니다. 하지만 기각 샘플링은 모델이 이미 쓰는 것 가운데서 고를 뿐이고, 올바른 풀이가 나올 확률이 찍어서 맞을 확률보다 훨씬 낮으면 고른 것은 거의 다 찍은 답입니다. 학습 데이터를 이렇게 만들 때는 통과한 개수만 세지 말고 몇 개를 직접 읽어 보세요. 찍어서 맞기 쉬운 객관식이라면 더 그렇습니다.

# %% [markdown] id="teacher" tags=["core"] minutes=12
# ## 교사는 토큰마다 채점합니다
#
# 이 과제를 이미 잘 푸는 모델이 있다면 정답이 나오기를 기다릴 필요가 없습니다. 그 모델을 **교사**(teacher)로 삼아 **학생**(student) 모델이 닮아 가게 하는 것이 **증류**(distillation)입니다. 여기서 교사는 [L17](L17_reasoning.ipynb)의 방법으로 미리 학습해 둔 `chain-teacher`입니다. 보통은 큰 모델이 작은 모델을 가르치지만 이 둘은 크기가 같습니다.
#
# 학생이 세 단계를 쓰고 다음 토큰을 고를 차례라고 합시다. 학생은 0.6의 확률로 이어 쓰고 0.4의 확률로 `<answer>`를 씁니다. 같은 글을 교사에게 읽히니 0.99와 0.01입니다. 두 분포의 거리는 [L01](L01_probability.ipynb)의 KL 발산으로 잽니다. 학생의 확률로 평균을 내는 역방향 KL은 $0.6 \log(0.6/0.99) + 0.4 \log(0.4/0.01) \approx 1.18$입니다. 값을 키우는 것은 둘째 항입니다. 역방향 KL은 교사라면 쓰지 않을 토큰에 학생이 확률을 줄 때 커집니다.
#
# 교사의 정책을 $\pi_{\mathrm{T}}$, 어휘의 토큰 하나를 $v$, 학생이 $t$번째 토큰 앞까지 쓴 글을 $y_{\lt t}$라고 하면 그 자리의 값은 다음과 같습니다.
#
# $$
# \mathrm{KL}_t = \sum_v \pi_\theta(v \mid x, y_{\lt t}) \log \frac{\pi_\theta(v \mid x, y_{\lt t})}{\pi_{\mathrm{T}}(v \mid x, y_{\lt t})}
# $$
#
# [L09](L09_llm_as_policy.ipynb)에서는 뽑힌 토큰 하나로 KL을 어림했지만, 여기서는 어휘 전체에 걸쳐 정확히 더합니다. 그래서 이 값을 그대로 손실로 삼아 미분하면 되고, 뽑히지 않은 토큰에도 그래디언트가 갑니다. 그러려면 두 모델의 어휘가 같아야 합니다.
#
# **연습 문제 2.** 두 모델의 로짓에서 자리마다 $\mathrm{KL}_t$를 구하세요. `mask`가 거짓인 자리는 0으로 둡니다. 그래디언트는 학생에게만 흘러야 하고, 식에 두 번 나오는 $\pi_\theta$ 모두를 거쳐야 합니다.

# %% id="write-kl" tags=["exercise"]
from rl_core.maths import reverse_kl  # exercise

# %% [markdown] id="kl-hint" tags=["hint"]
# 로짓은 아직 로그 확률이 아니니 둘 다 `log_softmax(dim=-1)`를 거치세요. 교사 쪽만 `detach()`합니다. 어휘 축으로 더하면 `mask`와 모양이 같아집니다.

# %% id="check-kl"
my_kl = lesson.check("reverse_kl", reverse_kl)

# %% [markdown] id="marks-predict"
# 학습하기 전에 교사의 채점표를 구경해 봅시다. 베이스 모델과, 깊이를 섞어 전문가 반복으로 학습한 모델의 오답을 교사에게 읽힙니다. 뒤의 모델은 아직 교사에게 배운 적이 없지만 여기서는 '학생'이라고 부르겠습니다. `token_logits`는 각 토큰을 고를 때의 로짓을 그 토큰의 열에 돌려줍니다. 중간에 계산을 한 번 틀리면 그 뒤의 값은 모두 정답 풀이와 달라집니다. KL은 틀린 자리부터 끝까지 클까요, 그 자리에서만 클까요?


# %% id="marks"
def first_wrong_step(response, problem):
    """Counted from 0, against the true working. Only figures use this, and never training."""
    steps = [[letter, str(value)] for letter, value in chain.working(problem.prompt)]
    steps, words = [*steps, ["<answer>", problem.answer]], response.split()
    return next((k for k, step in enumerate(steps) if words[2 * k : 2 * k + 2] != step), DEPTH + 1)


def marked(student):
    rollout, correct = attempt(student, held_out * 2, 1, random_stream(SEED, "marks"))
    wrong = rollout[~correct.flatten()]
    with torch.no_grad():
        kl = my_kl(token_logits(student, wrong), token_logits(teacher, wrong), wrong.mask)
    problems = [one for one, right in zip(held_out * 2, correct, strict=True) if not right]
    marks = [row[mask] for row, mask in zip(kl, wrong.mask, strict=True)]
    return problems, wrong.responses(student.tokenizer), marks


base_marks, student_marks = marked(base), marked(expert["model"])

# %% id="marks-picture" tags=["plumbing"]
figure, unused = plots.figure(width=8.0, height=4.4)
unused.remove()
panels = figure.subplots(2, sharey=True)
for axes, name, (its_problems, its_texts, marks), least in zip(
    panels, ["base", "student"], [base_marks, student_marks], [6, 2 * DEPTH], strict=True
):
    fitting = [i for i, text in enumerate(its_texts) if 0 <= len(text.split()) - least <= 2]
    at_slip = [2 * first_wrong_step(its_texts[i], its_problems[i]) for i in fitting]
    shares_at = [
        float(marks[i][at : at + 2].sum() / marks[i].sum())
        for i, at in zip(fitting, at_slip, strict=True)
    ]
    row = fitting[shares_at.index(max(shares_at))] if name == "student" else fitting[0]
    words = [*its_texts[row].split(), "<end>"][: len(marks[row])]
    slip = 2 * first_wrong_step(its_texts[row], its_problems[row])
    axes.axvspan(slip - 0.5, slip + 1.5, color=plots.ORANGE, alpha=0.25, linewidth=0)
    axes.bar(range(len(words)), marks[row].tolist(), color=plots.BLUE)
    due = [str(part) for step in chain.working(its_problems[row].prompt) for part in step]
    due += ["<answer>", its_problems[row].answer, "<end>"]
    under = {"transform": axes.get_xaxis_transform(), "va": "center"}
    lines = [(words, "wrote", -0.1, "black"), (due, "due", -0.25, plots.GREY)]
    for line, label, height, colour in lines:
        axes.text(-0.8, height, lesson.text(label), ha="right", color=colour, **under)
        for place, word in enumerate(line):
            size = 6.5 if len(word) > 2 else 10
            axes.text(place, height, word, ha="center", color=colour, fontsize=size, **under)
    axes.set(title=lesson.text(name), xticks=[], xlim=(-0.6, len(due) - 0.4))
figure.supylabel(lesson.text("kl"), fontsize=10)
lesson.show(figure, "figure.marks")

peaks = [
    its.argmax().item() // 2 == first_wrong_step(text, problem)
    for problem, text, its in zip(*student_marks, strict=True)
]
lesson.record(teacher=accuracy(teacher), marked=len(peaks), peak=sum(peaks) / len(peaks))
lesson.claim("claim.marks", sum(peaks) / len(peaks) > 0.3)

# %% [markdown] id="marks-reading"
# 막대 밑의 첫 줄은 모델이 쓴 토큰, 둘째 줄은 정답 풀이이고, 주황색 띠는 둘이 처음 달라진 단계입니다. 위의 베이스 모델은 이름표를 쓸 자리마다 벌점을 받습니다. 실제로는 이어 쓴 자리에서도 `<answer>`에 확률을 주고 있었기 때문입니다. KL은 뽑힌 토큰이 아니라 분포를 채점합니다. 숫자 위에도 막대가 있다면 값을 두고도 교사와 의견이 갈린 것입니다.
#
# 아래는 벌점이 틀린 단계에 잘 모인 예를 고른 것입니다. 띠 안의 막대가 이름표 위에 있으면 단계를 건너뛰는 등 다음 단계를 잘못 찾은 것이고, 숫자 위에 있으면 계산을 틀린 것입니다. 어느 쪽이든 그 뒤로 맞게 이어 간 토큰은 정답 풀이와 달라도 벌점을 거의 받지 않습니다. 교사도 학생이 적어 놓은 것을 그대로 받아서 다음 계산을 하기 때문입니다. 학생의 오답 {{marked:.0f}}개 가운데 {{peak:.0%}}에서 가장 높은 막대가 처음 틀린 단계에 있습니다. 응답 전체에 0점 하나를 주는 것보다 훨씬 자세한 신호입니다.

# %% [markdown] id="distil" tags=["core"] minutes=10
# ## 교사가 있으면 정답이 나오지 않는 문제에서도 배웁니다
#
# 증류에는 누가 응답을 쓰느냐에 따라 두 가지 방식이 있습니다. 오프폴리시 증류에서는 교사가 쓰고 학생이 SFT로 따라 씁니다. 교사의 글만 있으면 되므로 로짓을 볼 수 없는 모델에게서도 배울 수 있습니다. 하지만 학생은 교사가 가는 길만 보고, 자기가 실수해서 들어서는 길은 보지 못합니다. 온폴리시 증류에서는 학생이 쓰고 교사가 방금 그 KL로 채점합니다. 학생이 실제로 가는 길에서 배우는 것입니다(Agarwal 외, 2024).
#
# 두 손실 모두 `attempt`가 돌려주는 정답 여부를 버린다는 점을 눈여겨보세요. 전문가 반복이 실패한 조건 그대로 깊이 10의 문제만 내겠습니다. 베이스 모델은 몇 단계 쓰다 그만두니, 온폴리시에서는 처음에 풀이의 뒷부분을 구경도 못 합니다. 어느 쪽이 먼저 오를까요?


# %% id="distil-run"
def on_policy_loss(student, depths, generator):
    rollout, _ = attempt(student, draw(depths, 32, generator), 1, generator)
    with torch.no_grad():
        advice = token_logits(teacher, rollout)
    kl = my_kl(token_logits(student, rollout), advice, rollout.mask)
    return token_mean(kl, rollout.mask), rollout


def off_policy_loss(student, depths, generator):
    rollout, _ = attempt(teacher, draw(depths, 32, generator), 1, generator)
    return sft_loss(token_logprobs(student, rollout), rollout.mask), rollout


on_policy = train(on_policy_loss, HARD, learning_rate=2.5e-3)
off_policy = train(off_policy_loss, HARD, learning_rate=2.5e-3)

# %% id="distil-picture" tags=["plumbing"]
draw_runs(
    [
        ("on_policy", plots.PURPLE, "D", on_policy),
        ("off_policy", plots.ORANGE, "s", off_policy),
        ("expert", plots.RED, "x", expert_hard),
    ],
    "figure.distil",
    teacher_line=accuracy(teacher),
)
lesson.record(on_policy=on_policy["final"], off_policy=off_policy["final"])
lesson.record(on_steps=len(on_policy["lengths"]), off_steps=len(off_policy["lengths"]))
lesson.claim("claim.distil", min(on_policy["final"], off_policy["final"]) > 0.4)

# %% [markdown] id="distil-reading"
# 전문가 반복이 실패한 문제에서 온폴리시는 {{on_policy:.0%}}, 오프폴리시는 {{off_policy:.0%}}에 이릅니다. 점선으로 그린 교사는 {{teacher:.0%}}입니다. 오른쪽 그림에서 오프폴리시의 응답은 교사가 쓴 것이라 처음부터 길고, 그 덕에 초반에는 대체로 오프폴리시가 앞섭니다. 온폴리시의 응답은 짧게 시작하지만, 그만두려는 자리마다 교사가 이어 쓰라고 하니 금세 따라잡습니다. 찍은 답을 따라 쓰는 전문가 반복은 오히려 답만 찍는 3토큰까지 짧아지기도 합니다.
#
# 자기가 실수한 뒤에 할 일을 배운다는 온폴리시의 장점은 이 과제에서 잘 드러나지 않습니다. 틀린 값을 쓴 뒤의 글도 겉보기에는 교사의 글과 똑같고, 거기서 교사가 가르쳐 줄 것도 없습니다. 이 교사는 실수를 알아채고 되돌아갈 줄 모르기 때문입니다. 실수한 뒤에 낯선 상황이 펼쳐지고 교사가 거기서 빠져나오는 법을 아는 과제라면 사정이 다를 수 있습니다. 한 번의 실행으로 둘의 순위를 매기지는 말고, 시드를 바꾼 비교를 뒤에서 봅시다.
#
# **직접 해 보기.** 이 절의 학습 셀 맨 위에 `teacher = load_model("chain-base")`를 넣어 교사를 바꾸고, 그림까지 다시 실행해 보세요. 정답률은 어디까지 오를까요? 확인한 뒤에는 그 줄의 모델 이름을 `chain-teacher`로 바꾸고 한 번 더 실행하세요.
#
# <details><summary>결과</summary>
#
# 어느 방식으로도 정답률은 오르지 않습니다. 증류의 손실에는 정답이 들어 있지 않습니다. 학생이 닮아 가는 것은 교사이고, 교사의 실수도 함께 닮습니다.
#
# </details>

# %% [markdown] id="process" tags=["core"] minutes=12
# ## 중간부터 다시 풀어 보면 틀린 단계가 드러납니다
#
# 교사가 없어도 어디서 틀렸는지 알아낼 수 있을까요? 검증기는 마지막 답만 채점하지만, 몇 번이고 부를 수 있습니다. 오답 하나를 둘째 단계까지 남기고 그 뒤를 네 번 새로 이어 쓰게 했더니 세 번 맞았다고 합시다. 셋째 단계까지 남기고 이어 쓰게 하니 한 번도 맞지 않습니다. 그렇다면 일을 그르친 것은 셋째 단계입니다.
#
# $k$개의 단계를 쓴 상태에서 앞으로 받을 보상의 기댓값이 그 상태의 가치 $V_k$입니다. [L08](L08_ppo.ipynb)에서는 크리틱이 예측하던 값인데, 글은 어느 지점으로든 되돌아갈 수 있으니 거기서부터 끝까지 이어 쓴 롤아웃 $M$개의 보상 $r_{k,m}$을 평균해서 직접 잽니다. 응답이 끝난 뒤의 가치는 실제로 받은 보상입니다. 단계의 어드밴티지는 그 단계가 가치를 바꾼 양입니다.
#
# $$
# V_k = \frac{1}{M} \sum_{m=1}^{M} r_{k,m}, \qquad A_k = V_k - V_{k-1}
# $$
#
# 위의 예에서는 $V_2 = 0.75$, $V_3 = 0$이므로 $A_3 = -0.75$입니다. 한 응답의 $A_k$를 모두 더하면 중간 항이 지워지고 보상에서 $V_0$를 뺀 값만 남습니다. GRPO가 응답 전체에 주던 '보상 빼기 평균'을 단계마다 나누어 준 셈입니다. 중간 단계를 채점하므로 이 방법을 **과정 보상**(process reward)이라고 부르겠습니다. [L15](L15_agents.ipynb)의 과정 보상은 규칙을 따로 만들어야 했고 모델이 그 허점을 노렸지만, 이 과정 보상은 합이 정해져 있어서 단계를 늘려도 더 벌 수 없습니다.
#
# **연습 문제 3.** 응답마다 $V_0$부터 마지막 가치까지를 구하세요. `outcomes[i, k]`에는 응답 `i`를 `k`단계까지 남기고 이어 쓴 롤아웃들의 보상이 들어 있습니다. 응답마다 단계 수가 달라서, 거기서 더 이어지지 않고 끝난 응답은 `taken[i, k]`가 거짓입니다. 그 자리와 맨 끝에 덧붙이는 열에는 그 응답의 보상을 넣으세요. 두 단계 만에 끝나고 맞힌 응답에서 롤아웃의 평균이 `[0.5, 0.75, 0]`이고 `taken`이 `[True, True, False]`라면 가치는 `[0.5, 0.75, 1, 1]`입니다. 그러면 끝난 뒤의 어드밴티지가 0이 됩니다.

# %% id="write-values" tags=["exercise"]
from rl_core.maths import step_values  # exercise

# %% [markdown] id="values-hint" tags=["hint"]
# 롤아웃은 마지막 축에 있습니다. `rewards[:, None]`은 `torch.where`에서 모든 열로 퍼지고, `torch.cat`으로 마지막 열에 붙일 수도 있습니다.

# %% id="check-values"
my_values = lesson.check("step_values", step_values)

# %% [markdown] id="finish-intro"
# 한 단계는 토큰 두 개이고, 답을 쓰는 것도 한 단계로 칩니다. `finish`는 응답의 앞부분을 프롬프트에 붙여서 `attempt`에 넘깁니다. 앞에서 모아 둔 학생(전문가 반복으로 학습한 모델)의 오답을 학생 자신, 교사, 베이스 모델에게 각각 이어 쓰게 합시다. 가치가 가장 크게 떨어진 단계를 지목하고, 정답 풀이와 처음 달라진 단계와 맞춰 봅니다. 누가 이어 쓰든 같은 단계를 지목할까요?


# %% id="finish"
def finish(finisher, problems, responses, rollouts, generator):
    steps = torch.tensor([max(len(response.split()) // 2, 1) for response in responses])
    taken = torch.arange(steps.max()) < steps[:, None]
    outcomes = torch.zeros(*taken.shape, rollouts)
    for k in range(steps.max()):
        rows = taken[:, k].nonzero().flatten().tolist()
        prompts = [" ".join([problems[i].prompt, *responses[i].split()[: 2 * k]]) for i in rows]
        begun = [Problem(text, problems[i].answer) for text, i in zip(prompts, rows, strict=True)]
        outcomes[rows, k] = attempt(finisher, begun, rollouts, generator)[1].float()
    return outcomes, taken


missed, slips = student_marks[0][:48], student_marks[1][:48]
finishers = {"base": base, "student": expert["model"], "teacher": teacher}
finished = {
    name: finish(model, missed, slips, 8, random_stream(SEED, "finish"))
    for name, model in finishers.items()
}

# %% id="find-slips"
truth = torch.tensor([first_wrong_step(*pair) for pair in zip(slips, missed, strict=True)])
no_reward = torch.zeros(len(slips))


def found(name, rollouts):
    outcomes, taken = finished[name]
    changes = my_values(outcomes[..., :rollouts], no_reward, taken).diff(dim=1)
    drop, step = changes.min(dim=1)
    return ((step == truth) & (drop < 0)).float().mean().item()


hits = {name: {rollouts: found(name, rollouts) for rollouts in (1, 2, 4, 8)} for name in finished}

# %% id="slips-picture" tags=["plumbing"]
figure, (left, right) = plots.figure(2, height=3.0, width_ratios=[3, 2])
own = my_values(finished["student"][0], no_reward, finished["student"][1])
middling = (truth >= 2) & (truth <= DEPTH - 2)
shown = int(((own[:, 0] + own.gather(1, truth[:, None])[:, 0]) * middling).argmax())
left.axvspan(truth[shown], truth[shown] + 1, color=plots.ORANGE, alpha=0.25, linewidth=0)
for name, colour, style in [
    ("teacher", "black", "^:"),
    ("student", plots.GREEN, "o-"),
    ("base", plots.GREY, "s--"),
]:
    values = my_values(finished[name][0], no_reward, finished[name][1])[shown]
    left.plot(values, style, color=colour, label=lesson.text(f"by_{name}"))
    right.plot(hits[name].keys(), hits[name].values(), style, color=colour)
left.set_xticks(range(0, DEPTH + 3, 2))
left.set_xlim(-0.5, DEPTH + 2.5)
left.set(xlabel=lesson.text("steps_written"), ylabel=lesson.text("value"), ylim=(-0.03, 1.03))
right.set(xscale="log", xlabel=lesson.text("rollouts"), ylabel=lesson.text("found"))
right.set_xticks([1, 2, 4, 8], labels=[1, 2, 4, 8])
right.set_ylim(-0.03, 1.03)
right.minorticks_off()
figure.legend(loc="outside upper center", ncols=3)
lesson.show(figure, "figure.slips")
lesson.record(slips=len(slips), shown_step=int(truth[shown]) + 1)
lesson.record(found_teacher=hits["teacher"][8], found_student=hits["student"][8])
lesson.record(found_base=hits["base"][8])
lesson.claim("claim.slips", hits["teacher"][8] > 0.6 and hits["base"][8] < 0.45)

# %% [markdown] id="slips-reading"
# 왼쪽은 잘 되는 경우를 고른 것으로, {{shown_step:.0f}}번째 단계에서 처음 틀린 응답입니다. 교사나 학생이 이어 쓰면 가치가 대체로 높게 이어지다가 주황색 띠에서 바닥으로 떨어집니다. 마지막 답만 채점하는 검증기로 틀린 자리를 찾아낸 것입니다. 오른쪽은 오답 {{slips:.0f}}개에서 그 자리를 정확히 맞힌 비율입니다. 롤아웃이 8개일 때 교사로는 {{found_teacher:.0%}}, 학생 자신으로는 {{found_student:.0%}}, 베이스 모델로는 {{found_base:.0%}}입니다. 교사가 없어도 찾을 수는 있지만, 이어 쓰는 모델이 서툴수록 자주 놓칩니다.
#
# 가치는 단계가 옳은지가 아니라 **그 정책이** 거기서부터 맞힐 수 있는지를 잽니다. 베이스 모델은 올바른 앞부분을 받아도 남은 단계가 많으면 끝까지 풀지 못합니다. 그래서 가치가 대개 처음부터 0에 가깝고, 떨어질 데가 없습니다. 학생은 어떤 계산을 매번 똑같이 틀리기도 하는데, 그러면 그 계산에 이르기 전부터 가치가 낮습니다. 롤아웃이 적을 때는 운으로 생긴 출렁임도 실수처럼 보입니다.

# %% [markdown] id="process-training" tags=["core"] minutes=7
# ## 단계마다 재는 신호는 비쌉니다
#
# 이 어드밴티지로 학습해 봅시다. 토큰마다 자기가 속한 단계의 $A_k$를 주고 [L07](L07_reinforce.ipynb)의 REINFORCE 손실에 넣으면 됩니다. 베이스라인이 롤아웃에서 나오므로 그룹은 필요 없습니다. 이어 쓰는 모델은 학습 중인 모델 자신이고, 문제는 깊이를 섞어서 냅니다.
#
# 10단계를 다 쓴 응답 하나에는 11곳(각 단계의 앞과 답의 앞)에서 4번씩, 롤아웃 44개가 듭니다. 그것도 모두 예산에서 나갑니다. 어디가 틀렸는지 알아내는 데 그만한 비용을 치를 만할까요?


# %% id="process-run"
def process_loss(model, depths, generator):
    problems = draw(depths, 16, generator)
    rollout, correct = attempt(model, problems, 1, generator)
    outcomes, taken = finish(model, problems, rollout.responses(model.tokenizer), 4, generator)
    advantages = my_values(outcomes, correct.flatten().float(), taken).diff(dim=1)
    step_of_token = (rollout.mask.cumsum(dim=1) - 1).clamp(min=0) // 2
    last_step = taken.sum(dim=1, keepdim=True) - 1  # it also has the <end>
    weights = advantages.gather(1, step_of_token.minimum(last_step))
    return reinforce_loss(token_logprobs(model, rollout), weights, rollout.mask), rollout


process = train(process_loss, MIXED, learning_rate=1e-3)

# %% id="process-picture" tags=["plumbing"]
draw_runs(
    [("expert", plots.GREEN, "o", expert), ("process", plots.SKY, "v", process)], "figure.process"
)
lesson.record(process=process["final"], process_steps=len(process["lengths"]))
lesson.claim("claim.process", process["final"] < expert["final"] - 0.15)

# %% [markdown] id="process-reading"
# 이 예산에서는 비용만큼 얻지 못합니다. 전문가 반복이 {{expert_steps:.0f}}스텝을 가는 동안 과정 보상은 {{process_steps:.0f}}스텝밖에 가지 못했고, 한 스텝에 뽑는 응답도 128개가 아니라 16개입니다. 길게 쓰는 버릇은 비슷하게 빨리 배우지만 정답률은 {{process:.0%}}에 그칩니다. 아직 서툰 모델이 네 번 이어 써서 잰 가치라, 앞 절에서 보았듯 틀린 단계를 자주 놓치기도 합니다. 게다가 응답이 길어질수록 이어 쓸 곳도 많아지고 롤아웃도 길어져서, 비용이 길이의 제곱에 가깝게 늘어납니다.
#
# 그래서 Math-Shepherd(Wang 외, 2024)는 이렇게 잰 값을 레이블로 삼아 단계를 채점하는 보상 모델을 한 번 학습해 두고 되풀이해 씁니다. 반면 VinePPO(Kazemnejad 외, 2024)는 여기서처럼 잰 값을 바로 써서 PPO의 가치 모델을 대신합니다.

# %% [markdown] id="comparison" tags=["core"] minutes=8
# ## 증류가 가장 높이 오르지만, 교사를 만든 비용은 빠져 있습니다
#
# 지금까지는 한 번씩만 돌렸고 문제도 서로 달랐습니다. 이제 GRPO까지 다섯 방법을 같은 조건에 놓은 기록을 봅시다. 모두 `chain-base`에서 출발해 깊이 1부터 10까지를 고르게 풀고, 토큰 300,000개를 씁니다. 라이브러리의 트레이너로 시드 3개씩 돌렸습니다. 학습률은 방법마다 같은 후보 셋을 절반의 예산으로 한 번씩 시험해 골랐습니다. 이때는 평가용과 따로 떼어 둔 `dev` 문제를 썼습니다. 배치와 그룹의 크기는 조정하지 않았습니다. 그림을 보기 전에 순위를 적어 보세요.

# %% id="comparison-picture" tags=["plumbing"]
methods = [
    ("grpo", plots.BLUE, "^"),
    ("expert", plots.GREEN, "o"),
    ("on_policy", plots.PURPLE, "D"),
    ("off_policy", plots.ORANGE, "s"),
    ("process", plots.SKY, "v"),
]
figure, (left, right) = plots.figure(2, height=3.6, width_ratios=[3, 2], sharey=True)
scores, costs = {}, []
for place, (name, colour, marker) in enumerate(methods):
    cards = lesson.recorded("signal-" + name.replace("_", "-"))
    scores[name] = torch.tensor([[at["pass@1"] for at in card["evaluations"]] for card in cards])
    quarters = torch.linspace(0, cards[0]["config"]["amount"] / 1000, 5)
    label, finals = lesson.text(name), scores[name][:, -1]
    left.plot(quarters, scores[name].mean(dim=0), marker=marker, color=colour, label=label)
    left.fill_between(quarters, *scores[name].aminmax(dim=0), color=colour, alpha=0.15, linewidth=0)
    right.scatter(place + torch.linspace(-0.15, 0.15, len(cards)), finals, marker=marker, c=colour)
    updates = round(sum(card["budget"]["updates"] for card in cards) / len(cards))
    rate = cards[0]["config"]["recipe"]["learning_rate"]
    costs.append((label, f"{rate:g}", updates, f"{finals.min():.2f} – {finals.max():.2f}"))
left.set(xlabel=lesson.text("spent"), ylabel=lesson.text("accuracy"), ylim=(-0.03, 1.03))
right.set_xticks(range(5), labels=[lesson.text(f"short.{name}") for name, *_ in methods])
right.tick_params(axis="x", labelsize=8)
right.set_title(lesson.text("each_seed"))
figure.legend(loc="outside upper center", ncols=3)
lesson.show(figure, "figure.comparison")
lesson.table("costs", costs)

mean = {name: its[:, -1].mean() for name, its in scores.items()}
teaching = lesson.recorded("chain-teacher")[0]["budget"]["processed_tokens"]
lesson.record(grpo_mean=mean["grpo"], expert_mean=mean["expert"], process_mean=mean["process"])
lesson.record(on_mean=mean["on_policy"], off_mean=mean["off_policy"], teaching=teaching / BUDGET)
taught, untaught = (mean["on_policy"], mean["off_policy"]), (mean["grpo"], mean["expert"])
lesson.claim("claim.ranking", min(taught) > max(untaught) and min(untaught) > mean["process"] + 0.2)

# %% [markdown] id="comparison-reading"
# 두 증류가 조금 앞서 오르고, 최종 정답률의 평균도 온폴리시 {{on_mean:.0%}}, 오프폴리시 {{off_mean:.0%}}로 가장 높습니다. 교사 없이도 전문가 반복은 {{expert_mean:.0%}}, GRPO는 {{grpo_mean:.0%}}까지 따라옵니다. 과정 보상은 {{process_mean:.0%}}로 한참 뒤에 있습니다. 몇 퍼센트포인트의 차이는 시드 3개와 이만한 조정으로 가릴 수 없으니, 두 증류 사이나 전문가 반복과 GRPO 사이의 순위는 믿지 마세요. 증류가 전문가 반복을 앞선 폭도 크지 않습니다. 그래도 정답만 따라 쓰는 몇 줄짜리 방법이 GRPO에 뒤지지 않았다는 점은 기억해 둘 만합니다. Xiong 외(2025)도 큰 모델에서 비슷한 결과를 보고했습니다.
#
# 그렇다고 증류가 가장 싸다고 결론 내리면 안 됩니다. 교사가 읽고 쓴 토큰은 셌지만 교사를 만든 비용은 세지 않았습니다. 이 교사는 GRPO로 학습했고, 거기에 이 예산의 {{teaching:.1f}}배가 들었습니다. 증류는 누군가 찾아낸 실력을 싸게 옮겨 올 뿐, 처음 찾는 일은 해 주지 않습니다.
#
# 예산에서 빠진 것은 더 있습니다. 역전파와 검증기 호출은 세지 않았고, 교사가 학생보다 크다면 교사의 토큰은 더 비쌉니다. 반대로 과정 보상은 손해를 봅니다. 이어 쓸 때마다 앞부분을 다시 읽는데, 그 계산을 저장해 두는 샘플러라면 비용이 줄어듭니다. 이 순위는 이 과제와 이 예산에서의 순위입니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 무엇을 가지고 있는지가 신호를 정합니다
#
# | 방법 | 필요한 것 | 신호의 단위 | 막히는 곳 |
# |---|---|---|---|
# | GRPO | 검증기 | 응답 | 올바른 풀이가 뽑히지 않는 문제 |
# | 전문가 반복 | 검증기 | 응답 | GRPO와 같은 곳. 찍은 답을 따라 씁니다 |
# | 오프폴리시 증류 | 교사가 쓴 글 | 토큰 | 교사가 못 푸는 문제 |
# | 온폴리시 증류 | 어휘가 같은 교사의 로짓 | 토큰 | 교사가 못 푸는 문제 |
# | 롤아웃으로 구한 과정 보상 | 검증기, 단계의 경계 | 단계 | 롤아웃의 비용 |
#
# 검증기만 있다면 모델이 제대로 풀 수 있는 문제를 섞어서 전문가 반복부터 돌려 보세요. 코드가 몇 줄뿐이고, 더 복잡한 방법이 넘어야 할 기준이 됩니다. 교사가 있다면 스스로는 정답을 찾지 못하는 문제에서도 배울 수 있습니다. 신호가 자세하다는 말을 들으면 그 신호를 얻는 데 든 계산도 함께 물어보세요.
#
# <details><summary>답이 네 가지뿐인 객관식 문제에서 베이스 모델의 정답률이 26%입니다. 정답만 모아 SFT를 하면 무엇을 배울까요?</summary>
#
# 찍어도 25%이니 모은 정답은 거의 다 찍은 답입니다. 풀이가 정답과 상관없으므로 원래 쓰던 풀이를 다시 배울 뿐입니다. 더 쉬운 문제를 섞거나 풀이까지 검사해야 합니다.
#
# </details>
#
# <details><summary>학생이 셋째 단계에서 틀린 값을 쓰고 나머지는 그 값에서 맞게 계산했습니다. GRPO, 온폴리시 증류, 과정 보상은 열째 단계의 토큰에 각각 어떤 신호를 줄까요?</summary>
#
# GRPO는 그룹에 정답이 있다면 셋째 단계와 똑같은 음수 어드밴티지를 줍니다. 교사는 그 값에서 같은 계산을 할 테니 KL이 0에 가깝습니다. 과정 보상에서는 가치가 이미 0이라 더 떨어지지 않으므로 어드밴티지가 0에 가깝습니다.
#
# </details>
#
# <details><summary>어느 응답의 가치가 0.5, 0.75, 0.25, 0 순서로 바뀌었습니다. 단계별 어드밴티지는 얼마이고, 둘째 단계가 틀렸다고 단정할 수 있을까요?</summary>
#
# 0.25, -0.5, -0.25이고, 합은 보상에서 처음 가치를 뺀 -0.5입니다. 단정할 수는 없습니다. 롤아웃이 네 개뿐이라면 이만한 차이는 운으로도 생기고, 가치가 0.25라는 것은 둘째 단계 뒤에도 맞힌 롤아웃이 있었다는 뜻입니다.
#
# </details>
#
# <details><summary>"증류는 강화학습보다 계산이 훨씬 적게 든다"는 결과를 읽었습니다. 무엇을 확인해야 할까요?</summary>
#
# 교사가 읽고 쓴 토큰과 교사를 만든 비용이 들어 있는지 확인합니다. 교사가 이미 있거나 학생을 여럿 가르친다면 만든 비용은 빼도 됩니다. 이 과제를 처음으로 푸는 모델을 만들려는 것이라면 뺄 수 없습니다.
#
# </details>
#
# 노트북 밖에서는 `rl-core train chain-expert`처럼 실행하고, `chain-distil`과 `chain-process`도 같습니다. 같은 예산으로 비교하려면 `rl-core compare chain-grpo chain-expert --budget processed_tokens=300000`을 실행하세요. 이 레시피들은 커리큘럼을 쓰므로 결과가 이 강의와 다릅니다.
#
# ### 참고 자료
#
# - Xiong 외(2025), [A Minimalist Approach to LLM Reasoning](https://arxiv.org/abs/2504.11343). 큰 모델에서도 정답만 따라 쓰는 방법이 GRPO에 견줄 만했다고 보고합니다.
# - Agarwal 외(2024), [On-Policy Distillation of Language Models](https://arxiv.org/abs/2306.13649). 학생이 쓴 글을 교사가 채점하는 방법입니다. 역방향 KL 말고 다른 발산도 다룹니다.
# - Wang 외(2024), [Math-Shepherd](https://arxiv.org/abs/2312.08935). 사람이 단계마다 레이블을 붙이는 대신, 이어 쓴 풀이가 맞는지로 단계를 채점합니다.
# - Kazemnejad 외(2024), [VinePPO](https://arxiv.org/abs/2410.01679). 롤아웃으로 잰 가치로 어드밴티지를 구합니다.
