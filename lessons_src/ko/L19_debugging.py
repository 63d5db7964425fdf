# %% [markdown] id="title" needs=["L02", "L12", "L13"]
# # L19 · 디버깅: 오류 없이 고장 난 학습 찾아내기
#
# 동료 일곱 명이 GRPO 반복문을 하나씩 짜 왔습니다. 모두 오류 메시지 없이 끝까지 돌고, 모두 딱 한 군데가 틀렸습니다. 그중 몇은 정답률까지 잘 오릅니다. [L12](L12_grpo.ipynb)에서 보았듯 손실은 고장이 나든 안 나든 0 근처입니다. 그렇다면 무엇을 봐야 할까요? 이번에는 어디가 틀렸는지 미리 알려 주지 않습니다.
#
# - 진단 지표 세 가지와, 결과를 미리 아는 아주 작은 과제를 직접 작성합니다.
# - 곡선과 응답을 읽어 일곱 실행의 고장을 진단하고, 코드를 고칩니다.
# - 빈 셀에서 GRPO 반복문 전체를 작성하고, 같은 진단을 라이브러리의 학습기에도 써 봅니다.
#
# 연습 문제를 풀지 않아도 노트북은 끝까지 실행되고, 1분쯤 걸립니다. 다만 접어 둔 해설과 뒤쪽 절에 답이 나오니 위에서부터 차례로 읽으세요.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
import torch

from rl_core import maths, plots, runs
from rl_core.lesson import Lesson, clinic
from rl_core.lesson.clinic import broken, healthy
from rl_core.runs import diagnostics

lesson = Lesson("L19", LANG, SEED)
lesson.show_map()

# %% [markdown] id="diagnostics" tags=["core"] minutes=10
# ## 정답을 미리 아는 수치를 기록합니다
#
# 한 번 돌리는 데 한 시간이 걸리면 하루에 가설을 몇 개밖에 시험하지 못합니다. 그래서 디버깅은 과제를 줄이는 데서 시작합니다. 오늘의 과제는 세 글자 가운데 첫 글자를 따라 쓰는 것입니다. 프롬프트가 `c a d :`이면 `c`만 쓰고 끝내야 보상 1을 받습니다. 글자는 `a`부터 `d`까지라서 프롬프트는 64개이고, 그중 16개는 평가용으로 남겨 둡니다. 아무것도 배우지 않은 한 층짜리 모델이 이 과제를 1초쯤이면 배웁니다.
#
# 과제가 작으면 나와야 할 값을 손으로 계산할 수 있습니다. 모델이 쓸 수 있는 토큰은 글자 넷과 `<end>`입니다. 처음에는 다섯을 거의 고르게 뽑는데 맞는 글자와 `<end>`를 잇달아 뽑아야 하니, 정답률은 $1/5 \times 1/5 = 0.04$ 근처여야 합니다. 프롬프트를 읽지 않고 아무 글자나 하나 쓰는 모델은 0.25를 받습니다. 이 두 수를 기억해 두세요.
#
# 첫 번째 진단 지표는 [L01](L01_probability.ipynb)의 엔트로피로, 모델이 아직 여러 답을 시도하고 있는지 알려 줍니다. 엔트로피는 $-\log p$의 기댓값입니다. 롤아웃의 토큰은 바로 그 분포에서 뽑았으므로, 적어 둔 로그 확률을 평균하고 부호를 뒤집으면 추정할 수 있습니다. 처음에는 $\log 5 \approx 1.61$이고, 늘 같은 응답만 쓰게 되면 0입니다.
#
# **연습 문제 1.** `mask`가 참인 모든 토큰에서 엔트로피를 추정하세요. 이 절의 세 함수는 모두 수 하나가 든 텐서를 돌려줍니다.

# %% id="write-entropy" tags=["exercise"]
from rl_core.runs.diagnostics import sampled_entropy  # exercise

# %% [markdown] id="entropy-hint" tags=["hint"]
# `logprobs[mask]`는 참인 자리의 값만 한 줄로 모아 줍니다.

# %% id="check-entropy"
my_entropy = lesson.check("sampled_entropy", sampled_entropy)

# %% [markdown] id="gap-task"
# 두 번째는 확률비입니다. 배치를 뽑고 나서 그 배치로 첫 업데이트를 하기 전까지는, 뽑은 모델과 학습하는 모델이 같습니다. 그러니 그때의 확률비는 모든 토큰에서 1이어야 합니다. 뽑을 때 0.50이던 확률이 다시 계산했더니 0.45라면 확률비는 0.9이고, 두 계산 가운데 하나는 틀렸습니다. 확률비가 1에서 가장 멀리 벗어난 거리를 **확률비 오차**(ratio gap)라고 부르겠습니다. 시드나 학습률과 상관없이 반올림 오차만 남아야 하는 값입니다.
#
# **연습 문제 2.** 확률비 오차를 계산하세요.

# %% id="write-gap" tags=["exercise"]
from rl_core.runs.diagnostics import ratio_gap  # exercise

# %% [markdown] id="gap-hint" tags=["hint"]
# 확률비에서 1을 빼고 절댓값을 취한 뒤, `mask`가 참인 자리에서 최댓값을 구하세요.

# %% id="check-gap"
my_gap = lesson.check("ratio_gap", ratio_gap)

# %% [markdown] id="tied-task"
# 세 번째는 동점 그룹의 비율입니다. 보상이 모두 같은 그룹은 어드밴티지가 모두 0입니다. 그래서 이 비율은 그래디언트의 크기, 곧 모든 파라미터의 그래디언트를 한 벡터로 보았을 때의 길이와 함께 읽습니다. 비율이 1이면 그래디언트는 0이어야 하고, 1보다 작으면 배울 것이 있으니 0이 아니어야 합니다.
#
# **연습 문제 3.** 보상이 모두 같은 그룹의 비율을 구하세요.

# %% id="write-tied" tags=["exercise"]
from rl_core.runs.diagnostics import tied_share  # exercise

# %% [markdown] id="tied-hint" tags=["hint"]
# 행마다 최댓값과 최솟값이 같은지 보세요. 참과 거짓은 `.float()`로 바꿔야 평균할 수 있습니다.

# %% id="check-tied"
my_tied = lesson.check("tied_share", tied_share)

