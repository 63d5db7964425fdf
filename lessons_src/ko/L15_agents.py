# %% [markdown] id="title" needs=["L07", "L08", "L12"]
# # L15 · 에이전트: 찍지 않고 도구를 부르도록 가르치기
#
# `374*58`은 얼마일까요? 이번 강의의 작은 모델은 곱셈을 배운 적이 없습니다. 옆에 계산기가 있고 쓰는 법도 알지만, 대개는 그럴듯한 숫자를 찍고 맙니다. 마지막 답이 맞았는지만 알려 주어도 계산기를 쓰는 습관이 생길까요? 계산기를 쓸 때마다 점수를 더 주면 더 잘 배울까요?
#
# - 모델이 쓴 글을 도구 호출로 읽는 파서와, 모델이 쓴 토큰만 고르는 마스크를 작성합니다.
# - 마지막에 받은 보상을 앞선 행동에도 전하고, 그 코드로 에이전트를 학습시킵니다.
# - 심화에서는 중간 단계에도 보상을 줘 보고, 그 허점을 찾아 고칩니다. 턴을 채점하는 작은 모델도 학습시켜 봅니다.
#
# 연습 문제를 풀지 않아도 노트북은 라이브러리의 함수로 끝까지 실행됩니다. 다 실행하는 데 1분 남짓 걸리고, 본문의 측정값은 미리 실행해 둔 결과라서 직접 얻은 값과 조금 다를 수 있습니다.

# %% id="parameters" tags=["parameters"]
LANG = "ko"
SEED = 0

# %% id="imports" tags=["map"]
import json
import math

import torch

from rl_core import maths, plots
from rl_core.lesson import Lesson
from rl_core.lm import Author, load_model, sample, token_logprobs
from rl_core.seeding import random_stream
from rl_core.tasks import tools

lesson = Lesson("L15", LANG, SEED)
lesson.show_map()

# %% [markdown] id="calls" tags=["core"] minutes=5
# ## 도구 호출도 모델이 쓰는 글입니다
#
# [L12](L12_grpo.ipynb)의 모델은 응답을 한 번 쓰면 끝이었습니다. 언어 모델 분야에서는 환경과 글을 여러 번 주고받는 모델을 따로 **에이전트**(agent)라고 부릅니다. 모델이 `{"tool":"calculator","expression":"374*58"}`이라고 쓰고 멈추면, 환경이 그 글을 읽고 계산기를 돌려 `21692`라고 알려 줍니다. 환경이 돌려주는 이 글이 **관측**(observation)입니다. 모델은 관측까지 읽은 뒤에 다음 글을 씁니다.
#
# 모델이 한 번 쓰는 것을 **턴**(turn), 질문을 받고 끝날 때까지를 **에피소드**(episode)라고 합니다. 답도 `answer`라는 도구를 불러서 냅니다. 답이 맞으면 보상 1, 틀리면 0을 받고 에피소드가 끝납니다. 턴은 4번까지 쓸 수 있습니다.
#
# 호출은 파이썬의 딕셔너리와 비슷하게 생긴 JSON 형식으로 씁니다. 도구마다 어떤 키가 필요한지 적어 둔 것이 **스키마**(schema)입니다. 아래 스키마의 `required`가 그 키들이고, `additionalProperties`가 거짓이면 다른 키는 쓸 수 없습니다. 큰 모델에게는 스키마를 프롬프트에 넣어 보여 줍니다. 이 작은 모델은 강화학습에 앞서 글을 따라 쓰며 배우는 **사전 학습**(pre-training) 때 예를 보고 익혔습니다.

# %% id="schema"
training, held_out = tools.problems("calculator", "train"), tools.problems("calculator", "test")
problem = training[0]
environment = tools.ToolEnvironment(problem)

print(environment.reset())
print(json.dumps(environment.schemas[0], indent=2))

# %% [markdown] id="parser-task"
# 모델은 토큰을 하나씩 뽑으므로 괄호를 빠뜨리기도 하고 없는 도구를 부르기도 합니다. 그때마다 예외를 내면 학습이 멈춥니다. 그래서 호출을 읽는 함수인 **파서**(parser)는 무엇이 틀렸는지를 글로 돌려주고, 환경은 그 글을 관측으로 보냅니다.
#
# **연습 문제 1.** 파서를 작성하세요. `read_object(text)`는 글이 올바른 JSON 객체이면 딕셔너리를, 아니면 `None`을 돌려줍니다. 인자 `tools`는 앞에서 불러온 모듈과 이름만 같고, `{"calculator": ["expression"], "answer": ["value"]}`처럼 도구마다 필요한 키를 적은 딕셔너리입니다. 아래 순서로 검사해서 처음 걸린 이유를 돌려주고, 모두 통과하면 도구의 이름과 인자를 묶어 `Call("calculator", {"expression": "374*58"})` 꼴로 돌려주세요. 모델의 글은 데이터로만 읽고, 절대 `eval`로 실행하지 않습니다.
#
# - `"not json"`: JSON 객체가 아닙니다.
# - `"unknown tool"`: `"tool"`의 값이 `tools`에 있는 문자열이 아닙니다.
# - `"wrong arguments"`: 나머지 키가 그 도구에 필요한 키와 다르거나, 문자열이 아닌 값이 있습니다.

# %% id="write-parser" tags=["exercise"]
from rl_core.tasks.tools import parse_call  # exercise

# %% [markdown] id="parser-hint" tags=["hint"]
# `fields.pop("tool", None)`은 도구의 이름을 꺼내면서 딕셔너리에서 지우므로 인자만 남습니다. 이름 자리에 목록이 올 수도 있으니, `tools`에서 찾기 전에 문자열인지 확인하세요. 키는 `set`으로 바꿔 `==`로 비교하고, 값은 `isinstance(value, str)`로 확인하세요.

# %% id="check-parser"
my_parse = lesson.check("parse_call", parse_call)

# %% [markdown] id="by-hand-intro"
# 모델 대신 직접 에피소드 두 개를 진행해 봅시다. `reset()`은 에피소드를 시작하고, `step(action)`은 턴 하나를 처리합니다. 첫 에피소드는 괄호를 한 번 빠뜨린 뒤에 답을 맞히고, 둘째는 계산기만 네 번 부릅니다.

# %% id="by-hand"
call = json.dumps({"tool": "calculator", "expression": f"{problem.left}*{problem.right}"})
answer = json.dumps({"tool": "answer", "value": str(problem.left * problem.right)})
environment = tools.ToolEnvironment(problem, parse=my_parse)

played = []
for actions in ([call[:-1], call, answer], [call, call, call, call]):
    environment.reset()
    played.append([(action, environment.step(action)) for action in actions])

# %% id="by-hand-tables" tags=["plumbing"]
for turns in played:
    rows = [(text, got.observation, got.reward, got.terminated, got.truncated) for text, got in turns]
    lesson.table("turns", rows)

# %% [markdown] id="by-hand-reading"
# 잘못된 호출은 턴 하나를 쓸 뿐 에피소드를 끝내지 않습니다. 두 표의 마지막 줄도 비교해 보세요. 답을 내서 끝난 것은 **종료**(termination)이고, 턴이 모자라 끊긴 것은 **중단**(truncation)입니다. 다만 여기서는 제한된 턴 안에 답하는 것까지가 과제이므로, [L08](L08_ppo.ipynb)과 달리 중단된 뒤의 가치를 더하지 않습니다. 중단된 에피소드는 틀린 답과 똑같이 0점이지만 고칠 곳이 다르므로 따로 셉니다.

