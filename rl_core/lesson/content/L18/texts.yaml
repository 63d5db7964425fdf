# What L18's code shows.
schema_version: 1
texts:
  tally.result:
    src: h6e2f08b81a
    ko: "깊이 10의 정답률이 {before:.0%}에서, 자기 정답을 따라 쓴 뒤에는 {expert:.0%}, 온폴리시 증류 뒤에는 {on_policy:.0%}가 되었습니다."
    en: "Accuracy at depth 10 went from {before:.0%} to {expert:.0%} by copying its own right answers, and to {on_policy:.0%} by on-policy distillation."
  accuracy:
    src: hde556fcefb
    ko: "깊이 10의 정답률"
    en: "Accuracy at depth 10"
  spent:
    src: h7cf92a1495
    ko: "쓴 예산(천 토큰)"
    en: "Budget spent (thousands of tokens)"
  length:
    src: h148485dbd9
    ko: "학습 응답의 토큰 수"
    en: "Tokens per training response"
  depth:
    src: he99b6a0d70
    ko: "깊이"
    en: "Depth"
  grpo:
    src: h892f45a707
    ko: "GRPO"
    en: "GRPO"
  expert:
    src: h27ce961d17
    ko: "전문가 반복"
    en: "Expert iteration"
  on_policy:
    src: h9116f5bdba
    ko: "온폴리시 증류"
    en: "On-policy distillation"
  off_policy:
    src: hdac7f3a1db
    ko: "오프폴리시 증류"
    en: "Off-policy distillation"
  process:
    src: h7a538d2c7b
    ko: "과정 보상"
    en: "Process reward"
  short.grpo:
    src: h892f45a707
    ko: "GRPO"
    en: "GRPO"
  short.expert:
    src: h1904cb5e3a
    ko: "전문가\n반복"
    en: "Expert\niteration"
  short.on_policy:
    src: h90e5db4b43
    ko: "온폴리시\n증류"
    en: "On-\npolicy"
  short.off_policy:
    src: h3622a1a517
    ko: "오프폴리시\n증류"
    en: "Off-\npolicy"
  short.process:
    src: h8a80aec54f
    ko: "과정\n보상"
    en: "Process\nreward"
  teacher:
    src: hdf8671acdd
    ko: "교사"
    en: "Teacher"
  base:
    src: h4f15a857da
    ko: "베이스 모델"
    en: "Base model"
  student:
    src: hae8244ecc0
    ko: "전문가 반복으로 학습한 학생"
    en: "The student from expert iteration"
  mixed:
    src: hb4334b5925
    ko: "깊이 1부터 10까지"
    en: "Depths 1 to 10"
  hard:
    src: ha151ba7ca8
    ko: "깊이 10인 문제만"
    en: "Depth 10 alone"
  worked_share:
    src: h7f9e0ef51d
    ko: "정답 중 풀이도 맞은 비율"
    en: "Share with right working"
  lucky:
    src: h71c0c08512
    ko: "답이 맞은 응답 | 정답 풀이에 필요한 단계 수"
    en: "Response whose answer is right | Steps that the working needs"
  wrote:
    src: hf9f4d4113a
    ko: "모델"
    en: "Wrote"
  due:
    src: ha94d3f6a02
    ko: "정답"
    en: "True"
  kl:
    src: hd1c14c0cc5
    ko: "교사와의 역방향 KL"
    en: "Reverse KL to the teacher"
  by_teacher:
    src: h6caac3b2bb
    ko: "교사가 이어 쓸 때"
    en: "Finished by the teacher"
  by_student:
    src: h55ea6d51fe
    ko: "학생이 이어 쓸 때"
    en: "Finished by the student"
  by_base:
    src: h15f49a5378
    ko: "베이스 모델이 이어 쓸 때"
    en: "Finished by the base model"
  steps_written:
    src: h3d229277c1
    ko: "남겨 둔 단계 수 k"
    en: "Steps kept, k"
  value:
    src: h42418d69d8
    ko: "가치"
    en: "Value"
  rollouts:
    src: h97d6ded318
    ko: "한 곳에서 뽑는 롤아웃 수 M"
    en: "Rollouts from each place, M"
  found:
    src: h4bb38c3765
    ko: "처음 틀린 단계를 찾은 비율"
    en: "First wrong step found"
  each_seed:
    src: hc5b39170a3
    ko: "시드별 최종 정답률"
    en: "Each seed at the end"
  costs:
    src: h6f8efa93b9
    ko: "방법 | 학습률 | 업데이트 횟수 | 최종 정답률(최저 – 최고)"
    en: "Method | Learning rate | Updates | Final accuracy (lowest – highest)"
  figure.expert:
    src: hc7d5a2a8ff
    ko: "쓴 예산에 따른 전문가 반복의 두 그래프. 응답 길이가 먼저 늘고, 깊이 10의 정답률이 뒤따라 오릅니다."
    en: "Two plots of expert iteration against the budget spent. Responses lengthen first, and accuracy at depth 10 follows."
  figure.trap:
    src: h57bdd64904
    ko: "왼쪽에서는 깊이를 섞은 학습만 정답률이 오르고, 깊이 10인 문제만 낸 학습은 바닥에 머뭅니다. 오른쪽에서는 베이스 모델의 정답 가운데 풀이도 맞은 비율이 깊을수록 줄어듭니다."
    en: "On the left, accuracy rises only with mixed depths, and stays on the floor with depth 10 alone. On the right, the share of the base model's right answers that have the right working falls with depth."
  figure.marks:
    src: hfc2e972e2b
    ko: "오답 두 개의 토큰마다 교사와의 KL을 그린 막대. 베이스 모델은 이름표 자리마다 막대가 서고, 학생은 처음 틀린 단계에서만 막대가 높습니다."
    en: "Bars of the KL to the teacher at each token of two wrong responses. The base model has one wherever a letter is due. The student's are tall only at its first wrong step."
  figure.distil:
    src: hc21aa895e6
    ko: "깊이 10인 문제만 낸 학습의 정답률과 응답 길이. 두 증류는 교사 쪽으로 오르고, 전문가 반복은 바닥에 머뭅니다."
    en: "Accuracy and response length with depth 10 alone. Both distillations climb towards the teacher, while expert iteration stays on the floor."
  figure.slips:
    src: h6c59071460
    ko: "왼쪽은 오답 하나의 단계별 가치로, 처음 틀린 단계에서 떨어집니다. 오른쪽은 그 단계를 찾은 비율로, 교사가 이어 쓸 때 가장 높고 베이스 모델일 때 가장 낮습니다."
    en: "On the left, the values along one wrong response fall at its first wrong step. On the right, that step is found most often when the teacher finishes, and least when the base model does."
  figure.process:
    src: h60401b5a51
    ko: "같은 예산에서 전문가 반복과 과정 보상의 정답률과 응답 길이. 과정 보상은 훨씬 느리게 오릅니다."
    en: "Accuracy and response length of expert iteration and the process reward at the same budget. The process reward rises far more slowly."
  figure.comparison:
    src: hdc9ddc1dee
    ko: "다섯 방법의 정답률을 쓴 예산에 따라 그린 곡선과 시드별 최종 정답률. 두 증류가 앞서고, GRPO와 전문가 반복이 뒤따르며, 과정 보상은 크게 뒤처집니다."
    en: "Five methods' accuracy against the budget spent, and each seed's final accuracy. The distillations lead, GRPO and expert iteration follow, and the process reward is far behind."
  claim.expert:
    src: h8fbf3f2145
    ko: "전문가 반복으로 정답률이 5% 아래에서 40% 위로 오릅니다."
    en: "Expert iteration takes accuracy from under 5% to over 40%."
  claim.trap:
    src: h1c426e42c9
    ko: "깊이 10인 문제만 내면 전문가 반복은 배우지 못하고, 베이스 모델의 정답은 대개 찍은 것입니다."
    en: "With depth 10 alone, expert iteration does not learn, and the base model's right answers are mostly guesses."
  claim.marks:
    src: h7a58edfcb6
    ko: "KL이 가장 큰 토큰은 우연보다 훨씬 자주 처음 틀린 단계에 있습니다."
    en: "The largest KL is in the first wrong step far more often than by chance."
  claim.distil:
    src: h2b5d1bf4c0
    ko: "깊이 10인 문제만 내도 두 증류 모두 정답률이 40%를 넘습니다."
    en: "With depth 10 alone, both distillations pass 40% accuracy."
  claim.slips:
    src: hda4df48aba
    ko: "처음 틀린 단계를 교사의 롤아웃으로는 대개 찾고, 베이스 모델의 롤아웃으로는 대개 놓칩니다."
    en: "The teacher's rollouts mostly find the first wrong step, and the base model's mostly miss it."
  claim.process:
    src: h6cadc40809
    ko: "같은 예산에서 과정 보상은 전문가 반복에 크게 뒤집니다."
    en: "At the same budget, the process reward is well behind expert iteration."
  claim.ranking:
    src: h9ae5b2cb45
    ko: "기록에서는 두 증류가 앞서고, GRPO와 전문가 반복이 그다음이고, 과정 보상이 크게 뒤집니다."
    en: "In the recorded runs the distillations lead, GRPO and expert iteration follow, and the process reward is far behind."
  accept_right.no_limit:
    src: hdef0ebd6af
    ko: "정답을 모두 남겼습니다. 그룹마다 keep개까지만 남기세요."
    en: "Every right response is kept. Keep at most keep of them in each group."
  accept_right.wrong_ones:
    src: h094a24077a
    ko: "오답도 남았습니다. 그 자리까지의 정답 수가 keep 이하인지와 함께, 그 응답이 정답인지도 따지세요."
    en: "Wrong responses are kept too. Besides the count so far being at most keep, the response itself must be right."
  accept_right.one_short:
    src: h1efeaec1ee
    ko: "하나 덜 남겼습니다. cumsum은 자기 자신도 세므로 keep과 같을 때까지 남겨야 합니다."
    en: "One too few is kept. cumsum counts the response itself, so a count equal to keep still passes."
  accept_right.by_place:
    src: h52570b4b05
    ko: "앞쪽 keep개의 응답만 보았습니다. 오답은 세지 말고, 정답 가운데 앞에서부터 keep개를 고르세요."
    en: "Only the first keep responses are looked at. Skip the wrong ones, and take the first keep that are right."
  accept_right.across_groups:
    src: h701ccb5df4
    ko: "다른 문제의 정답까지 함께 셌습니다. 한 행이 한 그룹이니 dim=1을 따라 세세요."
    en: "Right answers to other problems are counted too. A row is a group, so count along dim=1."
  reverse_kl.forward:
    src: h1e3afd8720
    ko: "교사의 확률로 평균한 순방향 KL입니다. 학생의 확률을 곱하고, 학생의 로그 확률에서 교사의 로그 확률을 빼세요."
    en: "This is the forward KL, averaged with the teacher's probabilities. Weight by the student's, and subtract the teacher's log-probability from the student's."
  reverse_kl.sign:
    src: h50d0963144
    ko: "부호가 반대입니다. KL은 음수가 될 수 없습니다. 학생의 로그 확률에서 교사의 로그 확률을 빼세요."
    en: "The sign is flipped, and a KL is never negative. Subtract the teacher's log-probability from the student's."
  reverse_kl.unweighted:
    src: h8751b50583
    ko: "로그 확률의 차이를 그냥 더했습니다. 토큰마다 학생의 확률을 곱한 뒤에 더하세요."
    en: "The differences of log-probabilities are simply added. Multiply each by the student's probability first."
  reverse_kl.weights_detached:
    src: h6a727ace17
    ko: "값은 맞지만, 곱하는 학생의 확률을 상수로 두었습니다. 그러면 그래디언트가 정확히 0이 됩니다. detach는 교사에게만 쓰세요."
    en: "The value is right, but the student's probabilities that weight it are constants. That makes the gradient exactly 0. Detach only the teacher."
  reverse_kl.raw_logits:
    src: h4c70cf6949
    ko: "로짓을 로그 확률처럼 뺐습니다. 두 모델 모두 log_softmax를 먼저 거치세요."
    en: "Logits are subtracted as if they were log-probabilities. Put both models' through log_softmax first."
  reverse_kl.no_mask:
    src: h1cf6f25818
    ko: "프롬프트와 패딩 자리에도 값이 남았습니다. mask가 거짓인 자리는 0으로 두세요."
    en: "The prompt and the padding have values too. Put 0 where mask is false."
  reverse_kl.teacher_learns:
    src: h0501c044e0
    ko: "그래디언트가 교사에게도 흐릅니다. 교사가 학생을 닮아 가지 않도록 교사의 로짓을 detach하세요."
    en: "The gradient reaches the teacher too. Detach its logits, so that the teacher is not moved towards the student."
  step_values.summed:
    src: h1ad9f0e201
    ko: "롤아웃의 보상을 더하기만 했습니다. 가치는 평균입니다."
    en: "The rollouts' rewards are only added up. A value is their mean."
  step_values.any:
    src: h7975969af7
    ko: "가장 좋은 롤아웃만 보았습니다. 그것은 맞힐 수 있는지를 잴 뿐이니, 얼마나 자주 맞히는지를 평균으로 구하세요."
    en: "Only the best rollout counts. That says whether the answer can be reached; take the mean, which says how often."
  step_values.padding:
    src: ha415e3a8a8
    ko: "이미 끝난 응답의 자리에는 그 응답의 보상을 넣으세요. 다른 값을 넣으면 마지막 단계의 어드밴티지가 틀어집니다."
    en: "Where a response has already ended, put its own reward. Anything else gives its last step the wrong advantage."
  step_values.ends_at_zero:
    src: he6c167aa6d
    ko: "마지막 열이 0입니다. 여기서는 보상을 따로 더하지 않으므로, 끝난 응답의 가치는 그 응답이 받은 보상입니다."
    en: "The last column is 0. No reward is added separately here, so a finished response's value is the reward that it got."
  step_values.no_last_column:
    src: h475e99f64d
    ko: "열이 하나 모자랍니다. 마지막 단계 뒤의 가치로 응답의 보상을 덧붙이세요."
    en: "A column is missing. Add the response's reward as the value after the last step."