# %% [markdown] id="healthy" tags=["core"] minutes=6
# ## 정상 실행의 모습부터 알아 둡니다
#
# 오늘 만날 반복문은 모두 `loop(model, prompts, reward, steps, watch)` 꼴입니다. 스텝마다 프롬프트 16개에 응답을 8개씩 뽑고, 그래디언트를 구한 직후에 `watch`를 한 번 불러 롤아웃, 다시 계산한 로그 확률, 보상을 넘깁니다. 아래의 `follow`는 그 자리에서 방금 작성한 진단 지표를 기록합니다. 정답률은 반복문이 알려 주는 보상에 기대지 않고, 평가용 문제의 정답을 쓸 확률을 모델에서 직접 계산합니다.
#
# 먼저 고장 없는 반복문을 시드 세 개로 돌립니다. 동점 그룹의 비율은 어떤 모양을 그릴까요? 정답률이 0.04일 때와 1일 때를 생각해 보세요.

# %% id="follow"
def follow(loop, seed=SEED, prompts=clinic.TRAINING, reward=clinic.first_letter, steps=50):
    model, rows, batches = clinic.start(seed), [], []

    def watch(rollout, logprobs, rewards):
        row = {
            "accuracy": clinic.expected_reward(model, clinic.HELD_OUT, clinic.first_letter),
            "reward": rewards.float().mean(),
            "entropy": my_entropy(rollout.logprobs, rollout.mask),
            "ratio_gap": my_gap(logprobs.detach(), rollout.logprobs, rollout.mask),
            "tied_groups": my_tied(rewards),
            "gradient_norm": diagnostics.gradient_norm(model),
        }
        rows.append(row)
        batches.append((rollout, rewards))

    loop(model, prompts, reward, steps, watch)
    curves = {name: torch.tensor([float(row[name]) for row in rows]) for name in rows[0]}
    return curves | {"model": model, "last_batch": batches[-1]}


def three_seeds(loop):
    return [follow(loop, 3 * SEED + index) for index in lesson.progress(3)]


normal = three_seeds(healthy.grpo_loop)

# %% id="healthy-picture" tags=["plumbing"]
MEASURES = ["accuracy", "reward", "entropy", "ratio_gap", "tied_groups", "gradient_norm"]


def stacked(logs, name):
    return torch.stack([log[name] for log in logs])


def late(logs, name):
    """The mean over the last ten steps, and over the seeds."""
    return stacked(logs, name)[:, -10:].mean().item()


def middle_seed(logs):
    """The median of the seeds' final accuracies, since even a right loop can be unlucky."""
    return stacked(logs, "accuracy")[:, -10:].mean(dim=1).median().item()


def chart(logs, label, description):
    figure, unused = plots.figure(width=7.0, height=3.4)
    unused.remove()
    panels = figure.subplots(2, 3, sharex=True)
    crisp = {"antialiased": False}  # nine of these charts must fit in one notebook
    for axes, name, top in zip(panels.flat, MEASURES, [1, 1, 1.7, 0.5, 1, 12], strict=True):
        low, high = stacked(normal, name).aminmax(dim=0)
        band = axes.fill_between(range(len(low)), low, high, color="#D4D4D4", **crisp)
        colour = plots.BLUE if description in ("figure.healthy", "figure.yours") else plots.RED
        lines = axes.plot(stacked(logs, name).T, color=colour, linewidth=1.1, **crisp)
        top = max(top, stacked(logs, name).max().item())
        axes.set_ylim(-0.05 * top, 1.05 * top)
        axes.locator_params(nbins=3)
        if name == "gradient_norm":  # or one spike would flatten all the rest
            axes.set_yscale("symlog", linthresh=1, linscale=1.5)
            axes.set_yticks([0, 0.5, 1, 10], labels=["0", "0.5", "1", "10"])
            axes.set_ylim(-0.08, 1.2 * top)
        axes.set_title(lesson.text(name), fontsize=9)
        axes.tick_params(labelsize=8)
        axes.grid(False)
    for axes in panels[1]:
        axes.set_xlabel(lesson.text("step"))
    labels = [label, lesson.text("healthy_band")]
    figure.legend([lines[0], band], labels, loc="outside upper center", ncols=2)
    lesson.show(figure, description)


def examine(logs, name):
    """The six curves, and a group for each answer from the first seed's last step."""
    chart(logs, lesson.text("run", name=name), f"figure.{name.lower()}")
    (rollout, rewards), tokenizer = logs[0]["last_batch"], logs[0]["model"].tokenizer
    texts, rows = rollout.responses(tokenizer), []
    prompts = [tokenizer.decode(row) for row in rollout.tokens[::8, :4].tolist()]
    for _, group in sorted({prompt[0]: group for group, prompt in enumerate(prompts)}.items()):
        marked = [f"[{texts[8 * group + i]}] {rewards[group, i]:.0f}" for i in range(8)]
        rows.append((prompts[group], ", ".join(marked)))
    lesson.table("samples", rows)


chart(normal, lesson.text("healthy"), "figure.healthy")
healthy_gap = stacked(normal, "ratio_gap").max()
lesson.record(healthy_end=late(normal, "accuracy"), healthy_entropy=stacked(normal, "entropy")[:, 5].mean())
lesson.claim("claim.healthy", middle_seed(normal) > 0.85 and healthy_gap < 1e-3)

