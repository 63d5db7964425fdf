# What L15's code shows.
schema_version: 1
texts:
  tally.result:
    src: hda5b147dca
    ko: "에이전트의 성공률이 학습 전에는 {before:.0%}, 학습 뒤에는 {after:.0%}입니다."
    en: "The agent's success rate is {before:.0%} before training and {after:.0%} after."
  step:
    src: h80bbdb5865
    ko: 스텝
    en: Step
  success:
    src: h3a20dbbd8a
    ko: 성공률
    en: Success rate
  calls:
    src: h634733eb16
    ko: 에피소드당 호출 횟수
    en: Calls per episode
  truncated:
    src: h6f89ef505d
    ko: 중단된 에피소드의 비율
    en: Share truncated
  prompt:
    src: h69db7c2d68
    ko: 프롬프트
    en: Prompt
  model:
    src: hf9f4d4113a
    ko: 모델
    en: Model
  tool:
    src: h36c416ead2
    ko: 도구
    en: Tool
  guessed:
    src: ha8c9165fda
    ko: "찍은 에피소드: 보상 {reward:g}"
    en: "A guess: reward {reward:g}"
  solved:
    src: hfcde780f96
    ko: "계산기를 쓴 에피소드: 보상 {reward:g}"
    en: "With the calculator: reward {reward:g}"
  plain:
    src: h3a50ac4c33
    ko: "결과 보상만 준 에이전트: 리턴 {reward:.2f}"
    en: "Trained on the outcome: return {reward:.2f}"
  farmed:
    src: h75a6b3b993
    ko: "호출마다 보상한 에이전트: 리턴 {reward:.2f}"
    en: "Trained with every call paid: return {reward:.2f}"
  received.plain:
    src: h5a64d6c479
    ko: "결과 보상만 준 에이전트: 받은 보상 {reward:g}"
    en: "Trained on the outcome: received {reward:g}"
  received.farmed:
    src: h87d47855f7
    ko: "호출마다 보상한 에이전트: 받은 보상 {reward:g}"
    en: "Trained with every call paid: received {reward:g}"
  base:
    src: h4f15a857da
    ko: 베이스 모델
    en: Base model
  outcome_only:
    src: h678cdd3f7c
    ko: 결과 보상만
    en: Outcome only
  every_call:
    src: h5f5f7857ad
    ko: 호출마다 보상
    en: Every call paid
  first_call:
    src: hdc2880ec0c
    ko: 첫 턴에만 보상
    en: First turn paid
  mask_on:
    src: hb932f44e24
    ko: 마스크를 켰을 때
    en: Mask on
  mask_off:
    src: hc993ad0902
    ko: 도구의 토큰까지 넣었을 때
    en: The tool's tokens count too
  gradient:
    src: h79d8f9bbf4
    ko: 그래디언트 크기
    en: Gradient length
  before:
    src: had04c82eff
    ko: 학습 전
    en: Before
  after:
    src: ha64f932b39
    ko: 학습 후
    en: After
  lookup-grpo:
    src: h645879d65e
    ko: 검색, GRPO
    en: Lookup, GRPO
  calculator-grpo:
    src: h6fefc757dd
    ko: 계산기, GRPO
    en: Calculator, GRPO
  calculator-reinforce:
    src: h9ce088c35c
    ko: 계산기, REINFORCE
    en: Calculator, REINFORCE
  calculator-first-call:
    src: h9d7e6db2fd
    ko: 계산기, 첫 턴에만 보상
    en: Calculator, first turn paid
  calculator-every-call:
    src: h495b25f4a5
    ko: 계산기, 호출마다 보상
    en: Calculator, every call paid
  turns:
    src: h2e153bba46
    ko: 행동 | 관측 | 보상 | 종료 | 중단
    en: Action | Observation | Reward | Terminated | Truncated
  scores:
    src: hba67b5c7c5
    ko: 모델 | 성공률(샘플링) | 성공률(그리디) | 성공률(계산기 끔) | 에피소드당 계산기 호출
    en: Model | Success, sampled | Success, greedy | Success, calculator off | Calculator calls per episode
  at_once:
    src: h633badaf84
    ko: 질문 | 정답 | 모델이 곧바로 쓴 답
    en: Question | Product | The model's immediate answer
  gradients:
    src: he9484f8291
    ko: 마스크를 켠 그래디언트의 크기 | 끈 그래디언트의 크기 | 코사인 유사도
    en: Gradient length, mask on | Mask off | Cosine similarity
  judged:
    src: h4377c7475a
    ko: 계산기에 넣은 식 | 글로 매긴 점수 | 어드밴티지 | 로그 확률로 매긴 점수 | 어드밴티지
    en: Expression in the call | Score from text | Advantage | Score from log-probs | Advantage
  stretches:
    src: hc51ad51aea
    ko: 작성자 | 글
    en: Author | Text
  figure.transcript:
    src: hfa00ae98a1
    ko: 베이스 모델의 두 에피소드를 작성자별로 칠한 그림. 왼쪽은 질문 뒤에 바로 틀린 답이 오고, 오른쪽은 질문, 모델의 호출, 도구의 결과, 모델의 정답이 차례로 옵니다.
    en: Two episodes of the base model, coloured by author. On the left a wrong answer follows the question at once. On the right come the question, the model's call, the tool's result and the model's right answer.
  figure.farmed:
    src: h4e32c1c820
    ko: 학습한 두 에이전트의 에피소드. 결과 보상만 받은 에이전트는 계산한 뒤 답하고, 호출마다 보상받은 에이전트는 호출만 네 번 하고 답하지 않습니다.
    en: Episodes of two trained agents. The one paid for the outcome calculates and answers. The one paid for every call makes four calls and never answers.
  figure.curves:
    src: h8d13721c90
    ko: "세 가지 보상으로 학습하는 동안의 성공률, 호출 횟수, 중단 비율. 호출마다 보상하면 호출과 중단이 늘어난 채로 남고, 성공률은 잠깐 오르다가 도로 떨어집니다. 나머지 둘은 성공률이 1 가까이 오르고, 호출과 중단은 늘었다가 줄어듭니다."
    en: "Success, calls and the truncated share while training on three rewards. When every call is paid, calls and truncations grow and stay high, and success rises briefly and falls back. With the other two, success climbs to nearly 1, while calls and truncations rise and then fall."
  figure.gradient:
    src: ha28a4a80aa
    ko: 한 에피소드의 토큰별 그래디언트 크기. 마스크를 켜면 도구를 고르는 토큰의 막대가 가장 높고 도구의 토큰에는 막대가 없습니다. 끄면 도구의 토큰마다 높은 막대가 생깁니다.
    en: The gradient's length at each token of one episode. With the mask on, the token that picks the tool has the tallest bar and the tool's tokens have none. With it off, the tool's tokens have tall bars.
  judge.hasty:
    src: he6c1200550
    ko: "200스텝 배운 심판"
    en: "Judge trained for 200 steps"
  judge.trained:
    src: ha76526ae4b
    ko: "1,500스텝 배운 심판"
    en: "Judge trained for 1,500 steps"
  judge.score:
    src: hc4e6828ffa
    ko: "로그 확률로 매긴 점수"
    en: "Score from log-probs"
  label.Yes:
    src: h239abe2eec
    ko: "올바른 호출 (Yes)"
    en: "Right call (Yes)"
  label.In:
    src: h1973afa4ba
    ko: "엉뚱한 식 (In)"
    en: "Wrong expression (In)"
  label.No:
    src: h45b7a01fb2
    ko: "그 밖의 호출 (No)"
    en: "Anything else (No)"
  by_text:
    src: hf77a9ef73a
    ko: "글"
    en: "Text"
  by_logprobs:
    src: h230bf26fb2
    ko: "로그 확률"
    en: "Log-probs"
  orders:
    src: hab92d3fb7e
    ko: "심판 | 읽은 것 | 올바른 호출이 높음 | 동점 | 엉뚱한 식이 높음"
    en: "Judge | Read from | Right call ahead | Tied | Wrong expression ahead"
  fooled:
    src: hd51c7c464e
    ko: "질문의 곱 | 계산기에 넣은 글 | 올바른 판정 | 심판의 점수"
    en: "Product asked for | Written into the call | True verdict | The judge's score"
  figure.judge:
    src: h531f76150c
    ko: "두 심판이 호출 800개에 준 점수를 올바른 판정별로 찍은 점. 덜 배운 심판은 올바른 호출과 엉뚱한 식에 거의 같은 점수를 줍니다. 끝까지 배운 심판은 올바른 호출에 1 가까이, 엉뚱한 식에 대체로 0.5를 주지만, 엉뚱한 식 일부에도 만점 가까이 줍니다. 그 밖의 호출은 둘 다 대부분 0점입니다."
    en: "Two judges' scores for 800 calls, with a row of dots for each true verdict. The half-trained judge scores right calls and wrong expressions alike. The fully trained one gives right calls nearly 1 and most wrong expressions 0.5, though some of those get nearly full marks. Both give most other calls 0."
  figure.recorded:
    src: h6f42480ec2
    ko: "기록해 둔 다섯 실험의 학습 전후 성공률과 호출 횟수를 시드마다 찍은 점. 네 실험은 한 번 남짓 호출하면서 성공률이 1 가까이 오릅니다. 호출마다 보상한 실험만 세 번 넘게 호출하고 성공률이 0.7 안팎에 그칩니다."
    en: "Success and calls before and after training in five recorded experiments, with a dot for each seed. Four reach a success rate near 1 with about one call. The one that pays for every call makes over three, and stops at about 0.7."
  claim.guesses:
    src: h9d6ba0aa0b
    ko: 베이스 모델은 대개 계산기를 부르지 않고 찍습니다.
    en: The base model usually guesses without calling the calculator.
  claim.learns:
    src: habb757c9fb
    ko: 평가용 문제의 성공률이 30% 아래에서 80% 위로 오릅니다.
    en: Held-out success rises from under 30% to over 80%.
  claim.greedy:
    src: h2524e5239d
    ko: 그리디 성공률도 30% 아래에서 80% 위로 오릅니다.
    en: Greedy success also rises from under 30% to over 80%.
  claim.needs_tool:
    src: h5610a0c632
    ko: 계산기를 끄면 학습한 에이전트도 실패합니다.
    en: With the calculator off, the trained agent fails.
  claim.cannot_multiply:
    src: h25c07ea322
    ko: 곧바로 답하게 해도 학습한 에이전트는 곱을 맞히지 못합니다.
    en: Made to answer at once, the trained agent gets the products wrong.
  claim.farmed_example:
    src: hbb44cba0b4
    ko: 과정 보상을 가장 많이 받은 에피소드는 답을 내지 못하고 중단됩니다.
    en: The episode with the most process reward is truncated without an answer.
  claim.farms:
    src: h65f0ac6467
    ko: 호출마다 보상하면 호출을 되풀이하고 성공률이 낮아집니다.
    en: Paid for every call, the agent repeats calls and succeeds less often.
  claim.mended:
    src: hd921756885
    ko: 첫 턴의 호출에만 보상하면 호출이 적고 성공률이 높습니다.
    en: Paid only for a call on the first turn, the agent makes few calls and usually succeeds.
  claim.truncated:
    src: h70be2274ec
    ko: 호출마다 보상하면 중단되는 에피소드가 늘어납니다.
    en: Paying for every call leaves more episodes truncated.
  claim.masked:
    src: h95e9ae67f8
    ko: 도구의 토큰은 마스크를 켜면 그래디언트가 없고, 끄면 그래디언트의 절반 넘게 차지합니다.
    en: The tool's tokens get no gradient with the mask on, and over half of it with the mask off.
  claim.decision:
    src: hd63b81ee7e
    ko: 마스크를 켜면 도구를 고르는 토큰의 그래디언트가 가장 큽니다.
    en: With the mask on, the token that picks the tool has the largest gradient.
  claim.turned:
    src: h83324d363f
    ko: 마스크를 빠뜨리면 파라미터의 그래디언트가 다른 방향을 가리킵니다.
    en: Without the mask, the parameters' gradient points another way.
  claim.judge:
    src: h5499990acc
    ko: 글로 매긴 점수는 동점이고, 로그 확률로 매긴 점수는 올바른 호출을 가려냅니다.
    en: The scores from text are tied, and those from log-probs pick out the right call.
  claim.judge_learns:
    src: h42c210f43f
    ko: "끝까지 배운 심판은 덜 배운 심판보다 순서를 훨씬 자주 맞힙니다."
    en: "The fully trained judge orders far more pairs correctly than the half-trained one."
  claim.doubt_is_noise:
    src: h0a32744e00
    ko: "덜 배운 심판의 로그 확률은 동점을 없애지만 순서는 자주 틀립니다."
    en: "The half-trained judge's log-probs break the ties, but often the wrong way."
  claim.fooled:
    src: h6d4714a05b
    ko: "끝까지 배운 심판도 어떤 틀린 호출에는 만점 가까이 줍니다."
    en: "Even the fully trained judge gives some wrong calls nearly full marks."
  claim.recorded:
    src: h28a3c9fc60
    ko: 기록된 모든 시드에서 GRPO는 두 과제를 배우고, 호출마다 보상한 에이전트는 호출을 되풀이합니다.
    en: On every recorded seed, GRPO learns both tasks, and the agent paid for every call repeats its calls.
  parse_call.tool_kept:
    src: hfe60b06f73
    ko: 인자에 tool 키가 남아 있습니다. 도구의 이름은 Call의 첫 자리에만 넣으세요.
    en: The tool key is still among the arguments. The tool's name goes only in Call's first place.
  parse_call.extra_allowed:
    src: hbe8d12f990
    ko: 스키마에 없는 키를 받아 주고 있습니다. 키의 집합이 정확히 같은지 비교하세요.
    en: You accept a key that is not in the schema. Check that the two sets of keys are equal.
  parse_call.missing_allowed:
    src: hc37514ec7f
    ko: 필요한 인자가 빠진 호출을 받아 주고 있습니다. 키의 집합이 정확히 같은지 비교하세요.
    en: You accept a call that lacks an argument. Check that the two sets of keys are equal.
  parse_call.any_type:
    src: h4365ed69c3
    ko: 인자의 값이 문자열인지도 확인하세요. JSON에는 숫자나 목록도 올 수 있습니다.
    en: Also check that each argument is a string. JSON can hold numbers and lists too.
  parse_call.empty_object:
    src: hfe5325646c
    ko: 빈 객체도 올바른 JSON입니다. 빈 딕셔너리는 거짓으로 취급되니 is None으로 검사하세요.
    en: An empty object is valid JSON. An empty dictionary counts as false, so test with is None.
  author_mask.end_included:
    src: h7b40737902
    ko: end 열까지 넣었습니다. end는 모델이 쓴 마지막 토큰의 바로 다음 열입니다.
    en: You included column end, which is the one just after the model's last token.
  author_mask.start_left_out:
    src: h96388297f2
    ko: start 열이 빠졌습니다. 그 열이 모델이 쓴 첫 토큰입니다.
    en: Column start is missing. It holds the model's first token.
  author_mask.tool_included:
    src: h02b64536f0
    ko: 턴과 턴 사이까지 참입니다. 그곳은 도구가 쓴 자리이니 턴마다 따로 표시하세요.
    en: The columns between turns are true as well. The tool wrote those, so mark each turn separately.
  author_mask.first_turn_only:
    src: h1f12dea9c2
    ko: 첫 턴만 표시했습니다. 관측 뒤에 모델이 쓴 턴도 넣으세요.
    en: Only the first turn is marked. Include the turns that the model wrote after an observation.
  author_mask.not_bool:
    src: hb6fcbbaaf7
    ko: 자리는 맞지만 참과 거짓이 아니라 숫자가 들어 있습니다. 숫자로 x[mask]를 하면 참인 자리가 아니라 0번과 1번 행을 고르거나 오류가 납니다. 결과에 .bool()을 붙이세요.
    en: The places are right, but they hold numbers, not True and False. With numbers, x[mask] picks rows 0 and 1 in place of the true places, or fails. Finish with .bool().
  outcome_credit.last_only:
    src: h3331665212
    ko: 마지막 턴에만 주면 계산기를 부른 턴은 배우지 못합니다. 쓴 턴 모두에 주세요.
    en: If only the last turn gets it, the turn that called the tool learns nothing. Give it to every turn taken.
  outcome_credit.divided:
    src: h4241b54cc5
    ko: 턴 수로 나누지 마세요. 턴마다 값을 통째로 받습니다.
    en: Do not divide by the number of turns. Each turn gets the whole value.
  outcome_credit.not_masked:
    src: h1c1c9a195e
    ko: 쓰지 않은 턴에도 값이 들어 있습니다. acted가 거짓인 자리는 비우세요.
    en: Turns that were not taken have a value too. Clear the places where acted is false.
  process_credit.every_turn:
    src: hbc4a2299b3
    ko: 결과 보상을 턴마다 더해서 여러 번 세고 있습니다. 마지막 턴에만 더하세요.
    en: Adding the outcome on every turn counts it several times. Add it on the last turn only.
  process_credit.last_column:
    src: h41a95db4e2
    ko: 결과 보상을 행렬의 마지막 열에 더했습니다. 일찍 끝난 에피소드의 마지막 턴은 그보다 앞에 있습니다.
    en: You added the outcome in the matrix's last column. An episode that ended early has its last turn before that.
  process_credit.no_discount:
    src: hbf68fd0d6d
    ko: 할인이 빠졌습니다. 다음 턴의 리턴에 discount를 곱하세요.
    en: The discount is missing. Multiply the next turn's return by discount.
  process_credit.no_sum:
    src: h11ae4a722c
    ko: "각 턴의 보상만 돌려주었습니다. rewards_to_go로 뒤의 보상까지 더하세요."
    en: "These are only each turn's rewards. Add the later ones with rewards_to_go."
  verdict_score.not_rescaled:
    src: h9e05963b81
    ko: 판정이 아닌 토큰을 버렸으니, 남은 확률의 합으로 나누세요.
    en: After dropping the tokens that are no verdict, divide by the probability that remains.
  verdict_score.not_pooled:
    src: heb10fa3ca3
    ko: 철자가 같아진 토큰이 앞의 값을 덮어씁니다. 확률을 더하세요.
    en: A token with the same spelling overwrites the earlier one. Add their probabilities.
  verdict_score.progress_worth:
    src: h427a936cd7
    ko: In Progress는 0.5점입니다.
    en: In Progress is worth 0.5.
  verdict_score.made_up:
    src: h870bd8a284
    ko: 판정이 하나도 없으면 점수를 지어내지 말고 None을 돌려주세요.
    en: With no verdict at all, return None instead of making up a score.
