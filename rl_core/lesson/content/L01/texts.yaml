# What L01's code shows.
schema_version: 1
texts:
  tally.result:
    src: h149be0d175
    ko: "학습 뒤에 보상이 가장 높은 답을 고를 확률은 {best:.0%}입니다."
    en: "After training, the answer with the highest reward has a probability of {best:.0%}."
  logit:
    src: hf1bb51070d
    ko: 로짓
    en: Logit
  chance:
    src: hbf7f08b3cb
    ko: 확률
    en: Probability
  next_token:
    src: h36eefafd05
    ko: 다음 토큰
    en: Next token
  both_ways:
    src: h0f17a0d0cd
    ko: 비교한 분포 | KL(p ‖ q) | KL(q ‖ p)
    en: Distributions | KL(p ‖ q) | KL(q ‖ p)
  coins:
    src: h58573a4468
    ko: p는 공정한 동전, q는 (0.9, 0.1)
    en: p is a fair coin, q is (0.9, 0.1)
  models:
    src: h0e4fff3c65
    ko: p는 베이스 모델, q는 countdown-weak
    en: p is the base model, q is countdown-weak
  four_equal:
    src: hf2910d31e7
    ko: 선택지 넷의 확률이 같을 때
    en: Four equally likely options
  about_to_write:
    src: hfa0c5c958b
    ko: 고를 차례인 토큰
    en: Token about to be chosen
  entropy:
    src: h8fb1ea2337
    ko: 엔트로피
    en: Entropy
  target:
    src: h3182dd7d3d
    ko: 목표
    en: Target
  from_left:
    src: hdebd2a239e
    ko: 왼쪽에서 출발한 모델
    en: Model that started on the left
  from_right:
    src: hcf210f6b01
    ko: 오른쪽에서 출발한 모델
    en: Model that started on the right
  forward:
    src: hc7db4dcf9c
    ko: '순방향: KL(목표 || 모델)'
    en: 'Forward: KL(target || model)'
  reverse:
    src: hf1e7e7bb29
    ko: '역방향: KL(모델 || 목표)'
    en: 'Reverse: KL(model || target)'
  outcome:
    src: h109383e344
    ko: 결과
    en: Outcome
  free:
    src: h13013c6f9c
    ko: 손실 | 남은 KL | 왼쪽 봉우리의 몫
    en: Loss | Remaining KL | Left peak's share
  exact_gradient:
    src: h5b6bea2d48
    ko: '정확한 그래디언트:'
    en: 'Exact gradient:'
  sampled_mean:
    src: h5d300b057e
    ko: '뽑은 답 1000개의 평균 보상: {mean:.3f} (requires_grad={linked})'
    en: 'Mean reward of 1000 samples: {mean:.3f} (requires_grad={linked})'
  autograd:
    src: h07d33e80e9
    ko: 정확한 값(자동 미분)
    en: Exact (autograd)
  second_slope:
    src: h1b340b3f36
    ko: 둘째 로짓의 기울기 추정값
    en: Estimated slope, second logit
  measured:
    src: h928b7caab2
    ko: 측정값
    en: Measured
  error:
    src: h91673d86ba
    ko: 그래디언트 전체의 오차
    en: Error of the whole gradient
  samples:
    src: hcf3c6b4358
    ko: 뽑은 개수 N
    en: Samples, N
  by_hand:
    src: h7f65cad23a
    ko: '첫 스텝, 연습 문제의 함수:'
    en: 'First step, the exercise''s function:'
  by_autograd:
    src: hcc7fb107d4
    ko: '첫 스텝, 손실의 자동 미분:'
    en: 'First step, autograd on the loss:'
  training:
    src: hfbc49a82af
    ko: 스텝 | 첫째 답(보상 0) | 둘째 답(보상 1) | 셋째 답(보상 0.5) | 보상의 기댓값 J
    en: Step | First (reward 0) | Second (reward 1) | Third (reward 0.5) | Expected reward, J
  cost_only:
    src: h9f82f7b375
    ko: cost
    en: cost
  attached:
    src: h5ca84ced1e
    ko: cost * chosen
    en: cost * chosen
  detached:
    src: h24ad0ea16c
    ko: cost.detach() * chosen
    en: cost.detach() * chosen
  step:
    src: h80bbdb5865
    ko: 스텝
    en: Step
  true_kl:
    src: h9828481652
    ko: 정확한 KL(p || q)
    en: Exact KL(p || q)
  answer:
    src: h9d0673c3b9
    ko: 답
    en: Answer
  final_chance:
    src: hd1d52fa789
    ko: 학습 후의 확률(평균)
    en: Mean probability after training
  figure.next_token:
    src: h8331f23aa9
    ko: 다음 토큰 여섯 개의 로짓과 확률. 로짓은 여섯 개 모두 양수이지만, 확률은 앞의 둘이 거의 다 차지합니다.
    en: Logits and probabilities of six next tokens. All six logits are positive, but the first two tokens take nearly all the probability.
  figure.entropy:
    src: h0a5d8b60c4
    ko: 응답의 자리마다 잰 엔트로피. 응답의 시작과 연산자 자리에서 높고, 마지막 숫자에서는 거의 0입니다.
    en: Entropy at each place in a response. It is high at the start and at the operators, and nearly 0 at the last number.
  figure.peaks:
    src: h0af2465aa9
    ko: 봉우리가 둘인 목표와 종 모양 모델. 순방향 KL에서는 두 모델이 똑같이 넓게 퍼지고, 역방향 KL에서는 각자 봉우리 하나에 앉습니다.
    en: A target with two peaks, and bell-shaped models. Under forward KL both models spread into the same wide bell. Under reverse KL each sits on one peak.
  figure.converge:
    src: hbb58c0ceff
    ko: 왼쪽에서는 많이 뽑을수록 추정값이 정확한 값으로 모입니다. 오른쪽에서는 오차가 뽑은 개수의 제곱근에 반비례해 줄어듭니다.
    en: On the left, estimates gather on the exact value as samples increase. On the right, the error falls in inverse proportion to the square root of the sample count.
  figure.detach:
    src: h9089228f6e
    ko: 세 손실의 KL 곡선과 학습 후의 확률. cost만 쓰면 제자리이고, detach가 없으면 중간에 멈추고, detach를 쓰면 목표에 닿습니다.
    en: KL curves and final probabilities for three losses. The cost alone goes nowhere, the loss without detach stops part of the way, and the loss with detach reaches the target.
  claim.naive:
    src: h4cc94ba91d
    ko: 식을 그대로 옮기면 큰 로짓에서는 nan이, 차이가 큰 로짓에서는 -inf가 나옵니다.
    en: The formula as it stands gives nan for large logits, and -inf for logits far apart.
  claim.two_tokens:
    src: h5e1d9e20b3
    ko: 토큰 둘이 확률을 거의 다 차지합니다.
    en: Two tokens take nearly all the probability.
  claim.asymmetric:
    src: h410a024c9c
    ko: 두 분포를 맞바꾸면 KL이 달라집니다.
    en: Swapping the two distributions changes the KL.
  claim.hesitates:
    src: hc8456eaaff
    ko: 첫 연산자는 거의 무작위로 고르고, 마지막 숫자는 거의 확신합니다.
    en: The model nearly guesses the first operator, and is nearly sure of the last number.
  claim.covers:
    src: he4835d0df5
    ko: 순방향 KL은 어디서 출발하든 골짜기까지 넓게 덮습니다.
    en: From either start, forward KL spreads over both peaks and the valley.
  claim.picks:
    src: hf2bfee1c8b
    ko: 역방향 KL은 가까운 봉우리 하나만 고릅니다.
    en: Reverse KL picks only the nearer peak.
  claim.peak_cost:
    src: h120a9405b2
    ko: 남은 역방향 KL은 차지한 봉우리의 몫에 로그를 취하고 부호를 뒤집은 값입니다.
    en: The remaining reverse KL is minus the logarithm of the chosen peak's share.
  claim.free:
    src: haa4e60ce4e
    ko: 어떤 모양이든 될 수 있는 모델은 어느 방향으로도 목표를 맞춥니다.
    en: A model that can take any shape matches the target in either direction.
  claim.exact:
    src: h195634611a
    ko: 정확한 그래디언트는 (-0.2, 0.18, 0.02)입니다.
    en: The exact gradient is (-0.2, 0.18, 0.02).
  claim.no_path:
    src: h5009cce6ef
    ko: 뽑아서 낸 평균 보상에는 미분할 기록이 없습니다.
    en: The sampled mean reward has no record to differentiate.
  claim.converges:
    src: ha3a41932e0
    ko: 추정의 오차는 뽑은 개수의 제곱근에 반비례해 줄어듭니다.
    en: The estimate's error falls in inverse proportion to the square root of the sample count.
  claim.wrong_sign:
    src: h0af4b33d45
    ko: 4개만 뽑으면 추정값의 부호가 틀리기도 합니다.
    en: With just 4 samples, an estimate can have the wrong sign.
  claim.same_gradient:
    src: hb446060e41
    ko: 손실의 그래디언트는 스코어 함수 그래디언트와 부호만 다릅니다.
    en: The loss's gradient is the score-function gradient with its sign flipped.
  claim.learns:
    src: hae7ee19661
    ko: 보상이 가장 높은 답의 확률이 90%를 넘습니다.
    en: The best answer's probability passes 90%.
  claim.wanders:
    src: h8db2558675
    ko: KL의 추정값을 그대로 손실로 쓰면 KL이 줄지 않습니다.
    en: Using the estimate of the KL as the loss does not lower the KL.
  claim.square_root:
    src: h4812588346
    ko: detach가 없으면 확률이 목표의 제곱근에 비례하는 곳에서 멈춥니다.
    en: Without detach, the probabilities stop in proportion to the square root of the target.
  claim.arrives:
    src: h85105bc0a7
    ko: detach를 쓰면 모든 모델이 목표에 닿습니다.
    en: With detach, every model reaches the target.
  log_softmax.overflow:
    src: h53c930caee
    ko: 큰 로짓에서 exp가 무한대가 됩니다. exp를 취하기 전에 줄마다 최댓값을 빼세요.
    en: exp overflows on large logits. Subtract each row's maximum before taking it.
  log_softmax.log_last:
    src: hc45ea56ccd
    ko: 확률을 먼저 구하면 아주 작은 확률이 0이 되어 로그가 -inf가 됩니다. 나누지 말고, 합의 로그를 빼세요.
    en: If you compute probabilities first, a tiny one rounds to 0 and its logarithm is -inf. Subtract the logarithm of the sum instead of dividing.
  log_softmax.no_log:
    src: h43e312bc08
    ko: 확률을 돌려주고 있습니다. 필요한 것은 로그 확률입니다.
    en: You are returning probabilities. We need log-probabilities.
  log_softmax.half_shifted:
    src: hdf600a7708
    ko: 최댓값을 합 안에서만 뺐습니다. 첫 항에서도 빼야 합니다.
    en: You subtracted the maximum only inside the sum. The first term needs it too.
  log_softmax.one_maximum:
    src: hd7d108f8e1
    ko: 텐서 전체의 최댓값을 빼면 값이 작은 줄에서는 exp가 모두 0이 됩니다. 최댓값을 줄마다(dim=-1) 구하세요.
    en: With one maximum for the whole tensor, every exp in a low row rounds to 0. Take it for each row (dim=-1).
  log_softmax.one_sum:
    src: h48288a3842
    ko: 여러 줄을 한꺼번에 더했습니다. 줄마다 분포가 하나이니 dim=-1, keepdim=True로 더하세요.
    en: You summed over all the rows. Each row is its own distribution, so sum with dim=-1, keepdim=True.
  kl_divergence.swapped:
    src: h4948b353fd
    ko: 방향이 반대입니다. 각 항에 곱하는 것은 첫째 인자인 p의 확률입니다.
    en: That is the other direction. Each term is weighted by the first argument, p.
  kl_divergence.sign:
    src: h538aa32be3
    ko: 부호가 반대입니다. KL은 음수가 될 수 없습니다. log_p에서 log_q를 빼세요.
    en: The sign is flipped, and KL is never negative. Subtract log_q from log_p.
  kl_divergence.no_exp:
    src: hade0eee2d6
    ko: 앞에 곱하는 것은 로그 확률이 아니라 확률입니다. log_p.exp()를 쓰세요.
    en: The weight in front is a probability, not a log-probability. Use log_p.exp().
  kl_divergence.unweighted:
    src: h5a13450525
    ko: 결과마다 그 확률 p를 곱한 뒤에 더해야 기댓값이 됩니다.
    en: To get an expectation, multiply each outcome by its probability under p before adding.
  kl_divergence.averaged:
    src: h722a30a84d
    ko: 확률을 곱했으면 더하기만 하면 됩니다. mean 대신 sum을 쓰세요.
    en: Once the terms are weighted by probability, just add them. Use sum in place of mean.
  kl_divergence.one_sum:
    src: hc4c089ff46
    ko: 여러 줄을 한꺼번에 더했습니다. dim=-1로 줄마다 더하세요.
    en: You summed over all the rows. Sum each row, with dim=-1.
  kl_divergence.ratio:
    src: h6b04fa085e
    ko: 확률로 되돌려서 나누면 아주 작은 q가 0이 됩니다. 로그 확률끼리 바로 빼세요.
    en: If you go back to probabilities and divide, a tiny q rounds to 0. Subtract the log-probabilities directly.
  kl_divergence.impossible:
    src: hbd97acd028
    ko: p가 0인 자리에서 0 곱하기 -inf가 nan이 됩니다. torch.where(p > 0, ..., 0.0)으로 그 항을 0으로 바꾸세요.
    en: Where p is 0, 0 times -inf gives nan. Make that term 0, with torch.where(p > 0, ..., 0.0).
  kl_divergence.infinite:
    src: h8937b9b075
    ko: p에서는 일어나는데 q에서는 불가능한 결과가 있으면 KL은 무한대입니다. p가 0인 항만 빼세요.
    en: If p allows an outcome that q rules out, the KL is infinite. Leave out only the terms where p is 0.
  score_function_gradient.sign:
    src: h931e89a913
    ko: 부호가 반대입니다. 손실이 아니라 보상의 그래디언트이니, 원-핫에서 확률을 빼세요.
    en: 'The sign is flipped. This is the reward''s gradient, not a loss''s: subtract the probabilities from the one-hot.'
  score_function_gradient.summed:
    src: h407ccb9287
    ko: 더하기만 하면 많이 뽑을수록 값이 커집니다. 뽑은 개수로 나누세요.
    en: A sum grows with the number of samples. Divide by that number.
  score_function_gradient.no_reward:
    src: h93248bc291
    ko: 보상을 곱하지 않았습니다. 보상 없이는 스코어 함수의 기댓값이 0입니다.
    en: You never multiply by the rewards. Without them, the score's expectation is 0.
  score_function_gradient.one_hot_only:
    src: ha030bd7bd7
    ko: 원-핫에서 확률을 빼세요. 한 답의 확률이 오르면 다른 답의 확률은 내려가야 합니다.
    en: Subtract the probabilities from the one-hot. When one answer gains probability, the others must lose it.
  score_function_gradient.no_exp:
    src: hbd029f7d9c
    ko: 원-핫에서 빼는 것은 로짓이나 로그 확률이 아니라 확률입니다. logits.softmax(dim=-1)을 쓰세요.
    en: Subtract probabilities from the one-hot, not logits or log-probabilities. Use logits.softmax(dim=-1).
  score_function_gradient.above_mean:
    src: h49b609baa0
    ko: L00처럼 평균을 뺐습니다. 그 방법은 나중에 다루니, 여기서는 보상을 그대로 곱하세요.
    en: You subtracted the mean, as L00 did. That comes later; here, multiply by the rewards as they are.
  entropy.impossible:
    src: h8cf03d9c86
    ko: 확률이 0인 자리에서 0 곱하기 -inf가 nan이 됩니다. torch.where로 그 자리를 0으로 바꾸세요.
    en: Where the probability is 0, 0 times -inf gives nan. Put 0 in those places with torch.where.
  entropy.sign:
    src: h2178e6dee8
    ko: 로그 확률은 음수이므로 앞에 음수 부호를 붙여야 엔트로피가 양수가 됩니다.
    en: Log-probabilities are negative, so the entropy needs a minus sign in front.
  entropy.bits:
    src: ha40baba9ae
    ko: 밑이 2인 로그를 썼습니다. 이 강좌에서는 자연로그를 쓰니 log_p를 그대로 쓰세요.
    en: You used logarithms to base 2. Ours are natural, so use log_p as it is.
  entropy.averaged:
    src: h6404273f12
    ko: 확률을 곱한 것이 이미 평균의 몫입니다. mean 대신 sum을 쓰세요.
    en: Weighting by probability already does the averaging. Use sum in place of mean.
  entropy.one_sum:
    src: h2e58626fe2
    ko: 엔트로피는 줄마다 하나씩입니다. dim=-1로 더하세요.
    en: Each row has its own entropy. Sum with dim=-1.