# %% [markdown] id="healthy-reading"
# 정답률은 계산해 둔 대로 0.04 근처에서 출발해, 마지막 10스텝에는 평균 {{healthy_end:.0%}}입니다. 엔트로피는 수십 스텝에 걸쳐 내려갑니다. 동점 그룹은 다 틀리는 처음에 많다가 줄고, 다 맞히는 끝에 다시 늘어납니다. 그러니 엔트로피가 0이고 그룹이 모두 동점이라는 것만으로는 고장이 아닙니다. 그래디언트의 크기는 가끔 한 스텝씩 치솟기도 하지만, 동점 그룹이 늘면 0 가까이로 내려옵니다. 그 그림의 세로축은 1보다 위에서 로그 눈금입니다.
#
# 세 시드의 범위는 이제부터 회색 띠로 함께 그립니다. 올바른 반복문도 드물게는 운이 나빠서, 학습 도중에 정답률이 바닥으로 떨어진 채 돌아오지 못합니다. 그래서 실행마다 시드를 세 개씩 봅니다. 선 하나만 벗어나면 운을, 셋이 함께 벗어나면 고장을 먼저 의심하세요.
#
# 다음은 용의자 명단입니다. 일곱 실행의 고장은 모두 여기에 있고, 셋은 어느 실행에도 없습니다. 저마다 여섯 곡선 가운데 어디에 흔적을 남길지 먼저 짐작해 보세요.
#
# | 이름 | 고장 |
# |---|---|
# | `advantage_axis` | 같은 문제의 응답끼리가 아니라 서로 다른 문제끼리 비교합니다 |
# | `greedy` | 응답을 온도 0으로 뽑습니다 |
# | `learning_rate` | 학습률이 너무 큽니다 |
# | `leftover_gradient` | 앞 스텝의 그래디언트를 지우지 않습니다 |
# | `loose_reward` | 채점이 허술해서 풀지 않고도 보상을 받을 수 있습니다 |
# | `misaligned` | 응답을 다른 문제의 정답으로 채점합니다 |
# | `old_logprobs` | 확률비의 분모에도 그래디언트가 흐릅니다 |
# | `shift` | 로그 확률을 한 칸 옆의 로짓에서 읽습니다 |
# | `sign` | 손실의 부호가 반대입니다 |
# | `temperature` | 뽑을 때와 로그 확률을 다시 계산할 때의 온도가 다릅니다 |

# %% [markdown] id="flat" tags=["core"] minutes=12
# ## 정답률이 멈춘 두 실행은 원인이 다릅니다
#
# 실행마다 순서는 같습니다. 곡선과 응답을 읽고, 물음표 자리에 용의자의 이름을 적어 진단하고, 그런 다음에야 코드를 봅니다. 일곱 사람은 코드를 짜는 버릇이 달라서 낯설지만 멀쩡한 줄이 많습니다. 무엇을 찾는지 모르고 읽으면 그런 줄에 시간을 빼앗깁니다.
#
# 실행 A의 작성자는 "학습률이 너무 작은 것 같다"고 합니다. 그 말이 맞다면 어느 곡선이 어떻게 보여야 할까요? 선 하나가 시드 하나이고, 그림 아래의 표는 첫 시드의 마지막 스텝에서 고른 그룹 몇 개입니다. 대괄호 안이 응답이고, 그 뒤의 수가 반복문이 매긴 보상입니다. `[]`는 곧바로 `<end>`를 쓴 응답입니다.

# %% id="run-a"
logs_a = three_seeds(broken.run_a)

# %% id="a-picture" tags=["plumbing"]
examine(logs_a, "A")
a_untied = stacked(logs_a, "tied_groups").min() < 0.9
lesson.claim("claim.a", a_untied and stacked(logs_a, "gradient_norm").max() < 1e-6)

# %% id="name-a"
clinic.diagnose(lesson, "A", "?")

# %% [markdown] id="a-task"
# **연습 문제 4.** 실행 A의 코드입니다. 틀린 곳만 고치세요. 검사는 코드를 읽지 않습니다. 고친 반복문으로 모델을 몇 번 학습시켜, 증상이 사라졌고 새 증상도 없는지 봅니다.

# %% id="write-a" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_a  # exercise

# %% [markdown] id="a-hint" tags=["hint"]
# 손실에 들어가는 네 인자 가운데 그래디언트가 흘러야 하는 것은 하나뿐입니다.

# %% id="check-a"
my_a = lesson.check("run_a", run_a)

# %% [markdown] id="a-reading" tags=["solution"]
# <details><summary>실행 A의 해설</summary>
#
# 학습률은 그래디언트를 구한 다음에 곱하는 수라서, 아무리 작아도 그래디언트를 0으로 만들지는 못합니다. 동점이 아닌 그룹이 있으니 보상 탓도 아닙니다. 남는 곳은 손실입니다. `clone()`은 값을 복사하지만 계산 그래프는 끊지 않아서, 확률비의 분자와 분모가 함께 움직이고 그래디언트가 정확히 상쇄됩니다. `detach()`나 `rollout.logprobs`를 쓰면 됩니다. `greedy`였어도 그래디언트는 0이지만, 그때는 모든 그룹이 동점입니다.
#
# </details>

# %% [markdown] id="b-intro"
# 실행 B는 조금 배우다가 멈춥니다. 작성자는 "모델이 너무 작아서 여기까지가 한계"라고 합니다. 정답률이 어느 값에서 멈추는지 보고, 표의 응답을 직접 채점해 보세요.

# %% id="run-b"
logs_b = three_seeds(broken.run_b)

# %% id="b-picture" tags=["plumbing"]
examine(logs_b, "B")
lesson.record(b_end=late(logs_b, "accuracy"))
lesson.claim("claim.b", 0.15 < late(logs_b, "accuracy") < 0.4)

# %% id="name-b"
clinic.diagnose(lesson, "B", "?")

# %% [markdown] id="b-task"
# **연습 문제 5.** 실행 B를 고치세요. `leave_one_out_advantages`는 [L12](L12_grpo.ipynb)의 심화 절에 나온 RLOO의 어드밴티지로, 그룹의 나머지 응답들의 평균을 베이스라인으로 씁니다.

# %% id="write-b" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_b  # exercise

# %% [markdown] id="b-hint" tags=["hint"]
# `sample`은 첫 프롬프트의 응답 8개를 먼저 놓고, 그다음에 둘째 프롬프트의 응답을 놓습니다. 둘째 행의 응답은 어느 프롬프트로 채점되나요?

# %% id="check-b"
my_b = lesson.check("run_b", run_b)