# %% [markdown] id="authors" tags=["core"] minutes=5
# ## 프롬프트, 모델, 도구의 글이 한 줄로 이어집니다
#
# 이제 이 강의의 베이스 모델인 `agent-base`에게 맡깁니다. 문제 16개를 골라 문제마다 에피소드를 8개씩 진행합니다. 같은 문제의 에피소드들이 한 **그룹**(group)입니다. `tools.play`는 모델이 `<end>` 토큰을 뽑을 때까지 쓰게 하고, 그 글을 `step`에 넘기고, 관측을 `<tool>` 태그로 감싸 뒤에 붙이는 일을 되풀이합니다. 이렇게 남은 에피소드의 기록이 **궤적**(trajectory)입니다.

# %% id="collect"
PROMPTS, GROUP = 16, 8


def collect(model, step):
    generator = random_stream(SEED, "sampling", step)
    chosen = torch.randint(len(training), (PROMPTS,), generator=generator)
    environments = [
        tools.ToolEnvironment(training[index], parse=my_parse)
        for index in chosen
        for _ in range(GROUP)
    ]
    return tools.play(model, environments, generator=generator)


base = load_model("agent-base")
episodes = collect(base, step=0)
guessed = next(e for e in episodes if e.outcome == 0 and len(e.turns) == 1)
solved = next(e for e in episodes if e.outcome == 1 and len(e.turns) == 2)

guess_share = sum(len(episode.turns) == 1 for episode in episodes) / len(episodes)

# %% id="transcript" tags=["plumbing"]
COLOURS = {Author.PROMPT: plots.GREY, Author.MODEL: plots.BLUE, Author.TOOL: plots.ORANGE}


def show_transcripts(titled, description):
    """titled: for each title, a trajectory and the reward that it received."""
    lines = max(len(episode.transcript(base.tokenizer)) for episode, _ in titled.values())
    figure, panels = plots.figure(2, height=0.6 + 0.34 * lines)
    for axes, (title, (episode, reward)) in zip(panels, titled.items(), strict=True):
        for line, (author, text) in enumerate(episode.transcript(base.tokenizer)):
            box = {"facecolor": COLOURS[author], "alpha": 0.25, "linewidth": 0}
            axes.text(0, line, lesson.text(author.name.lower()), va="center", size=9)
            axes.text(0.16, line, text, va="center", size=8, family="monospace", bbox=box)
        axes.set(title=lesson.text(title, reward=reward), ylim=(lines - 0.5, -0.6))
        axes.axis("off")
    lesson.show(figure, description)


examples = {"guessed": (guessed, guessed.outcome), "solved": (solved, solved.outcome)}
show_transcripts(examples, "figure.transcript")
lesson.record(guess_share=guess_share)
lesson.claim("claim.guesses", guess_share > 0.5)

# %% [markdown] id="mask-task"
# 베이스 모델의 에피소드 가운데 {{guess_share:.0%}}가 왼쪽처럼 곧바로 찍고 끝납니다. 오른쪽에서는 모델이 쓴 파란 글 사이에 도구가 쓴 주황색 글이 끼어 있습니다. 모델은 이 모두를 한 줄의 토큰으로 읽지만, 고른 것은 파란 토큰뿐입니다. 그림에는 없지만 턴을 끝내는 `<end>`도 모델이 고른 토큰입니다. 정책 그래디언트는 모델이 고른 행동의 확률을 업데이트하는 방법이므로 손실에도 파란 토큰만 넣어야 합니다. 그 자리만 참으로 표시한 행렬이 **작성자 마스크**(author mask)입니다.
#
# 궤적은 턴마다 모델이 쓰기 시작한 열 `start`와 다 쓴 바로 다음 열 `end`를 적어 둡니다. 첫 턴이 (1, 3)이고 둘째 턴이 (5, 7)이면 마스크는 다음과 같습니다.
#
# | 열 | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
# |---|---|---|---|---|---|---|---|---|
# | 작성자 | 프롬프트 | 모델 | 모델 | 도구 | 도구 | 모델 | 모델 | 패딩 |
# | 마스크 | 0 | 1 | 1 | 0 | 0 | 1 | 1 | 0 |
#
# **연습 문제 2.** `starts`와 `ends`로 열이 `width`개인 마스크를 만드세요. 한 행이 에피소드 하나이고, 일찍 끝나서 쓰지 않은 턴은 둘 다 0입니다. 반복문을 써도 좋습니다.

# %% id="write-mask" tags=["exercise"]
from rl_core.maths import author_mask  # exercise

# %% [markdown] id="mask-hint" tags=["hint"]
# `torch.zeros(len(starts), width, dtype=torch.bool)`에서 시작해, 행과 턴마다 `mask[row, start:end] = True`로 채우세요. 쓰지 않은 턴은 `0:0`이라 아무것도 채우지 않습니다.

# %% id="check-mask"
my_mask = lesson.check("author_mask", author_mask)

# %% [markdown] id="keep-tokens"
# 나중에 전체 글을 다시 토큰으로 바꾸고 `<tool>` 태그를 찾아서 마스크를 만들면 안 될까요? 두 가지가 어긋납니다. 모델도 `<tool>`이라고 쓸 수 있습니다. 또 같은 글이 다른 토큰으로 쪼개질 수 있습니다. 이 모델의 어휘에는 심화 절의 검색 과제에서 문서 이름으로 쓸 `d1`, `d12` 같은 토큰도 있습니다. `d1`과 `2`를 차례로 뽑은 글을 다시 토큰으로 바꾸면 `d12` 하나가 되어, 뽑은 적 없는 토큰을 학습하게 됩니다. 그래서 궤적은 토큰의 번호와 작성자를 뽑을 때 그대로 적어 둡니다.

# %% [markdown] id="outcome" tags=["core"] minutes=7
# ## 답만 채점해도 계산기를 부르게 됩니다
#
# 보상은 마지막 턴에 한 번 나오는데, 성공하려면 그보다 앞선 턴에서 계산기를 불렀어야 합니다. 어느 턴이 보상에 기여했는지 정하는 일이 **기여도 할당**(credit assignment)입니다. 가장 단순한 방법은 턴을 구별하지 않는 것입니다. 마지막 답에 매긴 **결과 보상**(outcome reward) $R$을 그 에피소드의 모든 턴에 똑같이 줍니다.
#
# GRPO에서는 $R$을 그대로 쓰지 않고, 그룹의 평균을 빼고 표준편차로 나눈 어드밴티지를 모든 턴에 똑같이 줍니다. 네 에피소드의 결과가 1, 0, 0, 0이면 평균은 0.25, 표본 표준편차는 0.5이므로 어드밴티지는 1.5, -0.5, -0.5, -0.5입니다. 첫 에피소드가 호출과 답, 두 턴이었다면 두 턴 모두 1.5를 받습니다. 쓸데없는 턴도 덩달아 칭찬받겠지만, 여러 에피소드를 모으면 성공한 쪽에 유독 자주 나오는 행동의 확률이 오릅니다.
#
# **연습 문제 3.** 에피소드마다 하나씩 있는 값 `outcomes`를 그 에피소드가 쓴 턴마다 복사하세요. 학습할 때는 이 자리에 어드밴티지를 넘깁니다. `acted`는 쓴 턴에서만 참입니다. 값이 1.5이고 `acted`의 행이 `[True, True, False]`이면 결과는 `[1.5, 1.5, 0]`입니다.

# %% id="write-outcome" tags=["exercise"]
from rl_core.maths import outcome_credit  # exercise

