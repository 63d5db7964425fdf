# What L17's code shows.
schema_version: 1
texts:
  tally.result:
    src: hc5239e7864
    ko: "깊이 16인 평가용 문제의 정답률이 학습 전에는 {before:.0%}, 뒤에는 {after:.0%}입니다."
    en: "Accuracy on held-out problems of depth 16 is {before:.0%} before training and {after:.0%} after."
  first:
    src: h6c5a5d0745
    ko: 응답 | 정답 | 맞았는지
    en: Response | Right answer | Right?
  depth:
    src: h5486e644e2
    ko: 문제의 깊이
    en: Depth of the problem
  at_depth:
    src: h41f8bb1b28
    ko: "깊이 {depth}"
    en: "Depth {depth}"
  step:
    src: h43c6f0629c
    ko: 학습 스텝
    en: Training step
  stretched_step:
    src: h0ac061d8c0
    ko: 학습 스텝 (제곱근 눈금)
    en: Training step (square-root scale)
  accuracy:
    src: h99cececc9c
    ko: 평가용 문제 정답률
    en: Held-out accuracy
  deep_accuracy:
    src: h7b758381b4
    ko: 깊이 16의 정답률
    en: Accuracy at depth 16
  batch_accuracy:
    src: hc69c3dd2d3
    ko: 배치의 정답률
    en: Accuracy on the batch
  length:
    src: h6475c9620c
    ko: 응답 길이 (토큰)
    en: Response length (tokens)
  reward:
    src: h72130abb58
    ko: 평균 보상
    en: Mean reward
  probability:
    src: hbf7f08b3cb
    ko: 확률
    en: Probability
  sampled:
    src: h68f7470983
    ko: 한 번 뽑기
    en: One sample
  voted:
    src: h6e86163749
    ko: 64번 뽑아 다수결
    en: Majority of 64
  forced:
    src: h0997fd407c
    ko: 생각 강제하기
    en: Forced to think
  greedy:
    src: h88f526f1f2
    ko: 그리디
    en: Greedy
  text_depths:
    src: h833fed7c41
    ko: 사전 학습 범위
    en: Pre-training
  text_ends:
    src: he281b6fa2b
    ko: 사전 학습은 깊이 4까지
    en: Pre-training ends at depth 4
  frontier:
    src: hf1a97c3ced
    ko: ━ 커리큘럼이 연 깊이
    en: ━ Curriculum's level
  groups:
    src: h0e1f91151d
    ko: 그룹의 비율
    en: Share of groups
  group.worked:
    src: h0ef80abb76
    ko: 올바른 풀이가 있음
    en: Has right working
  group.lucky:
    src: h042685d629
    ko: 답만 맞은 응답뿐
    en: Only a right answer
  group.tied:
    src: h3db770e9ba
    ko: 동점
    en: Tied
  problem:
    src: hbc0fca46ae
    ko: 문제
    en: Problem
  before:
    src: had04c82eff
    ko: 학습 전
    en: Before
  after:
    src: ha64f932b39
    ko: 학습 후
    en: After
  base:
    src: h4f15a857da
    ko: 베이스 모델
    en: Base model
  trained:
    src: h92ca4bca14
    ko: 학습한 모델
    en: Trained model
  tries:
    src: haf22007be1
    ko: 시도 횟수 k
    en: Tries, k
  countdown:
    src: haaff0db86a
    ko: 카운트다운 (L12)
    en: Countdown (L12)
  deep_chain:
    src: h0c3b75c98b
    ko: chain, 깊이 16
    en: chain, depth 16
  base_answer:
    src: h9ac7c58952
    ko: 베이스 모델, 답이 맞음
    en: Base, right answer
  base_working:
    src: hd4422a962b
    ko: 베이스 모델, 풀이도 맞음
    en: Base, right working
  trained_answer:
    src: h229486c373
    ko: 학습한 모델, 답이 맞음
    en: Trained, right answer
  trained_working:
    src: hca62247baf
    ko: 학습한 모델, 풀이도 맞음
    en: Trained, right working
  guessing:
    src: h9359914af1
    ko: 찍기
    en: Blind guessing
  free:
    src: h3bc0df5fa9
    ko: 페널티 없음
    en: No penalty
  all_pay:
    src: hf5f0e053e3
    ko: 모든 응답에 페널티
    en: Every response pays
  right_pay:
    src: h8fc12d994a
    ko: 정답에만 페널티
    en: Only right ones pay
  letter:
    src: h15bb6b80dd
    ko: 다음 이름표, g
    en: The next letter, g
  value:
    src: h0bfce1e4fd
    ko: 다음 값, a
    en: The next value, a
  whole:
    src: h7aa79f915a
    ko: 풀이 전체, P
    en: The whole working, P
  figure.test_time:
    src: h22660c6658
    ko: "깊이에 따른 베이스 모델의 정답률. 한 번 뽑기는 깊이 2부터 떨어집니다. 다수결, 그리디, 생각 강제하기는 깊이 5까지 높다가 가파르게 떨어지고, 그중 생각 강제하기가 조금 더 버팁니다. 깊이 10부터는 모두 0 근처입니다."
    en: "The base model's accuracy against depth. One sample falls from depth 2. The majority vote, greedy decoding and forced thinking stay high up to depth 5 and then drop steeply, forced thinking a little later. From depth 10 all are near 0."
  figure.signal:
    src: h28913e1291
    ko: "깊이마다 그룹을 세 종류로 나눈 막대. 깊이 1은 거의 다 동점입니다. 올바른 풀이가 든 그룹은 깊이 2에서 6 사이에 몰려 있고, 깊이 10부터는 동점 그룹과 찍어서 맞힌 그룹 몇 개만 남습니다."
    en: "Bars of three kinds of group at each depth. At depth 1 nearly all are tied. Groups with right working gather at depths 2 to 6. From depth 10 there are only tied groups and a few lucky guesses."
  figure.map:
    src: haefef19b47
    ko: "깊이와 학습 스텝에 따른 정답률의 지도. 잘 푸는 범위가 깊이 4 아래에서 시작해, 계단처럼 오르는 커리큘럼의 선을 따라 위로 넓어집니다. 옆에서는 응답 길이가 초반에 깊이마다 필요한 만큼 늘어납니다. 아래에는 깊이 16의 한 문제에 학습 전후의 모델이 쓴 응답을 단계별로 맞춰 놓았습니다."
    en: "A map of accuracy by depth and training step. What the model solves starts below depth 4 and spreads upwards, behind the staircase of the curriculum's level. Beside it, responses soon grow to the length that each depth needs. Below, responses from before and after training are lined up with the steps of one problem of depth 16."
  figure.pass_at_k:
    src: hbab53c0d75
    ko: "두 과제의 pass@k. 왼쪽의 카운트다운에서는 k가 커지면 베이스 모델이 학습한 모델을 따라잡습니다. 오른쪽의 깊이 16에서는 학습한 모델이 답도 풀이도 처음부터 높습니다. 베이스 모델의 답은 찍기와 나란히 오르고, 올바른 풀이는 0 근처에 머뭅니다."
    en: "pass@k on two tasks. On Countdown, on the left, the base catches up with the trained model as k grows. At depth 16, on the right, the trained model's answers and working are both high from the first try. The base's answers rise along with blind guessing, and its right working stays near 0."
  figure.price:
    src: h5a870dfde4
    ko: "세 가지 보상으로 학습할 때의 보상, 길이, 정답률. 보상은 셋 다 오릅니다. 하지만 모든 응답에 페널티를 물리면 길이가 줄고 정답률이 바닥에 머뭅니다. 페널티가 없을 때와 정답에만 물릴 때는 길이와 정답률이 나란히 오릅니다."
    en: "Reward, length and accuracy under three rewards. The reward rises under all three. But when every response pays a penalty, length shrinks and accuracy stays on the floor. With no penalty, or with one for right responses only, length and accuracy rise alike."
  figure.inside:
    src: h8c891494f1
    ko: 깊이에 따라 올바른 이름표, 올바른 값, 풀이 전체를 쓸 확률. 베이스 모델은 깊을수록 낮아지고, 학습한 모델은 셋 다 높게 유지됩니다.
    en: The chances of the right letter, the right value and the whole working, against depth. The base's fall with depth, and the trained model's all stay high.
  claim.vote_lifts:
    src: hd5f0245e96
    ko: 깊이 4에서는 다수결이 정답률을 크게 올립니다.
    en: At depth 4, voting raises accuracy a long way.
  claim.vote_fails:
    src: h8ef2829f7c
    ko: 깊이 16에서는 다수결도 찍기 수준입니다.
    en: At depth 16, voting is about as good as a guess.
  claim.forcing:
    src: hd1b6fa388c
    ko: 생각을 강제하면 깊이 4는 대부분 맞히지만 깊이 16은 대부분 틀립니다.
    en: Forced to think, the base is mostly right at depth 4 and mostly wrong at depth 16.
  claim.signal:
    src: heaec5da372
    ko: 올바른 풀이가 든 그룹은 깊이 4에는 흔하고 깊이 16에는 거의 없습니다.
    en: Groups with right working are common at depth 4, and all but absent at depth 16.
  claim.learns:
    src: hceba15f341
    ko: 깊이 16의 정답률이 5% 아래에서 60% 위로 오릅니다.
    en: Accuracy at depth 16 rises from under 5% to over 60%.
  claim.longer:
    src: h3050186f13
    ko: 깊이 16의 응답이 네 배 넘게 길어집니다.
    en: Responses at depth 16 grow more than four times as long.
  claim.fitted_length:
    src: h1e991a9472
    ko: 학습한 모델은 깊이마다 필요한 만큼만 씁니다.
    en: At each depth, the trained model writes just as much as it needs.
  claim.length_first:
    src: ha13a537380
    ko: 응답 길이가 정답률보다 먼저 오릅니다.
    en: Length rises before accuracy does.
  claim.gap_closes:
    src: had3bd1065c
    ko: 카운트다운에서는 256번 풀면 베이스 모델이 학습한 모델을 따라잡습니다.
    en: On Countdown, the base catches up with the trained model in 256 tries.
  claim.luck:
    src: h51efff4f96
    ko: 깊이 16에서 베이스 모델의 pass@k는 찍기와 비슷합니다.
    en: At depth 16, the base's pass@k is close to that of guessing.
  claim.gap_stays:
    src: h20e64f78b4
    ko: 256번 풀 때 올바른 풀이가 나오는 문제가 베이스 모델에는 거의 없고, 학습한 모델에는 대부분입니다.
    en: In 256 tries, the base works through hardly any problems, and the trained model through most.
  claim.gives_up:
    src: he902bccac1
    ko: 모든 응답에 페널티를 물리면 모델이 풀이 없이 찍습니다.
    en: When every response pays, the model guesses with no working.
  claim.reward_rises:
    src: h6942b20f86
    ko: 모델이 포기하는 동안에도 보상은 오릅니다.
    en: The reward rises while the model gives up.
  claim.repaired:
    src: hc8c6418982
    ko: 페널티가 없거나 정답에만 물리면 모델이 배웁니다.
    en: With no penalty, or one on right responses alone, the model learns.
  claim.both:
    src: h22095781af
    ko: 이름표의 확률과 값의 확률이 모두 오르고, 베이스 모델의 올바른 풀이는 아주 드뭅니다.
    en: The chances of the letter and of the value both rise, and the base's right working is very rare.
  works_through.numbers_not_text:
    src: h6bf4d86fca
    ko: 올바른 풀이도 통과하지 못합니다. 응답의 토큰은 문자열이고 working의 값은 정수이니 str로 맞추고, 끝의 <answer>와 답도 넣어 비교하세요.
    en: Even right working fails. A response's tokens are strings and working gives integers, so use str, and include <answer> and the answer at the end.
  works_through.answer_only:
    src: he0de2b8527
    ko: 마지막 답만 보고 있어서 찍은 응답도 통과합니다. 중간 단계도 비교하세요.
    en: You look only at the final answer, so a lucky guess passes. Compare the steps too.
  works_through.terse:
    src: h521aa88891
    ko: 도중에 답으로 건너뛴 응답이 통과합니다. zip은 짧은 쪽에서 멈추니 단계의 수도 확인하세요.
    en: A response that jumps to the answer passes. zip stops at the shorter list, so check the number of steps too.
  works_through.no_answer:
    src: hf3503474e8
    ko: 단계만 보고 있습니다. 그 뒤에 <answer>와 마지막 값이 오는지도 확인하세요.
    en: You check only the steps. Check that <answer> and the last value follow them.
  works_through.no_letters:
    src: h612f1d0cc1
    ko: 값만 비교하고 있습니다. 단계의 이름표도 맞아야 합니다.
    en: You compare only the values. Each step's letter must be right too.
  works_through.any_order:
    src: h752c7119ea
    ko: 단계의 순서가 바뀐 응답이 통과합니다. 목록을 순서 그대로 비교하세요.
    en: Steps in the wrong order pass. Compare the lists in order.
  works_through.goes_on:
    src: h084abf8c53
    ko: 답 뒤에 더 쓴 응답이 통과합니다. 앞부분만이 아니라 응답 전체를 비교하세요.
    en: A response that goes on after its answer passes. Compare all of it, and not just its start.
  majority_vote.over_half:
    src: h445e82b71b
    ko: 과반일 필요는 없습니다. 표가 가장 많은 답이면 됩니다.
    en: The winner need not have over half of the votes, only the most.
  majority_vote.none_votes:
    src: h2742d67726
    ko: None이 당선되었습니다. 세기 전에 None을 걸러 내세요.
    en: None has won the vote. Leave out each None before you count.
  majority_vote.ties:
    src: ha97cc3bc9b
    ko: 표가 같을 때는 목록에 먼저 나온 답을 고릅니다. 정렬하거나 set에 넣으면 그 순서가 사라집니다.
    en: A tie goes to the answer that came first in the list. Sorting, or a set, loses that order.
  majority_vote.no_votes:
    src: h471a5f2965
    ko: 표가 하나도 없을 때 오류가 납니다. 그때는 None을 돌려주세요.
    en: It fails when there are no votes. Return None then.
  next_level.steps_back:
    src: hb8d0da4095
    ko: 정답률이 낮을 때는 level을 내리지 말고 그대로 두세요.
    en: When accuracy is low, keep the level. Do not lower it.
  next_level.reversed:
    src: h1e1af04f70
    ko: 비교가 반대입니다. 정답률이 높을 때 다음 깊이를 엽니다.
    en: The comparison is the wrong way round. The next depth opens when accuracy is high.
  next_level.at_threshold:
    src: hb7568b54a3
    ko: 정답률이 threshold와 같을 때는 올리지 않습니다.
    en: An accuracy that equals threshold does not raise the level.
  next_level.no_limit:
    src: h5b5cc95cca
    ko: level이 hardest를 넘었습니다. 그보다 깊은 문제는 내지 않습니다.
    en: The level has gone past hardest. No deeper problems are to be set.
  priced_rewards.sign:
    src: h162729b987
    ko: 길게 쓸수록 보상이 커집니다. 토큰의 값은 빼야 합니다.
    en: Longer responses earn more. Subtract what the tokens cost.
  priced_rewards.padding:
    src: h1422e44994
    ko: 프롬프트와 패딩에도 값을 물려서 모든 응답이 똑같이 깎입니다. mask에서 참인 자리만 세세요.
    en: You charge for the prompt and the padding, so every response pays the same. Count only where mask is true.
  priced_rewards.whole_batch:
    src: hb38ff16375
    ko: 배치 전체의 토큰을 세고 있습니다. dim=1로 응답마다 세세요.
    en: You count the whole batch's tokens. Count each response's, with dim=1.
  priced_rewards.share:
    src: hc24b73323c
    ko: mask를 평균하면 토큰의 수가 아니라 비율이 나옵니다. 더하세요.
    en: The mean of mask is a share, and not a number of tokens. Sum it.
  priced_rewards.never_negative:
    src: h6fdb57bfe7
    ko: 이 함수에서는 틀린 응답도 값을 치러서 보상이 음수가 됩니다. 곱하거나 0에서 자르지 말고 빼기만 하세요.
    en: In this function a wrong response pays too, and its reward goes negative. Just subtract, without multiplying or stopping at 0.
  seeds:
    src: h8d5242e687
    ko: "{name} (시드 {seeds}개)"
    en: "{name} ({seeds} seeds)"
  control.grpo:
    src: hdbbb7e6a1a
    ko: 커리큘럼
    en: Curriculum
  control.easy:
    src: h50aa7e8b76
    ko: 쉬운 문제만
    en: Easy problems only
  control.hard:
    src: hd43d80f522
    ko: 어려운 문제만
    en: Hard problems only
  control.shuffled:
    src: hfdfd9dd925
    ko: 보상 섞기
    en: Shuffled rewards
  figure.controls:
    src: hea347212e5
    ko: 기록된 학습 네 가지에서 깊이 16의 정답률과 응답 길이. 커리큘럼만 높은 정답률에 이릅니다. 쉬운 문제만 내거나 보상을 섞어도 응답은 길어집니다.
    en: Accuracy and response length at depth 16 in four recorded trainings. Only the curriculum reaches a high accuracy. Responses also grow with easy problems alone, and with shuffled rewards.
  claim.controls:
    src: h155cb91daf
    ko: 커리큘럼의 가장 나쁜 시드도 모든 대조 실험을 크게 앞섭니다.
    en: The curriculum's worst seed is far ahead of every control.