# %% [markdown] id="b-reading" tags=["solution"]
# <details><summary>실행 B의 해설</summary>
#
# 정답률 {{b_end:.0%}} 근처는 프롬프트를 읽지 않는 모델의 성적입니다. 표에서는 한 그룹의 똑같은 응답이 0도 받고 1도 받습니다. `batch * 8`은 목록 전체를 여덟 번 되풀이하는데, 응답은 프롬프트마다 여덟 개씩 붙어 있기 때문입니다. 길이는 맞으니 오류가 나지 않습니다. '한 글자만 쓰고 끝낸다'는 어느 문제로 채점해도 유리하므로 거기까지는 배웁니다. 그러니 곡선이 오른다고 해서 보상이 제자리에 붙은 것은 아닙니다. 텐서에서는 `repeat`와 `repeat_interleave`를 헷갈리면 같은 일이 생깁니다. 그래디언트가 띠보다 작은 것은 고장의 증거가 못 됩니다. RLOO는 표준편차로 나누지 않아서 어드밴티지가 원래 작습니다.
#
# </details>

# %% [markdown] id="wrong-thing" tags=["core"] minutes=10
# ## 배우기는 하는데 원하던 것이 아닙니다
#
# 실행 C의 작성자는 보상 곡선만 기록했고, 결과에 아주 만족해합니다. 정답률 곡선과 보상 곡선을 나란히 보세요. 둘이 다른 까닭은 표에 있습니다.

# %% id="run-c"
logs_c = three_seeds(broken.run_c)

# %% id="c-picture" tags=["plumbing"]
examine(logs_c, "C")
lesson.record(c_reward=late(logs_c, "reward"), c_end=late(logs_c, "accuracy"))
lesson.claim("claim.c", late(logs_c, "reward") > 0.8 and late(logs_c, "accuracy") < 0.2)

# %% id="name-c"
clinic.diagnose(lesson, "C", "?")

# %% [markdown] id="c-task"
# **연습 문제 6.** 실행 C를 고치세요.

# %% id="write-c" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_c  # exercise

# %% [markdown] id="c-hint" tags=["hint"]
# `reward`가 받는 글이 모델이 쓴 응답 그대로인지 보세요.

# %% id="check-c"
my_c = lesson.check("run_c", run_c)

# %% [markdown] id="c-reading" tags=["solution"]
# <details><summary>실행 C의 해설</summary>
#
# 보상은 {{c_reward:.2f}}인데 정답률은 {{c_end:.0%}}입니다. 작성자는 군말이 섞인 응답도 인정해 주려고, 응답의 글자 가운데 하나만 맞으면 만점을 주었습니다. 그러면 글자를 더 써서 손해 볼 일이 없으니, 모델은 정답 글자를 섞어 가며 길이 한도까지 늘어놓습니다. 보상 해킹입니다. 업데이트는 멀쩡하므로 확률비나 그래디언트로는 찾을 수 없고, 따로 잰 정답률과 응답을 봐야 합니다. 보상 곡선에도 단서는 있었습니다. 아무것도 배우지 않은 첫 스텝부터 0.04보다 훨씬 높습니다. 목적 함수에 음수 부호가 없는 것은 `maximize=True`와 짝이 맞아서 괜찮습니다.
#
# </details>

# %% [markdown] id="d-intro"
# 실행 D도 B처럼 정답률이 낮은 곳에서 멈춥니다. 나머지 곡선에서 B와 다른 점을 찾고, 그 차이가 몇 번째 스텝에 생겼는지 보세요. 끝 모습은 시드마다 다를 수 있으니 세 선의 공통점을 찾으세요.

# %% id="run-d"
logs_d = three_seeds(broken.run_d)

# %% id="d-picture" tags=["plumbing"]
examine(logs_d, "D")
d_entropy = stacked(logs_d, "entropy")[:, 5].mean()
lesson.record(d_entropy=d_entropy, d_end=late(logs_d, "accuracy"), d_tied=late(logs_d, "tied_groups"))
lesson.claim("claim.d", d_entropy < stacked(normal, "entropy")[:, 5].mean() - 0.25 and late(logs_d, "accuracy") < 0.7)

# %% id="name-d"
clinic.diagnose(lesson, "D", "?")

# %% [markdown] id="d-task"
# **연습 문제 7.** 실행 D를 고치세요.

# %% id="write-d" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_d  # exercise

# %% [markdown] id="d-hint" tags=["hint"]
# 코드에 적힌 수를 모두 보통의 소수로 바꿔 쓰고, 앞의 세 실행과 비교해 보세요.

# %% id="check-d"
my_d = lesson.check("run_d", run_d)

# %% [markdown] id="d-reading" tags=["solution"]
# <details><summary>실행 D의 해설</summary>
#
# 5스텝 뒤의 엔트로피가 정상 실행은 {{healthy_entropy:.2f}}인데 D는 벌써 {{d_entropy:.2f}}입니다. `10e-2`는 0.01이 아니라 0.1이기 때문입니다. 몇 번의 큰 업데이트로 확률이 한쪽에 몰리면 더 나은 응답이 뽑히지 않습니다. 비교할 상대가 없으니 끝에는 그룹의 {{d_tied:.0%}}가 동점이고, 잘못을 바로잡을 그래디언트도 거의 생기지 않습니다. 이것이 **엔트로피 붕괴**(entropy collapse)입니다. 그래디언트의 크기가 한 번 치솟는 시드도 있지만, 공통된 증상은 아닙니다. 정상 실행도 끝에는 엔트로피가 0에 가깝지만, 과제를 배운 다음이라는 점이 다릅니다. 시드에 따라서는 `<end>`의 확률만 사라지기도 합니다. 그러면 엔트로피는 남아 있어도 응답이 모두 길어서 틀리니, 역시 동점입니다. 분모의 `logprobs.detach()`는 배치마다 한 번만 업데이트하므로 괜찮습니다.
#
# </details>

# %% [markdown] id="silent" tags=["core"] minutes=10
# ## 정답률이 올라도 고장일 수 있습니다
#
# 지금까지는 정답률이 고장을 알려 주었습니다. 이제부터가 함정입니다. 틀린 그래디언트도 맞는 방향과 대충 비슷하기만 하면 쉬운 과제쯤은 배웁니다. 실행 E의 작성자는 정답률 곡선을 보고 코드가 맞다고 결론 내렸습니다. 반박할 근거를 찾아보세요.

# %% id="run-e"
logs_e = three_seeds(broken.run_e)

# %% id="e-picture" tags=["plumbing"]
examine(logs_e, "E")
e_gaps = stacked(logs_e, "ratio_gap")
lesson.record(e_end=late(logs_e, "accuracy"), e_first=e_gaps[:, 0].mean(), e_largest=e_gaps.max())
lesson.claim("claim.e", late(logs_e, "accuracy") > 0.7 and e_gaps.min() > 0.01)