# %% [markdown] id="outcome-hint" tags=["hint"]
# `outcomes[:, None]`은 모양이 `[episodes, 1]`이라 `acted`와 바로 곱할 수 있습니다. 곱할 때 참은 1, 거짓은 0이 됩니다.

# %% id="check-outcome"
my_outcome_credit = lesson.check("outcome_credit", outcome_credit)

# %% [markdown] id="step-intro"
# 이제 학습의 한 스텝을 작성합니다. `as_rollout`은 궤적들을 토큰 행렬 하나로 쌓고, `turn_spans`는 `starts`와 `ends`를 모읍니다. `spread_over_tokens`는 턴의 어드밴티지를 그 턴의 토큰마다 복사합니다.
#
# 모은 에피소드를 반으로 나눠 한 번씩, 스텝마다 두 번 업데이트합니다. 손실은 확률비를 클리핑하는 [L08](L08_ppo.ipynb)의 `ppo_loss`입니다. 토큰 하나를 행동 하나로 보면 GRPO의 손실과 같고, [L13](L13_grpo_variants.ipynb)의 DAPO처럼 모든 토큰을 한꺼번에 평균하는 점만 다릅니다. `batch.logprobs`는 뽑을 때 적어 둔 로그 확률로, 확률비의 분모를 정합니다. KL 페널티는 쓰지 않습니다. `logprobs[kept]`처럼 마스크로 인덱싱하면 참인 자리의 값만 남습니다. 도구의 토큰은 바로 그 줄에서 빠집니다.

# %% id="step"
def outcome_advantages(episodes, acted):
    outcomes = torch.tensor([episode.outcome for episode in episodes])
    advantages = maths.group_advantages(outcomes.view(PROMPTS, GROUP)).flatten()
    return my_outcome_credit(advantages, acted)


def agent_step(model, optimiser, episodes, advantages_of):
    rollout = tools.as_rollout(episodes, model)
    starts, ends = tools.turn_spans(episodes)
    width = rollout.tokens.shape[1]
    mask = my_mask(starts, ends, width)
    by_turn = advantages_of(episodes, acted=ends > starts)
    advantages = maths.spread_over_tokens(by_turn, starts, ends, width)

    for rows in torch.arange(len(episodes)).chunk(2):  # two halves, with one update on each
        batch, kept = rollout[rows], mask[rows]
        logprobs = token_logprobs(model, batch)
        loss = maths.ppo_loss(logprobs[kept], batch.logprobs[kept], advantages[rows][kept])
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()

# %% [markdown] id="train-predict"
# 바깥 반복문은 스텝마다 새 에피소드를 모으고, `summarise`로 성공률과 호출 횟수를 적어 둡니다. 호출 횟수에는 형식이 맞는 계산기 호출만 세고 `answer`는 세지 않으므로, 에피소드마다 1번이면 충분합니다.
#
# 학습 전후에는 학습에 쓰지 않은 평가용 문제 100개로 평가합니다. 한 번은 계산기를 꺼서, 불러도 `error: disabled`만 돌아오게 합니다. 학습 중에 정답을 수없이 써 본 모델은 계산기 없이 몇 문제나 맞힐까요?

# %% id="train"
STEPS, LEARNING_RATE = 24, 5e-4


def train(advantages_of):
    model = load_model("agent-base")
    optimiser = torch.optim.Adam(model.parameters())
    log = []
    progress = lesson.progress(STEPS, lesson.text("success"))
    for step in progress:
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        episodes = collect(model, step)
        agent_step(model, optimiser, episodes, advantages_of)
        log.append(tools.summarise(episodes))
        progress.watch(log[-1]["success"])
    return model, log


trained, outcome_log = train(outcome_advantages)

# %% id="evaluate"
before = tools.evaluate(base, held_out[:100], seed=SEED)
after = tools.evaluate(trained, held_out[:100], seed=SEED)

# %% id="before-and-after" tags=["plumbing"]
def show_scores(scores_by_name):
    rows = []
    for name, scores in scores_by_name.items():
        shares = [f"{scores[key]:.0%}" for key in ("pass@1", "greedy", "without_tool")]
        rows.append([lesson.text(name), *shares, scores["calls"]])
    lesson.table("scores", rows)


show_scores({"base": before, "outcome_only": after})

lesson.record(before=before["pass@1"], after=after["pass@1"], without=after["without_tool"])
lesson.claim("claim.learns", before["pass@1"] < 0.3 and after["pass@1"] > 0.8)
lesson.claim("claim.greedy", before["greedy"] < 0.3 and after["greedy"] > 0.8)
lesson.claim("claim.needs_tool", after["without_tool"] < 0.05)

# %% [markdown] id="at-once-intro"
# 샘플링으로 잰 성공률은 {{before:.0%}}에서 {{after:.0%}}까지 올랐습니다. 늘 확률이 가장 높은 토큰만 고르는 그리디 디코딩에서는 차이가 더 큽니다. 베이스 모델은 찍을 확률이 가장 높아서 거의 늘 찍고, 학습한 모델은 호출부터 하기 때문입니다.
#
# 계산기를 끄면 성공률은 {{without:.0%}}입니다. 하지만 곱셈을 할 줄 알면서도 오류 메시지에 막혔을 수 있습니다. 답의 앞부분을 대신 써 주어서, 호출 없이 곧바로 숫자를 쓰게 해 봅시다.

# %% id="at-once"
opening = '{"tool":"answer","value":"'
asked = held_out[:100]
forced = sample(trained, [each.question + opening for each in asked], temperature=0)
answers = [
    (each.question, each.answer["value"], text.removesuffix('"}'))
    for each, text in zip(asked, forced.responses(trained.tokenizer), strict=True)
]
at_once = sum(product == written for _, product, written in answers) / len(answers)

# %% id="at-once-table" tags=["plumbing"]
lesson.table("at_once", answers[:3])
lesson.record(at_once=at_once)
lesson.claim("claim.cannot_multiply", at_once < 0.05)

# %% [markdown] id="train-reading"
# 곧바로 답하게 해도 100문제의 성공률은 {{at_once:.0%}}입니다. 곱셈은 배우지 않았습니다.
#
# 계산기 쓰는 법도 강화학습이 가르친 것이 아닙니다. 이 베이스 모델은 사전 학습에서 계산기를 쓰는 예제를 오래 배운 다음, 예제의 70%가 답을 찍는 데이터로 잠깐 더 학습했습니다. 강화학습은 이미 할 줄 아는 행동 가운데 무엇을 고를지를 바꿨습니다. 올바른 호출을 한 번도 쓰지 못하는 모델이었다면 보상이 거의 모두 0이라 배울 것이 없었을 것입니다.