# %% id="name-e"
clinic.diagnose(lesson, "E", "?")

# %% [markdown] id="e-task"
# **연습 문제 8.** 실행 E를 고치세요. 이 작성자는 `token_logprobs`를 쓰지 않고 [L02](L02_language_model.ipynb)에서처럼 로그 확률을 직접 계산했습니다. `pad`는 맨 앞에 열을 하나 붙여 `rollout.tokens`와 자리를 맞추고, `where`는 모델이 쓰지 않은 자리의 토큰 번호를 0으로 바꿔 둡니다.

# %% id="write-e" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_e  # exercise

# %% [markdown] id="e-hint" tags=["hint"]
# `sample`은 로짓에 무엇을 한 다음 소프트맥스를 취하나요? 다시 계산할 때도 똑같이 하나요?

# %% id="check-e"
my_e = lesson.check("run_e", run_e)

# %% [markdown] id="e-reading" tags=["solution"]
# <details><summary>실행 E의 해설</summary>
#
# 정답률은 {{e_end:.0%}}까지 올랐지만, 확률비 오차는 첫 스텝부터 {{e_first:.2f}} 정도입니다. 응답은 온도 1.3에서 뽑고 로그 확률은 온도 1에서 다시 계산했습니다. 분포가 고를 때는 온도가 달라도 확률이 비슷하지만, 모델이 확신을 얻을수록 차이가 벌어져 오차가 {{e_largest:.2f}}까지 커집니다. 그 배치로 업데이트하기도 전에 확률비가 클리핑 범위를 벗어나는 것입니다. 그래서 어쩌다 뽑힌 오답은 확률비가 0.8보다 작아 클리핑에 걸리고, 벌을 받지 않습니다. 로짓을 `rollout.temperature`로 나누면 됩니다. `shift`도 확률비 오차를 남기지만, 그랬다면 엉뚱한 자리의 확률을 업데이트하니 과제를 배우지 못합니다.
#
# </details>

# %% [markdown] id="f-intro"
# 실행 F는 처음에는 정상 실행처럼 오르다가 멈추거나 도로 내려갑니다. 이번에는 세로축의 눈금까지 읽어 보세요.

# %% id="run-f"
logs_f = three_seeds(broken.run_f)

# %% id="f-picture" tags=["plumbing"]
examine(logs_f, "F")
f_norm, healthy_norm = late(logs_f, "gradient_norm"), late(normal, "gradient_norm")
lesson.record(f_norm=f_norm, healthy_norm=healthy_norm, f_tied=late(logs_f, "tied_groups"))
lesson.record(f_end=late(logs_f, "accuracy"))
lesson.claim("claim.f", f_norm > 3 * healthy_norm and late(logs_f, "accuracy") < 0.9)

# %% id="name-f"
clinic.diagnose(lesson, "F", "?")

# %% [markdown] id="f-task"
# **연습 문제 9.** 실행 F를 고치세요. `token_mean`은 [L13](L13_grpo_variants.ipynb)의 토큰 단위 평균입니다.

# %% id="write-f" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_f  # exercise

# %% [markdown] id="f-hint" tags=["hint"]
# 필요한 줄은 다 있습니다. 줄마다 몇 번씩 실행되는지 세어 보세요.

# %% id="check-f"
my_f = lesson.check("run_f", run_f)

# %% [markdown] id="f-reading" tags=["solution"]
# <details><summary>실행 F의 해설</summary>
#
# 마지막 10스텝에는 그룹의 {{f_tied:.0%}} 정도가 동점인데도 그래디언트의 크기가 {{f_norm:.1f}}입니다. 정상 실행은 {{healthy_norm:.1f}}입니다. 동점 그룹이 늘면 줄어야 할 값이 줄지 않습니다. `backward()`는 그래디언트를 덮어쓰지 않고 더하는데, `zero_grad()`가 반복문 밖에 있습니다. 그래서 모델은 지금까지의 모든 그래디언트를 합한 방향으로 움직이고, 새 배치의 몫은 갈수록 작아집니다. Adam은 그래디언트가 커져도 보폭을 비슷하게 유지하므로 발산하지는 않지만, 이미 필요 없어진 방향으로 계속 밀려서 정답률이 평균 {{f_end:.0%}}에 그칩니다. 실행 D에 나온 `clip_grad_norm_`으로 자른 뒤의 크기를 기록했다면 이 증상도 가려졌을 것입니다.
#
# </details>

# %% [markdown] id="probes" tags=["core"] minutes=12
# ## 곡선에 안 보이는 고장은 탐침으로 찾습니다
#
# 마지막 실행입니다. 세 시드가 모두 회색 띠를 뚜렷이 벗어나는 곡선이 있나요? 띠도 시드 세 개로 그린 것이라, 선 하나쯤은 운으로도 벗어납니다.

# %% id="run-g"
logs_g = three_seeds(broken.run_g)

# %% id="g-picture" tags=["plumbing"]
examine(logs_g, "G")
lesson.record(g_end=late(logs_g, "accuracy"))
lesson.claim("claim.g", late(logs_g, "accuracy") > 0.8 and stacked(logs_g, "ratio_gap").max() < 1e-3)

# %% [markdown] id="probes-task"
# 정답률은 {{g_end:.0%}}이고 확률비 오차도 없습니다. 지켜보아서는 알 수 없으니 실험을 합니다. 올바른 반복문이 무엇을 할지 미리 알 수 있을 만큼 단순한 과제를 **탐침 과제**(probe task), 줄여서 탐침이라고 합니다. 탐침마다 요구하는 것을 하나씩만 다르게 하면, 어느 탐침에서 실패하느냐가 고장의 위치를 알려 줍니다. 프롬프트는 `a :`와 `b :` 둘이면 충분합니다. 반복문이 16개를 고를 수 있도록 둘을 되풀이한 목록을 넘깁니다.
#
# | 탐침 | 보상 | 올바른 반복문이라면 | 시험하는 것 |
# |---|---|---|---|
# | `constant` | 프롬프트와 상관없이 정답이 같습니다 | 기대 보상이 1에 다가갑니다 | 보상받은 응답의 확률이 오르는가 |
# | `paired` | 프롬프트마다 정답이 다릅니다 | 기대 보상이 0.5를 훌쩍 넘어 1에 다가갑니다 | 응답을 제 프롬프트로 채점하는가 |
# | `tied` | 직접 설계하세요 | 그래디언트가 0입니다 | 같은 프롬프트의 응답끼리만 비교하는가 |
#
# **연습 문제 10.** 세 탐침의 보상 함수를 작성하세요. `tied`는 두 프롬프트가 받는 보상이 서로 다른데도 올바른 GRPO는 배울 것이 없어야 합니다. 조건에 맞으면 어떤 함수든 통과합니다.