# %% [markdown] id="process" tags=["deep-dive"] minutes=9
# ## 중간 단계에 주는 보상에는 허점이 생기기 쉽습니다
#
# 턴이 수십 개인 과제에서는 끝까지 성공하는 일이 드물어 결과 보상만으로는 배우기 어렵습니다. 그래서 중간 턴에도 **과정 보상**(process reward)을 주곤 합니다. 계산기를 부르는 것은 좋은 일이니, 계산 결과를 받아 올 때마다 0.5를 줘 봅시다.
#
# 이제 턴마다 보상이 다르므로 [L07](L07_reinforce.ipynb)의 남은 보상(reward-to-go)을 씁니다. 턴 $t$의 과정 보상을 $r_t$, 마지막 턴을 $T$, 나중의 보상을 한 턴마다 줄이는 할인율을 $\gamma$라고 하면 턴 $t$의 리턴 $G_t$는 다음과 같습니다.
#
# $$
# G_T = r_T + R, \qquad G_t = r_t + \gamma G_{t+1} \quad (t \lt T)
# $$
#
# 한 번 호출하고 정답을 냈다면 $\gamma = 0.9$일 때 답한 턴의 리턴은 1이고, 호출한 턴은 $0.5 + 0.9 \times 1 = 1.4$입니다. 결과 보상 $R$은 마지막 턴에 한 번만 더합니다. 앞의 턴에는 리턴을 거쳐 전해지므로, 턴마다 더하면 긴 에피소드일수록 같은 성공을 여러 번 세게 됩니다. 연습 문제 3에서 턴마다 복사한 값은 보상이 아니라 리턴에 해당합니다. 과정 보상이 없고 $\gamma = 1$이면 모든 턴의 리턴이 $R$이기 때문입니다.
#
# **연습 문제 4.** 리턴을 계산하세요. `process`가 $r_t$, `outcomes`가 $R$, `discount`가 $\gamma$입니다. 마지막 턴은 행마다 다릅니다. 보상을 다 채운 행렬은 `rewards_to_go(rewards, discount)`가 리턴으로 바꿔 줍니다. 입력은 바꾸지 말고 `process.clone()`으로 복사해서 쓰세요.

# %% id="write-process" tags=["exercise"]
from rl_core.maths import process_credit  # exercise

# %% [markdown] id="process-hint" tags=["hint"]
# `acted[row].sum()`이 그 에피소드의 턴 수이므로 마지막 턴의 열은 거기서 1을 뺀 것입니다. 복사한 행렬의 그 칸에 `outcomes[row]`를 더한 뒤 `rewards_to_go`에 넘기세요.

# %% id="check-process"
my_process_credit = lesson.check("process_credit", process_credit)

# %% [markdown] id="farm-predict"
# `pay_every_call`은 관측이 숫자인 턴마다 0.5를 줍니다. `padded`는 길이가 다른 목록들을 0으로 채워 행렬로 만듭니다. `turn_advantages`는 한 그룹 안에서 같은 턴의 리턴끼리 평균을 빼고 표준편차로 나눕니다. 그 턴 전에 끝난 에피소드는 빠지고, 하나만 남으면 어드밴티지는 0입니다.
#
# 학습의 나머지는 그대로입니다. 한 번 부르고 답하기, 세 번 부르고 답하기, 네 번 부르기만 하기를 첫 턴의 리턴이 큰 순서로 늘어놓아 보세요. 에이전트는 어느 것을 배울까요?

# %% id="farm"
DISCOUNT = 0.9


def pay_every_call(episode):
    return [0.5 if turn.observation.isdigit() else 0.0 for turn in episode.turns]


def process_advantages(pay):
    def advantages_of(episodes, acted):
        process = tools.padded([pay(episode) for episode in episodes])
        outcomes = torch.tensor([episode.outcome for episode in episodes])
        returns = my_process_credit(process, outcomes, acted, DISCOUNT)
        groups = zip(returns.split(GROUP), acted.split(GROUP), strict=True)  # GROUP rows in each
        return torch.cat([maths.turn_advantages(*group) for group in groups])

    return advantages_of


farmer, farmer_log = train(process_advantages(pay_every_call))

# %% id="farm-examples"
farmed = max(collect(farmer, STEPS), key=lambda episode: sum(pay_every_call(episode)))
(plain,) = tools.play(trained, [tools.ToolEnvironment(held_out[0])], temperature=0)

# %% id="farm-picture" tags=["plumbing"]
received = {
    "received.plain": (plain, plain.outcome),
    "received.farmed": (farmed, farmed.outcome + sum(pay_every_call(farmed))),
}
show_transcripts(received, "figure.farmed")
lesson.claim("claim.farmed_example", farmed.ending == "truncated")

# %% [markdown] id="farm-reading"
# 오른쪽은 방금 학습한 에이전트의 에피소드 가운데 과정 보상을 가장 많이 받은 것입니다. 계산 결과를 받아 놓고도 호출을 되풀이하다가 턴을 다 썼습니다. 마지막 호출의 관측은 모델이 읽을 일이 없어 그림에 없습니다.
#
# 그림의 제목에 적힌 수는 두 에이전트가 각자의 보상 규칙으로 받은 보상을 할인 없이 더한 값입니다. 오른쪽 에이전트는 왜 왼쪽처럼 하지 않을까요? 호출마다 보상하는 규칙으로 첫 턴의 리턴을 계산해 보면 압니다. 왼쪽처럼 한 번 부르고 답하면 1.4인데, 네 번 부르고 답하지 않으면 $0.5(1 + 0.9 + 0.9^2 + 0.9^3) \approx 1.72$입니다. 답을 내지 않고도 더 버는 것입니다. 가장 많이 버는 길은 세 번 부르고 답하는 것으로, $0.5(1 + 0.9 + 0.9^2) + 0.9^3 \approx 2.08$입니다. 이 에이전트는 '또 부르기'가 이득이라는 것은 익혔지만, 마지막 턴에는 답하는 편이 낫다는 것은 아직 잘 모릅니다. 더 오래 학습해 그것까지 익혀도 헛된 호출은 남습니다. 이렇게 보상의 허점을 파고드는 것이 **보상 해킹**(reward hacking)입니다.
#
# 되풀이해도 더 벌 수 없게 고쳐 봅시다. 첫 턴의 호출에만 보상을 줍니다.

# %% id="mend"
def pay_first_call(episode):
    paid = pay_every_call(episode)
    return [paid[0]] + [0.0] * (len(paid) - 1)


mended, mended_log = train(process_advantages(pay_first_call))

farmer_scores = tools.evaluate(farmer, held_out[:100], seed=SEED)
mended_scores = tools.evaluate(mended, held_out[:100], seed=SEED)
greedy = tools.play(farmer, [tools.ToolEnvironment(each) for each in asked], temperature=0)

# %% id="mend-table" tags=["plumbing"]
show_scores({"outcome_only": after, "every_call": farmer_scores, "first_call": mended_scores})

lesson.record(farmer=farmer_scores["pass@1"], farmer_calls=farmer_scores["calls"])
lesson.record(mended=mended_scores["pass@1"], mended_calls=mended_scores["calls"])
lesson.claim("claim.farms", farmer_scores["calls"] > 2.2 and farmer_scores["pass@1"] < 0.75)
lesson.claim("claim.mended", mended_scores["calls"] < 1.7 and mended_scores["pass@1"] > 0.8)
lesson.record(stalled=tools.summarise(greedy)["truncated"])

# %% id="curves" tags=["plumbing"]
runs = [
    ("outcome_only", outcome_log, plots.BLUE, "-"),
    ("every_call", farmer_log, plots.RED, "--"),
    ("first_call", mended_log, plots.GREEN, ":"),
]
figure, panels = plots.figure(3, height=3.1)
for axes, measure, top in zip(panels, ["success", "calls", "truncated"], [1, 4, 1], strict=True):
    for name, log, colour, style in runs:
        axes.plot([row[measure] for row in log], style, color=colour, label=lesson.text(name))
    axes.set(xlabel=lesson.text("step"), ylabel=lesson.text(measure), ylim=(0, 1.03 * top))
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
lesson.show(figure, "figure.curves")
lesson.claim("claim.truncated", farmer_log[-1]["truncated"] > mended_log[-1]["truncated"] + 0.1)