# %% id="write-probes" tags=["exercise"]
from rl_core.lesson.clinic.healthy import probe_rewards  # exercise

# %% [markdown] id="probes-hint" tags=["hint"]
# 함수 안에서 `def`나 `lambda`로 함수 셋을 만들어 돌려주세요. `tied`의 두 프롬프트는 무엇을 써도 맞는 쉬운 문제와, 무엇을 써도 틀리는 어려운 문제라고 생각해 보세요.

# %% id="check-probes"
my_probes = lesson.check("probe_rewards", probe_rewards)

# %% [markdown] id="probes-predict"
# 정상 반복문과 G, 그리고 고장을 이미 아는 B에 탐침을 대 봅니다. B는 어느 탐침을 통과할까요?

# %% id="run-probes"
def probe(loop):
    constant, paired, tied = my_probes()
    learned = []
    for reward in (constant, paired):
        model = follow(loop, SEED, clinic.TWO_PROMPTS, reward, steps=40)["model"]
        learned.append(clinic.expected_reward(model, clinic.TWO_PROMPTS, reward))
    idle = follow(loop, SEED, clinic.TWO_PROMPTS, tied, steps=3)
    return *learned, idle["gradient_norm"].max().item()


probed_healthy, probed_b, probed_g = map(probe, [healthy.grpo_loop, broken.run_b, broken.run_g])

# %% id="probes-table" tags=["plumbing"]
probed_names = [lesson.text("healthy"), *(lesson.text("run", name=name) for name in "BG")]
probed = zip(probed_names, [probed_healthy, probed_b, probed_g], strict=True)
lesson.table("probes", [(name, *results) for name, results in probed])
all_learn = min(*probed_healthy[:2], probed_b[0], *probed_g[:2]) > 0.8
only_b_fails = probed_b[1] < 0.7
lesson.claim("claim.probes", all_learn and only_b_fails and probed_healthy[2] < 1e-3 < probed_g[2])

# %% [markdown] id="probes-reading"
# B는 `constant`를 배우고 `paired`에서 실패합니다. 프롬프트를 읽지 않으면 둘 중 하나만 맞힐 수 있어서 0.5 근처에서 멈춥니다. 응답을 한 줄도 읽지 않고 고장의 위치를 좁힌 셈입니다. 보상이 엉뚱한 행에 붙으니 `tied`에서도 그래디언트가 생깁니다. 그래서 탐침은 처음 실패한 것부터 읽습니다. G가 처음 실패한 탐침은 무엇인가요?

# %% id="name-g"
clinic.diagnose(lesson, "G", "?")

# %% [markdown] id="g-task"
# **연습 문제 11.** 실행 G를 고치세요.

# %% id="write-g" tags=["exercise", "repair"]
from rl_core.lesson.clinic.broken import run_g  # exercise

# %% [markdown] id="g-hint" tags=["hint"]
# `rewards`는 한 행이 한 그룹입니다. `mean`의 모양을 출력해 보세요.

# %% id="check-g"
my_g = lesson.check("run_g", run_g)

# %% [markdown] id="g-reading" tags=["solution"]
# <details><summary>실행 G의 해설</summary>
#
# `std_mean`의 둘째 인자는 차원입니다. 0을 주면 서로 다른 16개 문제의 응답끼리 비교합니다. 그것도 베이스라인 구실은 하고, 오늘의 문제는 난이도가 모두 같아서 곡선에는 뚜렷한 티가 나지 않았습니다. 난이도가 섞이면 이야기가 다릅니다. 쉬운 문제의 응답은 문제가 쉽다는 이유로 상을 받고 어려운 문제의 응답은 어렵다는 이유로 벌을 받아, 응답의 좋고 나쁨과 무관한 잡음이 그래디언트에 섞입니다. `tied`는 그 잡음만 남도록 난이도의 차이를 끝까지 벌린 과제입니다.
#
# </details>

# %% [markdown] id="repairs" tags=["core"] minutes=5
# ## 고장마다 그것을 드러내는 측정이 다릅니다
#
# 고쳤다고 말하려면 그 증상이 사라진 것을 봐야 합니다. 고친 반복문 일곱 개를 같은 시드로 다시 돌려, 고장을 드러냈던 측정값을 고치기 전과 겹쳐 그립니다. D는 처음 몇 스텝을 보세요. 아직 통과하지 못한 것은 라이브러리의 수정본이 대신합니다.

# %% id="run-repairs"
mended = [my_a, my_b, my_c, my_d, my_e, my_f, my_g]
after_repair = [follow(mended[index], 3 * SEED) for index in lesson.progress(len(mended))]
g_on_tied = [
    follow(loop, SEED, clinic.TWO_PROMPTS, my_probes()[2], steps=10) for loop in (broken.run_g, my_g)
]

# %% id="repairs-picture" tags=["plumbing"]
before_repair = [logs[0] for logs in (logs_a, logs_b, logs_c, logs_d, logs_e, logs_f, logs_g)]
pairs = [*zip(before_repair[:6], after_repair[:6], strict=True), g_on_tied]
telling = ["gradient_norm", "accuracy", "accuracy", "entropy", "ratio_gap", *["gradient_norm"] * 2]

figure, unused = plots.figure(width=8.0, height=3.8)
unused.remove()
*panels, corner = figure.subplots(2, 4).flat
for axes, letter, name, (ill, well) in zip(panels, "ABCDEFG", telling, pairs, strict=True):
    axes.plot(ill[name], "--", color=plots.RED, linewidth=1.4, label=lesson.text("before_repair"))
    axes.plot(well[name], color=plots.BLUE, linewidth=1.4, label=lesson.text("after_repair"))
    axes.set(title=lesson.text("run", name=letter), xlabel=lesson.text("step"))
    axes.set_ylabel(lesson.text("tied_probe" if letter == "G" else name))