# %% [markdown] id="mend-reading"
# 호출마다 보상받은 에이전트는 평가용 문제에서 에피소드마다 {{farmer_calls:.1f}}번 호출하고, 성공률은 {{farmer:.0%}}에 그칩니다. 그리디 디코딩은 '또 부르기'의 확률이 조금만 더 높아도 그쪽을 고르므로 에피소드의 {{stalled:.0%}}가 중단됩니다. 고친 보상으로는 호출이 {{mended_calls:.1f}}번, 성공률이 {{mended:.0%}}입니다.
#
# 그림은 학습 중에 모은 에피소드의 평균입니다. 호출마다 보상받은 에이전트(파선)도 처음에는 찍기를 그만두면서 성공률이 오르지만 곧 뒤처집니다. 그 까닭은 호출 횟수(가운데)와 중단 비율(오른쪽)에서 보입니다. 다른 두 보상에서도 호출을 익히는 초반에는 헛된 호출이 함께 늘 수 있습니다. 하지만 되풀이해 봐야 턴이 모자랄 위험만 커지므로 대부분 사라집니다.
#
# 이렇게 짧은 과제는 결과 보상만으로 충분해서, 고친 과정 보상이 보탤 것이 별로 없습니다. 과정 보상을 쓰려면 학습 전에 '과제를 풀지 않고 이 보상을 얼마나 모을 수 있는가'를 계산해 보세요. 평가는 언제나 결과로만 합니다.

# %% [markdown] id="gradient" tags=["deep-dive"] minutes=7
# ## 마스크는 그래디언트가 갈 곳을 정합니다
#
# 마스크를 빠뜨리면 무엇이 달라지는지 그래디언트에서 직접 봅시다. $y_c$를 열 $c$의 토큰, $m_c$를 그 열의 마스크라고 하면, 어드밴티지가 $A$인 에피소드 하나의 REINFORCE 손실은 다음과 같습니다. 확률비가 1일 때는 `ppo_loss`도 그래디언트의 방향이 이와 같습니다.
#
# $$
# L = -A \sum_c m_c \log \pi_\theta(y_c \mid y_{\lt c})
# $$
#
# 열 $c$에 올 후보 토큰들의 확률을 모은 벡터 $p$는 바로 앞 열의 로짓에서 나옵니다. 열 $c$의 항을 그 로짓으로 미분하면 [L01](L01_probability.ipynb)에서 구한 식에 따라 $-A m_c (\text{one-hot}(y_c) - p)$입니다. 후보가 둘이고 확률이 0.3인 첫 후보를 뽑았다면 괄호 안은 $(1, 0) - (0.3, 0.7) = (0.7, -0.7)$입니다. 그래서 이미 확률이 1에 가까운 토큰에서는 그래디언트가 거의 0이고, 예상하지 못한 토큰일수록 큽니다.
#
# 앞에서 본 베이스 모델의 성공한 에피소드에 $A = 1$을 주고, 토큰마다 그래디언트의 크기를 재겠습니다. `torch.autograd.grad(loss, logits)`는 모델을 업데이트하지 않고 그래디언트만 돌려줍니다. `.roll(1)`은 그 크기를 한 열 오른쪽, 곧 그 로짓이 예측한 토큰의 자리로 옮깁니다. 마스크를 켰을 때 그래디언트가 가장 큰 토큰은 무엇일까요? 도구의 토큰까지 넣으면 그 몫은 얼마나 될까요?

# %% id="token-gradients"
one = tools.as_rollout([solved], base)
own = my_mask(*tools.turn_spans([solved]), len(solved.tokens))
from_tool = one.authors == Author.TOOL


def gradient_by_token(mask):
    logits = base(one.tokens)
    loss = -maths.next_token_logprobs(logits, one.tokens)[mask].sum()
    (gradient,) = torch.autograd.grad(loss, logits)
    return gradient[0].norm(dim=-1).roll(1)  # the logits in column c - 1 predict column c


lengths = {"mask_on": gradient_by_token(own), "mask_off": gradient_by_token(own | from_tool)}
tool_share = lengths["mask_off"][from_tool[0]].sum() / lengths["mask_off"].sum()

# %% id="token-gradients-picture" tags=["plumbing"]
pieces = [base.tokenizer.pieces[token] for token in solved.tokens]
figure, _ = plots.figure(width=8.0, height=4.2)
figure.clear()
panels = figure.subplots(2, sharex=True, sharey=True)
for axes, (name, values) in zip(panels, lengths.items(), strict=True):
    for author, hatch in [(Author.MODEL, ""), (Author.TOOL, "///")]:
        columns = (one.authors[0] == author).nonzero().flatten()
        label = lesson.text(author.name.lower())
        axes.bar(columns, values[columns], color=COLOURS[author], hatch=hatch, label=label)
    axes.set(title=lesson.text(name), ylabel=lesson.text("gradient"))
for column, length in enumerate(lengths["mask_on"].tolist()):
    if length > 0.03:
        panels[0].text(column, length + 0.03, pieces[column], ha="center", size=8)
panels[0].legend(loc="upper right", ncols=2)
panels[1].set_xticks(range(len(pieces)), pieces, rotation=90, size=8, family="monospace")
lesson.show(figure, "figure.gradient")

lesson.record(tool_share=tool_share)
lesson.claim("claim.masked", lengths["mask_on"][from_tool[0]].sum() == 0 and tool_share > 0.5)
lesson.claim("claim.decision", lengths["mask_on"].argmax() == solved.turns[0].start + 2)

# %% [markdown] id="gradient-reading"
# 위쪽 패널에서 가장 높은 막대는 `"calculator"`입니다. 찍을지 부를지를 정하는 바로 그 토큰입니다. 어드밴티지는 모든 토큰에 똑같이 주었지만, 여는 괄호나 질문에서 옮겨 적는 숫자는 이미 확실해서 그래디언트를 거의 받지 않습니다. 낮은 막대는 다시 부를지 답할지를 고를 때나 계산 결과를 옮겨 적을 때처럼 모델이 조금 망설인 곳에 생깁니다. 모든 토큰에 같은 어드밴티지를 주어도 학습이 될 수 있는 이유 가운데 하나입니다.
#
# 아래쪽 패널에서는 막대 높이의 합 가운데 {{tool_share:.0%}}가 도구의 토큰에 있습니다. 이 모델은 사전 학습에서도 도구의 출력은 예측하지 않았으므로 그 토큰들이 특히 낯섭니다. 이 그래디언트는 어드밴티지가 양수이면 모델이 계산기의 출력을 직접 쓸 확률을 올리고, 음수이면 내립니다. 에피소드 하나가 아니라 배치 전체에서, 파라미터가 움직일 방향은 얼마나 달라질까요?

# %% id="batch-gradients"
rollout = tools.as_rollout(episodes, base)
starts, ends = tools.turn_spans(episodes)
first_turn = outcome_advantages(episodes, ends > starts)[:, :1]
weights = first_turn.expand(rollout.tokens.shape)  # each episode's advantage, in every column


def parameter_gradient(mask):
    logprobs = maths.next_token_logprobs(base(rollout.tokens), rollout.tokens)
    loss = maths.reinforce_loss(logprobs, weights, mask)
    return torch.cat([part.flatten() for part in torch.autograd.grad(loss, [*base.parameters()])])


masked = parameter_gradient(my_mask(starts, ends, rollout.tokens.shape[1]))
unmasked = parameter_gradient((rollout.authors == Author.MODEL) | (rollout.authors == Author.TOOL))
cosine = torch.cosine_similarity(masked, unmasked, dim=0)

# %% id="batch-gradients-table" tags=["plumbing"]
lesson.table("gradients", [(masked.norm().item(), unmasked.norm().item(), cosine.item())])
lesson.record(cosine=cosine, longer=unmasked.norm() / masked.norm())
lesson.claim("claim.turned", cosine < 0.8)