corner.axis("off")
corner.legend(*panels[0].get_legend_handles_labels(), loc="center")
lesson.show(figure, "figure.repairs")

repaired_ends = [late([log], "accuracy") for log in after_repair]
lesson.record(repaired_low=min(repaired_ends), repaired_high=max(repaired_ends))
no_gap, no_noise = after_repair[4]["ratio_gap"].max() < 1e-3, g_on_tied[1]["gradient_norm"].max() < 1e-3
no_pile = late(after_repair[5:6], "gradient_norm") < late(logs_f, "gradient_norm") / 2
lesson.claim("claim.repairs", min(repaired_ends) > 0.6 and no_gap and no_noise and no_pile)

# %% [markdown] id="repairs-reading"
# 고친 뒤의 정답률은 {{repaired_low:.0%}}에서 {{repaired_high:.0%}} 사이입니다. 정답률만 보았다면 E와 G는 그냥 지나쳤을 것이고, B와 D는 구별하지 못했을 것입니다. 가장 쓸모 있었던 증거는 '이때는 꼭 이 값이어야 한다'는 조건이었습니다. 배치마다 첫 업데이트의 확률비는 1이고, 모든 그룹이 동점이면 그래디언트는 0입니다. 이런 조건은 운으로 어긋나지 않으므로 시드 하나, 스텝 몇 개면 판정이 납니다.

# %% [markdown] id="blank" tags=["core"] minutes=12
# ## 빈 셀에서 GRPO를 작성합니다
#
# 이제 여덟 번째 반복문을 직접 작성할 차례입니다. 위의 코드를 보지 말고, `rl_core.maths`도 쓰지 말고 해 보세요. 필요한 도구는 이것뿐입니다.
#
# | 도구 | 돌려주는 것 |
# |---|---|
# | `sample(model, chosen, group=8, max_tokens=4)` | 롤아웃. 한 프롬프트의 응답들이 이웃한 행에 놓입니다 |
# | `rollout.responses(model.tokenizer)` | 행마다의 응답을 담은 문자열 목록 |
# | `rollout.logprobs`, `rollout.mask` | 뽑을 때의 로그 확률과, 모델이 쓴 자리 |
# | `rollout[rows]` | 그 행들만 담은 롤아웃. 미니배치로 나눌 때만 필요합니다 |
# | `token_logprobs(model, rollout)` | 지금 모델의 로그 확률. 그래디언트가 흐릅니다 |
#
# **연습 문제 12.** GRPO 반복문 전체를 작성하세요. `prompts`에는 프롬프트가 48개 있습니다. 스텝마다 16개를 골라 응답을 8개씩 뽑고, 학습률 0.01의 Adam으로 한 번 업데이트하면 충분합니다. 미니배치, 옵티마이저, 평균 내는 방식은 바꿔도 됩니다. 다만 탐침에서 나와야 할 값이 달라지므로 KL 페널티처럼 보상과 무관한 항은 넣지 말고, 동점인 스텝도 건너뛰지 마세요.
#
# 검사는 탐침 다섯 개를 차례로 돌리고, 처음 실패한 탐침과 살펴볼 곳을 알려 줍니다. 맨 처음의 `fading`은 첫 스텝에만 보상을 줍니다. 확률비는 1이어야 하고, 그래디언트는 그 스텝에만 생기고 그 뒤로는 없어야 합니다. 그다음은 앞에서 만든 세 탐침이고, 마지막은 오늘의 과제인 `letters`로, 80스텝 안에 정답률 0.8을 넘는지 봅니다.

# %% id="write-loop" tags=["exercise"]
from rl_core.lesson.clinic.healthy import grpo_loop  # exercise

# %% [markdown] id="loop-hint" tags=["hint"]
# 옵티마이저는 반복문 밖에서 한 번 만듭니다. 한 스텝은 프롬프트 고르기, 응답 뽑기, 채점하기, 그룹 안에서 어드밴티지 구하기, 로그 확률 다시 계산하기, 클리핑한 손실 구하기 순서입니다. 끝의 네 줄은 `zero_grad`, `backward`, `watch`, `step`입니다.

# %% id="check-loop"
my_loop = lesson.check("grpo_loop", grpo_loop)

# %% id="run-loop"
yours = three_seeds(my_loop)

# %% id="loop-picture" tags=["plumbing"]
chart(yours, lesson.text("yours"), "figure.yours")
lesson.record(before=stacked(yours, "accuracy")[:, 0].mean(), after=late(yours, "accuracy"))
lesson.claim("claim.yours", middle_seed(yours) > 0.7)

# %% [markdown] id="loop-reading"
# 아직 풀지 않았다면 정상 실행과 같은 코드라서 선이 띠와 겹칩니다. 직접 작성한 반복문은 난수를 쓰는 순서와 설정이 다르니 띠를 조금 벗어나도 괜찮습니다.
#
# 탐침은 자기가 묻는 것만 보증합니다. 배치마다 한 번만 업데이트하면 확률비가 늘 1이라, 클리핑을 빼먹은 반복문도 다섯 탐침을 모두 통과합니다. 그런 부품은 [L12](L12_grpo.ipynb)의 검사처럼 입력을 정해 놓고 값을 비교해서 따로 시험해야 합니다.

# %% [markdown] id="own-runs" tags=["core"] minutes=6
# ## 같은 진단을 실제 학습기에 씁니다
#
# 라이브러리의 학습기는 엔트로피, 동점 그룹의 비율, 그래디언트의 크기를 스텝마다 기록합니다. 확률비 오차는 손실 함수를 감싸서 재면 됩니다. 카운트다운의 GRPO 학습기는 한 배치를 절반씩 나누어 두 번 업데이트합니다. 이것을 기본 설정으로 한 스텝, 그리고 가중치를 3비트로 반올림한 사본으로 응답을 뽑게 해서 한 스텝 돌립니다. 빠른 샘플러는 학습하는 모델과 계산이 조금 다르기 마련인데, 반올림으로 그 차이를 과장해 봅니다. 확률비 오차 네 개 가운데 0이어야 하는 것은 몇 개일까요?

# %% id="watch-trainer"
def one_step(**settings):
    gaps = []

    def watched_loss(logprobs, old_logprobs, advantages, mask):
        gaps.append(my_gap(logprobs.detach(), old_logprobs, mask).item())
        return maths.grpo_loss(logprobs, old_logprobs, advantages, mask)

    recipe = runs.load_recipe("countdown-grpo", seed=SEED, **settings)
    metrics = runs.make_trainer(recipe, loss=watched_loss).step()
    return metrics["entropy"], *gaps, metrics["tied_groups"]


exact, rounded = one_step(), one_step(sampler_bits=3, correction="none")

# %% id="trainer-table" tags=["plumbing"]
lesson.table(
    "trainers", [(lesson.text("exact_sampler"), *exact), (lesson.text("rounded_sampler"), *rounded)]
)
lesson.claim("claim.trainers", exact[1] < 1e-3 and min(exact[2], rounded[1]) > 0.02)

# %% [markdown] id="trainer-reading"
# 하나뿐입니다. 둘째 업데이트 때는 모델이 이미 움직였으니 확률비가 1을 벗어나는 것이 정상이고, 최댓값이라서 드문 토큰 하나만으로도 크게 나옵니다. 그래서 확률비 오차는 꼭 첫 업데이트에서 재야 합니다. 반올림한 샘플러는 첫 업데이트부터 어긋나 있습니다. 실행 E와 같은 증상인데 원인은 다르고, 그 보정 방법은 [L13](L13_grpo_variants.ipynb)에 있습니다.
#
# `diagnostics.symptoms`는 스텝마다의 기록을 읽고 오늘 본 증상 몇 가지를 찾아 영어로 알려 줍니다. 세 숫자 가운데 가장 작은 것을 고르는 과제에서 학습률을 지나치게 키워 보겠습니다.

# %% id="read-symptoms"
hasty = runs.make_trainer(runs.load_recipe("tiny-grpo", seed=SEED, learning_rate=0.1, entropy_weight=0))
at_start = hasty.evaluate()
history = [hasty.step() for _ in range(30)]
history[-1]["held_out"] = hasty.evaluate()
found = diagnostics.symptoms(history, at_start)
for symptom, advice in found.items():
    print(f"{symptom}: {advice}\n")

# %% id="symptoms-claim" tags=["plumbing"]
lesson.claim("claim.folder", "collapse" in found)

# %% [markdown] id="symptoms-reading"
# 이미 끝난 실행에는 터미널에서 `rl-core inspect-run DIR`을 실행하면 같은 소견이 나옵니다. 직접 짠 반복문에서는 `watch`를 부르던 자리에서 `diagnostics.vitals(model, rollout, logprobs, rewards)`의 결과를 모아 `symptoms`에 넘기세요. 소견이 없다고 고장이 없는 것은 아닙니다. 실행 B는 응답을 읽어서, G는 탐침을 돌려서 찾았습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 설정을 바꾸기 전에 고장부터 찾습니다
#
# 학습이 이상하면 먼저 과제를 몇 초짜리로 줄이고, 나와야 할 값을 손으로 계산합니다. 꼭 지켜져야 하는 조건을 확인하고, 응답을 직접 읽고, 그래도 모르겠으면 탐침을 돌립니다. 고친 뒤에는 바로 그 증상이 사라졌는지 봅니다. 일곱 고장 가운데 학습률을 바꿔서 고칠 수 있는 것은 하나뿐이었습니다.
#
# <details><summary>정답률이 그대로이고 그래디언트의 크기가 0입니다. 다음으로 어느 수치를 보겠습니까?</summary>
#
# 동점 그룹의 비율입니다. 1이면 손실은 멀쩡하고 배울 재료가 없는 것이니 온도, 보상, 문제의 난이도를 봅니다. 1보다 작으면 어드밴티지에서 그래디언트까지 가는 길이 끊긴 것이니 손실을 봅니다.
#
# </details>
#
# <details><summary>어휘가 1,000개인 새 모델의 엔트로피가 첫 스텝에 2입니다. 정상일까요?</summary>
#
# 아닙니다. 고르게 뽑는다면 $\log 1000 \approx 6.9$여야 합니다. 가중치의 초깃값이 너무 크거나, 온도가 낮거나, 로그 확률이 0으로 적힌 프롬프트와 패딩까지 평균에 넣었을 수 있습니다. 사전 학습한 모델이라면 낮은 것이 정상입니다.
#
# </details>
#
# <details><summary>베이스라인을 빼지 않고 보상을 그대로 어드밴티지로 쓰는 반복문은 어느 탐침에 걸릴까요?</summary>
#
# `tied`입니다. 보상받은 응답의 확률은 올리므로 `constant`와 `paired`는 배울 수 있습니다. 하지만 모두 1을 받은 그룹에서도 어드밴티지가 0이 아니라서 그래디언트가 생깁니다.
#
# </details>
#
# <details><summary>탐침을 모두 통과한 반복문인데, 새 과제에서는 보상만 오르고 정답률은 그대로입니다. 어디를 보겠습니까?</summary>
#
# 반복문보다 그 과제의 보상과 데이터를 봅니다. 먼저 점수가 높은 응답을 직접 읽습니다. 정말 정답이라면 학습용 문제만 외웠을 수 있으니, 학습용 문제와 평가용 문제의 정답률을 같은 방법으로 재서 비교합니다.
#
# </details>
#
# ### 참고 자료
#
# - Jones(2021), [Debugging RL, Without the Agonizing Pain](https://andyljones.com/posts/rl-debugging.html). 탐침으로 고장의 위치를 좁히는 방법과 엔트로피 곡선을 읽는 법의 출처입니다. 그 글의 탐침은 가치 함수를 쓰는 알고리즘용이고, 여기서는 GRPO에 맞게 새로 만들었습니다.
# - Huang 외(2022), [The 37 Implementation Details of Proximal Policy Optimization](https://iclr-blog-track.github.io/2022/03/25/ppo-implementation-details/). 끝의 권고에서 첫 업데이트의 확률비가 1인지 확인하라고 합니다.