# %% [markdown] id="batch-gradients-reading"
# 코사인 유사도는 두 벡터의 방향이 같으면 1, 직각이면 0입니다. 여기서는 {{cosine:.2f}}에 그칩니다. 마스크를 빠뜨린 그래디언트는 크기도 {{longer:.1f}}배입니다. 모델이 고르지도 않은 토큰의 확률을 올리고 내리는 항이 섞여서, 다른 목적 함수를 학습하게 됩니다.
#
# 그렇다고 학습이 꼭 무너진다는 뜻은 아닙니다. 여기서 잰 것은 그래디언트뿐이고, 쉬운 과제에서는 그러고도 성공률이 오를 수 있습니다. 성공률 곡선만 보고 마스크가 맞다고 믿지 말고, 위쪽 패널처럼 도구의 토큰을 예측하는 로짓에서 그래디언트가 0인지 확인하세요.

# %% [markdown] id="judge" tags=["deep-dive"] minutes=5
# ## 로그 확률을 읽으면 심판의 망설임이 점수가 됩니다
#
# 웹 사이트를 돌아다니는 에이전트라면 '관측이 숫자인가' 같은 규칙으로는 턴을 채점할 수 없습니다. 이럴 때는 다른 언어 모델을 **심판**(judge)으로 세웁니다. 과제와 지금까지의 행동, 그리고 '곱을 계산기로 구했다' 같은 목표를 적은 체크리스트를 보여 주고, 항목마다 `Yes`, `In Progress`, `No` 가운데 하나로 판정하게 합니다. 각각 1점, 0.5점, 0점입니다.
#
# 심판이 쓴 글만 읽으면 간신히 고른 `Yes`와 확신에 찬 `Yes`가 같은 점수를 받습니다. 판정을 쓰는 자리에서 후보 토큰들의 로그 확률을 받아 오면 둘을 구별할 수 있습니다. 그 확률이 `Yes` 0.4, `yes` 0.1, `In` 0.2, `No` 0.1, `The` 0.2였다고 해 봅시다. `In`은 `In Progress`의 첫 토큰입니다. 대소문자나 공백만 다른 토큰을 합치면 `Yes`는 0.5입니다. 판정이 아닌 `The`는 버리고, 남은 확률의 합 0.8로 나눕니다.
#
# $$
# \frac{P(\mathrm{Yes}) + 0.5\,P(\mathrm{In})}{P(\mathrm{Yes}) + P(\mathrm{In}) + P(\mathrm{No})} = \frac{0.5 + 0.5 \times 0.2}{0.8} = 0.75
# $$
#
# **연습 문제 5.** 이 점수를 계산하세요. 입력은 확률이 아니라 로그 확률이므로 `math.exp`로 되돌립니다. `re.sub("[^a-z]", "", token.lower())`는 토큰을 소문자로 바꾸고 알파벳만 남깁니다. `inprogress`도 `In`으로 치고, 판정 토큰이 하나도 없으면 `None`을 돌려주세요.

# %% id="write-verdict" tags=["exercise"]
from rl_core.tasks.judge import verdict_score  # exercise

# %% [markdown] id="verdict-hint" tags=["hint"]
# 철자마다 점수를 적은 딕셔너리를 만드세요. 토큰을 돌면서 그 딕셔너리에 있는 철자이면 분자에는 점수와 확률의 곱을, 분모에는 확률을 더합니다. 분모가 0이면 `None`입니다.

# %% id="check-verdict"
my_verdict = lesson.check("verdict_score", verdict_score)

# %% [markdown] id="tiny-judge" tags=["deep-dive"] minutes=9
# ## 작은 심판을 학습시켜 어디서 속는지 봅니다
#
# 실제 심판의 확률을 읽어 봅시다. 큰 모델을 내려받는 대신 작은 심판을 직접 학습시킵니다. 심판은 질문과 에이전트가 계산기에 넣은 식만 읽고, '곱을 계산기로 구했다'는 항목을 토큰 하나로 판정합니다. 계산 결과나 정답은 보지 못합니다.
#
# 학습할 예는 베이스 모델이 만듭니다. 호출의 앞부분을 써 주고, 실수가 자주 나오도록 온도를 1.8로 올려 나머지를 뽑습니다. 올바른 판정은 환경에서 호출을 실행해 보면 압니다. 묻는 곱이 나오면 `Yes`, 엉뚱한 수가 나오면 중간 점수인 `In`, 그 밖에는 `No`입니다. 크게 틀린 예도 보도록, 호출을 다른 질문에 붙인 것(`misplaced`)도 넣습니다.

# %% id="judge-data"
CALL, VERDICTS = '{"tool":"calculator","expression":"', ["Yes", "In", "No"]


def sloppy_calls(problems, group, purpose):
    prompts, generator = [each.question + CALL for each in problems], random_stream(SEED, purpose)
    written = sample(base, prompts, group=group, temperature=1.8, max_tokens=10, generator=generator)
    return [(problems[i // group], CALL + rest) for i, rest in enumerate(written.responses(base.tokenizer))]


def labelled(product, action):
    checker = tools.ToolEnvironment(product)
    question, result = checker.reset(), checker.step(action).observation
    label = "Yes" if result == product.answer["value"] else "In" if result.isdigit() else "No"
    return question + action.removeprefix(CALL), label  # every call begins alike


sloppy = sloppy_calls(training[:2000], 2, "study")
misplaced = [(training[-1 - i], action) for i, (_, action) in enumerate(sloppy[::2])]
study_calls = [labelled(*pair) for pair in sloppy + misplaced]
exam_calls = [labelled(*pair) for pair in sloppy_calls(held_out[:100], GROUP, "exam")]

# %% [markdown] id="judge-train-intro"
# 심판은 가중치가 난수인 작은 언어 모델이고, 어휘에 판정 토큰 셋이 더 있습니다. 호출 바로 다음에 올바른 판정이 올 로그 확률을 높이도록 학습시킵니다. 질문과 식의 토큰도 함께 예측하게 합니다. 식을 예측하려면 질문의 숫자를 돌아봐야 해서, 판정만 배울 때보다 숫자를 대조하는 법을 더 안정적으로 익힙니다. `ask`는 그 자리에서 확률이 가장 높은 토큰 5개의 로그 확률을 돌려줍니다. 큰 모델의 서버가 돌려주는 것과 같은 꼴입니다. 200스텝만 배운 심판과 1,500스텝을 배운 심판에게 평가용 문제의 호출 800개를 보여 줍니다.

# %% id="judge-train"
from rl_core.lm import ModelConfig, Rollout, TinyLM, Tokenizer

vocabulary = Tokenizer([*base.tokenizer.pieces, *VERDICTS], verbatim=True)
studied, exam = (Rollout.from_text(vocabulary, calls) for calls in (study_calls, exam_calls))


def at_verdict(judge, texts):
    """The log-probs of the token that follows each call: [calls, vocabulary]."""
    lengths = (texts.authors == Author.PROMPT).sum(dim=1)
    logits = judge(texts.tokens[:, : lengths.max()])
    return logits[torch.arange(len(texts)), lengths - 1].log_softmax(dim=-1)


def train_judge(steps):
    judge = TinyLM(vocabulary, ModelConfig(width=32, layers=2, heads=8), SEED)
    optimiser = torch.optim.Adam(judge.parameters(), betas=(0.9, 0.99), fused=True)
    generator = random_stream(SEED, "judge")
    for step in lesson.progress(steps):
        texts = studied[torch.randint(len(studied), (32,), generator=generator)]
        predictions = judge(texts.tokens[:, :-1]).log_softmax(dim=-1)
        logprobs, authors = predictions.gather(2, texts.tokens[:, 1:, None]), texts.authors[:, 1:]
        verdict_loss = -logprobs[authors == Author.MODEL].sum() / len(texts)
        loss = verdict_loss - logprobs[authors == Author.PROMPT].mean()  # the call's own tokens too
        optimiser.param_groups[0]["lr"] = 1e-2 * min(1, 3 * (1 - step / steps))
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(judge.parameters(), 1.0)
        optimiser.step()
    return judge


def ask(judge):
    top = at_verdict(judge, exam).topk(5)
    replies = zip(top.indices.tolist(), top.values.tolist(), strict=True)
    return [{vocabulary.pieces[i]: v for i, v in zip(*reply, strict=True)} for reply in replies]


replies = {"hasty": ask(train_judge(200)), "trained": ask(train_judge(1500))}

# %% [markdown] id="judge-predict"
# 판정을 두 가지로 읽습니다. 글로 읽을 때는 확률이 가장 높은 토큰 하나만 `my_verdict`에 넘기고, 로그 확률로 읽을 때는 5개를 모두 넘깁니다. GRPO에 중요한 것은 점수 자체가 아니라 그룹 안의 순서입니다. 그래서 한 그룹에 든 올바른 호출(`Yes`)과 엉뚱한 식의 호출(`In`)을 둘씩 짝지어, 올바른 쪽의 점수가 더 높은지 셉니다. 로그 확률을 읽으면 두 심판 모두 나아질까요?

# %% id="judge-group"
labels = torch.tensor([VERDICTS.index(label) for _, label in exam_calls])
is_pair = (labels.view(-1, GROUP, 1) == 0) & (labels.view(-1, 1, GROUP) == 1)  # Yes, and In

judged, leads = {}, {}
for judge_name, tops in replies.items():
    likeliest = [{max(top, key=top.get): 0.0} for top in tops]
    for reading, given in [("by_text", likeliest), ("by_logprobs", tops)]:
        verdicts = [my_verdict(top) for top in given]
        marks = torch.tensor([math.nan if mark is None else mark for mark in verdicts])
        judged[judge_name, reading] = marks
        leads[judge_name, reading] = (marks.view(-1, GROUP, 1) - marks.view(-1, 1, GROUP))[is_pair]

# A pair in which a call got no verdict has a lead of NaN, and counts as none of the three.
orders = {key: [x.float().mean() for x in (d > 0, d == 0, d < 0)] for key, d in leads.items()}
tied_by_text = leads["trained", "by_text"] == 0
broken_right = (leads["trained", "by_logprobs"][tied_by_text] > 0).float().mean()

# %% id="judge-picture" tags=["plumbing"]
figure, panels = plots.figure(2, height=3.0, sharey=True)
pens = [(plots.BLUE, "o"), (plots.ORANGE, "^"), (plots.GREY, "x")]
jitter = 0.6 * torch.rand(len(labels), generator=random_stream(SEED, "jitter")) - 0.3
for axes, judge_name in zip(panels, replies, strict=True):
    for index, (colour, marker) in enumerate(pens):
        dots, heights = judged[judge_name, "by_logprobs"][labels == index], jitter[labels == index]
        axes.plot(dots, index + heights, marker, color=colour, alpha=0.4, markersize=4)
    axes.set(title=lesson.text(f"judge.{judge_name}"), xlabel=lesson.text("judge.score"), xlim=(-0.04, 1.04))
panels[0].set_yticks(range(3), [lesson.text(f"label.{label}") for label in VERDICTS])
panels[0].invert_yaxis()
lesson.show(figure, "figure.judge")

lesson.table("orders", [
    (lesson.text(f"judge.{who}"), lesson.text(how), *(f"{share:.0%}" for share in shares))
    for (who, how), shares in orders.items()
])

text_right, text_tied, _ = orders["trained", "by_text"]
read_right = orders["trained", "by_logprobs"][0]
_, hasty_tied, hasty_wrong = orders["hasty", "by_logprobs"]
lesson.record(text_right=text_right, text_tied=text_tied, read_right=read_right, broken_right=broken_right)
lesson.record(hasty_wrong=hasty_wrong)
lesson.claim("claim.judge_learns", text_right > orders["hasty", "by_text"][0] + 0.2 and read_right > 0.68)
lesson.claim("claim.doubt_is_noise", hasty_wrong > 0.3 and hasty_tied < 0.05)

# %% [markdown] id="judge-orders"
# 왼쪽의 덜 배운 심판이 함정입니다. 형식이 깨진 호출은 대부분 걸러 내지만 숫자는 대조하지 못해서, 올바른 호출과 엉뚱한 식이 같은 점수에 몰려 있습니다. 그래도 로그 확률은 아주 조금씩 다르므로 동점은 사라지고, 짝의 {{hasty_wrong:.0%}}가 거꾸로 놓입니다. 동전 던지기와 비슷합니다. 동점이 줄었다고 배울 것이 생긴 것은 아닙니다.
#
# 오른쪽의 심판은 엉뚱한 식의 상당수를 0.5점 근처로 내려놓습니다. 글만 읽어도 짝의 {{text_right:.0%}}에서 순서를 맞히고, {{text_tied:.0%}}는 동점입니다. 로그 확률을 읽으면 {{read_right:.0%}}를 맞히지만, 늘어난 몫을 모두 실력으로 치면 안 됩니다. 동점이던 짝 가운데 올바른 쪽으로 풀린 것은 {{broken_right:.0%}}이고, 동전을 던져도 50%는 맞히기 때문입니다. 로그 확률은 심판이 망설인 만큼만 보태 주고, 아예 알아채지 못한 오류에는 소용이 없습니다. 틀렸는데도 점수가 가장 높은 호출 다섯을 봅시다.

# %% id="judge-mistakes" tags=["plumbing"]
marks_given = judged["trained", "by_logprobs"].nan_to_num(0.0)
most_fooled = (marks_given * (labels > 0)).argsort(descending=True)[:5].tolist()
lesson.table("fooled", [
    (*exam_calls[row][0].split("?", 1), exam_calls[row][1], marks_given[row].item())
    for row in most_fooled
])
lesson.claim("claim.fooled", marks_given[most_fooled[0]] > 0.85)

# %% [markdown] id="judge-reading"
# 질문과 식을 한 자리씩 견주어 보세요. 대개 숫자 하나만 다른데 심판은 만점에 가까운 점수를 줍니다. 이 심판의 점수만으로 학습하면 그런 호출도 보상을 받습니다. 그래서 심판을 쓰기 전에는 이렇게 정답을 아는 예로 시험하고, 학습한 에이전트는 심판이 아니라 결과로 평가합니다.
#
# 큰 모델을 심판으로 쓰면 판정을 아예 쓰지 않는 일도 생깁니다. 그때 0점을 주면 심판의 실수 때문에 에이전트를 벌하는 셈이므로, 점수는 `None`으로 두고 그 에피소드를 그룹에서 뺍니다. 심판의 점수도 과정 보상이라는 점을 잊지 마세요. 이미 이룬 목표에 턴마다 `Yes`를 준다면 앞에서와 똑같이 시간을 끄는 쪽이 더 법니다. 실제 모델을 심판으로 쓰는 법은 `rl-core judge --help`에 나옵니다.

# %% [markdown] id="recorded" tags=["deep-dive"] minutes=5
# ## 도구와 시드를 바꿔도 같은 일이 일어납니다
#
# 같은 베이스 모델은 검색 도구도 쓸 줄 압니다. 검색 과제에서는 문제마다 문서 10개가 새로 주어지므로 답을 외워도 소용이 없습니다. 답과 함께 근거가 된 문서의 번호도 내야 하고, 답만 맞으면 0.5점입니다. 베이스 모델이 성공한 에피소드를 하나 봅시다.

# %% id="lookup"
questions = tools.problems("lookup", "train")[:128]
environments = [tools.ToolEnvironment(question, parse=my_parse) for question in questions]
searches = tools.play(base, environments, generator=random_stream(SEED, "lookup"))
found = next(e for e in searches if e.outcome == 1 and len(e.turns) == 2)

# %% id="lookup-table" tags=["plumbing"]
stretches = found.transcript(base.tokenizer)
lesson.table("stretches", [(lesson.text(author.name.lower()), text) for author, text in stretches])

# %% [markdown] id="recorded-intro"
# 한 번의 실행은 운일 수도 있습니다. 아래는 시드 3개로 40스텝씩 미리 돌려 둔 기록이고, 점 하나가 시드 하나입니다. 위의 세 줄은 결과 보상만 주었고, 아래 두 줄은 첫 심화 절의 과정 보상을 더해 GRPO로 학습했습니다. REINFORCE는 그룹 대신 배치에 든 다른 에피소드들의 평균을 베이스라인으로 씁니다.

# %% id="recorded-picture" tags=["plumbing"]
names = ["lookup-grpo", "calculator-grpo", "calculator-reinforce"]
names += ["calculator-first-call", "calculator-every-call"]
cards = {name: lesson.recorded(name) for name in names}

figure, panels = plots.figure(2, height=3.0, sharey=True)
for axes, key, measure in zip(panels, ["pass@1", "calls"], ["success", "calls"], strict=True):
    for when, colour, marker in [("before", plots.GREY, "x"), ("after", plots.BLUE, "o")]:
        values = [card[when][key] for name in names for card in cards[name]]
        places = [row + shift for row in range(len(names)) for shift in (-0.2, 0, 0.2)]  # 3 seeds
        axes.plot(values, places, marker, color=colour, alpha=0.7, label=lesson.text(when))
    axes.set(xlabel=lesson.text(measure), xlim=(0, None))
panels[0].set_yticks(range(len(names)), [lesson.text(name) for name in names])
panels[0].invert_yaxis()
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
lesson.show(figure, "figure.recorded")

final = {name: [card["after"]["pass@1"] for card in cards[name]] for name in names}
lowest = min(final["lookup-grpo"] + final["calculator-grpo"])
farm_calls = [card["after"]["calls"] for card in cards["calculator-every-call"]]
lesson.record(lowest=lowest, reinforce_low=min(final["calculator-reinforce"]))
lesson.claim("claim.recorded", lowest > 0.8 and min(farm_calls) > 2.2)

# %% [markdown] id="recorded-reading"
# 결과 보상만 준 GRPO의 평가용 문제 성공률은 두 과제의 모든 시드 가운데 가장 낮은 것이 {{lowest:.0%}}입니다. REINFORCE도 가장 낮은 시드가 {{reinforce_low:.0%}}입니다. 다만 REINFORCE는 스텝마다 모델을 한 번, GRPO는 두 번 업데이트했으므로 이 그림으로 둘의 순위를 매길 수는 없습니다. 맨 아래 줄은 앞의 실행보다 오래 학습해서 답을 내는 일이 늘었지만, 모든 시드가 여전히 호출을 되풀이합니다. 보상 해킹은 운이 나빠서 생긴 일이 아니었습니다. 강좌 폴더에서 `python -m benchmarks.record lookup-grpo`처럼 실행하면 기록을 다시 만들 수 있습니다.

# %% [markdown] id="recap" tags=["core"] minutes=5
# ## 정리: 누가 썼는지와 무엇에 보상하는지를 챙깁니다
#
# 에이전트의 학습에도 지금까지의 어드밴티지와 손실을 그대로 씁니다. 새로 필요한 것은 모델의 글을 행동으로 읽는 파서, 도구의 토큰을 손실에서 빼는 마스크, 마지막 보상을 앞의 턴에 전하는 규칙입니다.
#
# 첫 심화 절에서는 중간 턴에도 보상(과정 보상)을 줍니다. 호출마다 주면 에이전트가 쓸데없는 호출을 되풀이합니다. 이런 보상은 되풀이해서 벌 수 없도록 만들고, 성공률과 함께 호출 횟수와 중단 비율도 지켜보세요.
#
# <details><summary>계산기를 끄자 학습한 에이전트가 모두 틀렸습니다. 강화학습은 무엇을 바꾼 걸까요?</summary>
#
# 곱셈 실력이 아니라 선택입니다. 베이스 모델도 호출할 줄은 알았고, 학습한 뒤에는 찍는 대신 호출을 고릅니다.
#
# </details>
#
# <details><summary>도구의 토큰을 마스크로 빼면, 모델은 도구의 출력을 읽는 법도 배우지 못하나요?</summary>
#
# 배웁니다. 도구의 토큰은 입력에 그대로 남아 있어서, 그 뒤에 모델이 쓴 토큰의 그래디언트가 도구의 출력을 읽는 계산까지 흘러갑니다. 마스크는 도구의 토큰을 예측하라는 항만 없앱니다.
#
# </details>
#
# <details><summary>심화: 과정 보상이 0.5, 0.5, 0이고 결과 보상이 1, 할인율이 0.5이면 세 턴의 리턴은 얼마인가요?</summary>
#
# 마지막 턴은 $0 + 1 = 1$, 그 앞은 $0.5 + 0.5 \times 1 = 1$, 첫 턴도 1입니다.
#
# </details>
#
# <details><summary>심화: '앞에서 한 적 없는 호출에만 보상을 준다'고 고치면 허점이 사라질까요?</summary>
#
# 아닙니다. 식을 조금씩 바꿔 가며 부르면 계속 벌 수 있습니다. 한 에피소드에서 받을 수 있는 과정 보상의 합에 한도를 두거나, 목표마다 처음 이룬 때에만 보상을 주는 편이 안전합니다.
#
# </details>
#
# <details><summary>심화: 심판이 응답하지 않은 턴에 0점을 주면 왜 안 되나요?</summary>
#
# 0점은 '나쁜 행동'이라는 판정과 구별되지 않아서, 좋은 행동의 확률까지 내립니다. 그 에피소드는 그룹에서 빼야 합니다.
#
# </details>
#
# 노트북 밖에서는 JupyterLab의 터미널에 `rl-core train calculator-grpo`나 `rl-core train lookup-grpo`를 입력하세요. `--set credit=process process_reward=every_call`을 붙이면 호출마다 보상을 줍니다.
#
# ### 참고 자료
#
# - Jin 외(2025), [Search-R1](https://arxiv.org/abs/2503.09516). 검색 결과의 토큰을 손실에서 빼고, 결과 보상만으로 검색하는 모델을 학습시킵니다.
# - verl, [Agent Loop](https://github.com/volcengine/verl/blob/main/docs/advance/agent_loop.rst). 같은 마스크를 쓰고, 대화를 다시 토큰으로 바꾸면 학습이 어긋나는 까닭을 설명합니다.
# - Chae 외(2025), [Web-Shepherd](https://arxiv.org/abs/2505.15277). 웹 에이전트의 행동을 체크리스트로 채점하는 과정 보상 모델입니다. 이 강의의 판정과 점수는 이것을 따랐습니다.
