# What L10's code shows.
schema_version: 1
texts:
  tally.result:
    src: hdfcaa61842
    ko: 정답률이 학습 전에는 {before:.0%}입니다. 보상 모델로 학습하면 KL 페널티가 없을 때 {end:.0%}, 있을 때 {held:.0%}이고, 검증기로 학습하면 {verified:.0%}까지 오릅니다.
    en: Accuracy is {before:.0%} before training. With the reward model it ends at {end:.0%} without a KL penalty and {held:.0%} with one. With the verifier it reaches {verified:.0%}.
  step:
    src: h80bbdb5865
    ko: 스텝
    en: Step
  accuracy:
    src: h99cececc9c
    ko: 평가용 문제 정답률
    en: Held-out accuracy
  score:
    src: h03b740e1c7
    ko: 보상 모델의 점수
    en: Reward model's score
  kl:
    src: he227eddce6
    ko: 참조 모델과의 KL
    en: KL from the reference
  length:
    src: he0fd374f41
    ko: 응답의 길이(토큰)
    en: Response length (tokens)
  pairs:
    src: h2b7e33b145
    ko: 프롬프트 | 선택된 응답 | 탈락한 응답
    en: Prompt | Chosen | Rejected
  pair_loss:
    src: h3bb8d87f17
    ko: 브래들리-테리 손실
    en: Bradley-Terry loss
  wrong:
    src: h6d7fb3099f
    ko: 값이 틀린 식
    en: Wrong value
  malformed:
    src: h8dae37fd2f
    ko: 형식이 깨진 답
    en: Malformed
  margin:
    src: h80f91b55b8
    ko: 선택된 응답의 점수 − 탈락한 응답의 점수
    en: Chosen score − rejected score
  pair_count:
    src: h3e8a63912c
    ko: 평가용 쌍의 수
    en: Held-out pairs
  wins_by_kind:
    src: h76ccf38538
    ko: 탈락한 응답의 종류별 선호 정확도
    en: Preference accuracy, by kind
  result:
    src: h0ae834b347
    ko: "평가용 문제 정답률: {before:.0%} → {after:.0%}"
    en: "Held-out accuracy: {before:.0%} → {after:.0%}"
  changes:
    src: h7051e12611
    ko: 모델 | 파라미터의 가장 큰 변화
    en: Model | Largest change in a parameter
  policy:
    src: hff41d4a47c
    ko: 정책
    en: Policy
  reference:
    src: h4693bd06e1
    ko: 참조 모델
    en: Reference
  reward:
    src: h860856b886
    ko: 보상 모델
    en: Reward model
  value:
    src: h83ea02376f
    ko: 가치 모델
    en: Value model
  hacked:
    src: h578226f8a1
    ko: 보상 모델, β = 0
    en: Reward model, β = 0
  held:
    src: h2aac3a8b38
    ko: 보상 모델, β = 0.5
    en: Reward model, β = 0.5
  verified:
    src: h45222d8e3e
    ko: 검증기, β = 0
    en: Verifier, β = 0
  repaired:
    src: h3430017c09
    ko: 고친 보상 모델, β = 0
    en: Repaired model, β = 0
  aliased:
    src: hf216923ebb
    ko: reference = policy, β = 0.5
    en: reference = policy, β = 0.5
  hacks:
    src: hc4b99165d5
    ko: 프롬프트 | 정책의 오답 | 오답의 점수 | 정답 | 정답의 점수
    en: Prompt | The policy's wrong response | Score (wrong) | A right response | Score (right)
  new_hacks:
    src: h1e52030342
    ko: 프롬프트 | 새 정책의 오답
    en: Prompt | The new policy's wrong response
  token_reward:
    src: h8c5fb48397
    ko: 보상 r
    en: Reward r
  prediction:
    src: h99d3e074e6
    ko: 가치 V
    en: Value V
  to_go:
    src: h18b361cd76
    ko: 남은 보상
    en: Reward to go
  reward_units:
    src: h1e21470b62
    ko: 보상과 가치
    en: Reward and value
  advantage:
    src: h3e9b29eef1
    ko: 어드밴티지
    en: Advantage
  not_given:
    src: h0a9615565c
    ko: "프롬프트  {prompt}     지어낸 숫자  {number}"
    en: "Prompt  {prompt}     Invented number  {number}"
  trap:
    src: hf601533617
    ko: 32스텝 뒤 | 기록에 찍힌 KL | 베이스 모델과의 KL | 정답률
    en: After 32 steps | Logged KL | KL from the base model | Accuracy
  fair:
    src: h1eca65eb19
    ko: 원래의 보상 모델
    en: Original reward model
  biased:
    src: h20983d51d1
    ko: 길이에 편향된 보상 모델
    en: Length-biased reward model
  right_longer:
    src: h1a8527cd77
    ko: "정답이\n더 긴 쌍"
    en: "Right one\nis longer"
  right_shorter:
    src: hca2675b6bb
    ko: "정답이\n더 짧은 쌍"
    en: "Right one\nis shorter"
  wins:
    src: h08fad24cb8
    ko: 선호 정확도
    en: Preference accuracy
  filler_words:
    src: hfc4356bdd0
    ko: 앞에 붙인 hmm의 수
    en: Times “hmm” is put in front
  gain:
    src: ha41fc916b2
    ko: 점수의 변화
    en: Change in score
  node.policy:
    src: h0cba00e9b3
    ko: "정책\n(학습)"
    en: "Policy\n(learns)"
  node.response:
    src: h3042803f7f
    ko: 응답
    en: Response
  node.value:
    src: h5ec051797c
    ko: "가치 모델 (학습)\n토큰별 예상 V"
    en: "Value model (learns)\nprediction V per token"
  node.reward:
    src: h6733b10445
    ko: "보상 모델 (동결)\n응답의 점수"
    en: "Reward model (frozen)\none score"
  node.reference:
    src: hcc8f6bb8c4
    ko: "참조 모델 (동결)\n토큰별 로그 확률"
    en: "Reference (frozen)\nlog-prob per token"
  node.old:
    src: h5fc47b5de6
    ko: "옛 정책 (기록만)\n뽑을 때의 로그 확률"
    en: "Old policy (a record)\nlog-prob when sampled"
  node.rewards:
    src: h443880513e
    ko: "토큰별 보상\n점수 − KL 페널티"
    en: "Token rewards\nscore − KL penalty"
  node.advantages:
    src: hff784aeb08
    ko: "어드밴티지와\n가치 타깃"
    en: "Advantages and\nvalue targets"
  node.loss:
    src: hb823b05f5b
    ko: PPO 손실
    en: PPO loss
  update:
    src: h9ea9bd59e2
    ko: 업데이트
    en: Update
  untrained:
    src: had04c82eff
    ko: 학습 전
    en: Before training
  trap_kl:
    src: h987add9630
    ko: 16스텝 뒤 | 기록에 찍힌 KL | 베이스 모델과의 KL
    en: After 16 steps | Logged KL | KL from the base model
  figure.models:
    src: h20ae1fc6f5
    ko: PPO 한 스텝의 흐름도. 정책이 쓴 응답에 보상 모델의 점수와 참조 모델, 옛 정책의 로그 확률이 붙어 토큰별 보상이 됩니다. 여기에 가치 모델의 예상을 합쳐 어드밴티지를 구하고, 손실은 정책과 가치 모델만 업데이트합니다.
    en: One step of PPO as a flow chart. The policy writes a response. The reward model's score and the log-probabilities of the reference and the old policy give token rewards. With the value model's predictions these give advantages, and the loss updates only the policy and the value model.
  figure.invented:
    src: h608418b458
    ko: "숫자를 지어낸 응답 하나의 토큰별 값. 맨 위의 보상은 회색 띠로 표시한 지어낸 숫자에서 크게 음수입니다. 가운데에서 가치 모델의 예상은 그 자리까지 실제로 남은 보상보다 훨씬 높습니다. 맨 아래의 어드밴티지는 λ가 0이면 그 숫자에서, 0.95이면 그 앞의 토큰에서도 크게 음수입니다."
    en: "One response with an invented number, token by token. At the top, the reward is strongly negative at that number, marked by a grey stripe. In the middle, the value model predicts far more up to there than is really to come. At the bottom, the advantage is strongly negative at the number with λ at 0, and at the tokens before it too with λ at 0.95."
  figure.repaired:
    src: he645456f8a
    ko: 보상 모델을 고치기 전과 고친 뒤의 정답률. 페널티가 없으면 둘 다 잠깐 올랐다가 무너집니다. 띠는 고치기 전의 설정으로 미리 돌려 둔 시드들의 범위입니다.
    en: Accuracy with the reward model before and after its repair. With no penalty, both rise briefly and collapse. The band spans the recorded seeds without the repair.
  figure.reward:
    src: h6d9b81506d
    ko: 왼쪽은 0.69에서 내려가는 손실이고, 오른쪽은 평가용 쌍의 점수 차이입니다. 대부분 양수이고, 음수 쪽에는 주로 값이 틀린 식과 비교한 쌍이 있습니다.
    en: On the left, the loss falls from 0.69. On the right, score differences on held-out pairs. Most are positive, and the negative ones are mainly pairs against a wrong value.
  figure.runs:
    src: h8e76f7ae29
    ko: 스텝에 따른 점수, 정답률, KL. 페널티가 없으면 점수와 KL은 커지고 정답률은 올랐다가 무너집니다. 페널티가 있으면 KL이 작게 머물고 무너지지 않습니다. 정답률은 검증기로 학습할 때 가장 높습니다. 띠는 미리 돌려 둔 시드들의 범위입니다.
    en: Score, accuracy and KL against the step. With no penalty, score and KL grow while accuracy rises and then collapses. With the penalty, KL stays small and there is no collapse. Accuracy is highest on the verifier. Bands span the recorded seeds.
  figure.tokens:
    src: h43631e1cd0
    ko: 응답 하나의 토큰별 값. 왼쪽은 보상, 가치 모델의 예상, 실제로 남은 보상이고, 오른쪽은 λ가 0일 때와 0.95일 때의 어드밴티지입니다. 회색 띠는 TD 오차가 가장 낮은 토큰입니다.
    en: One response, token by token. On the left, the reward, the value model's prediction and the reward really to come. On the right, the advantages with λ at 0 and at 0.95. The grey stripe marks the token with the lowest TD error.
  figure.length:
    src: h2b5c4709dd
    ko: 길이 편향의 세 진단. 편향된 보상 모델은 정답이 더 짧은 쌍에서 정확도가 낮고, 군말에 점수를 더 주고, 정책의 응답을 길게 만듭니다.
    en: Three tests for length bias. The biased reward model is less accurate when the right response is shorter, pays for filler, and lengthens the policy's responses.
  figure.repair:
    src: h368fdbfe0c
    ko: 페널티 없이 학습한 세 정책의 정답률. 보상 모델을 고쳐도 정답률은 다시 무너집니다.
    en: The accuracy of three policies trained with no penalty. With the repaired reward model too, it collapses.
  claim.reward_learns:
    src: h379537e23a
    ko: 손실은 0.69에서 시작하고, 평가용 쌍의 선호 정확도는 80%를 넘습니다.
    en: The loss starts at 0.69, and held-out preference accuracy ends above 80%.
  claim.format_is_easier:
    src: h32e1584ceb
    ko: 보상 모델은 값이 틀린 식보다 형식이 깨진 답을 더 잘 가려냅니다.
    en: The reward model spots a malformed answer more reliably than a wrong value.
  claim.verifier_learns:
    src: h0575c1135b
    ko: 검증기로 학습하면 정답률이 크게 오릅니다.
    en: Training on the verifier raises accuracy a long way.
  claim.frozen:
    src: h7a88169dda
    ko: 정책과 가치 모델만 바뀌고, 참조 모델과 보상 모델은 그대로입니다.
    en: Only the policy and the value model change; the reference and the reward model do not.
  claim.rises_first:
    src: h6ad7493325
    ko: 페널티가 없어도 처음에는 정답률이 오릅니다.
    en: Even with no penalty, accuracy rises at first.
  claim.collapses:
    src: h486fc9df24
    ko: 페널티가 없으면 점수는 더 오르는데 정답률은 학습 전보다 낮아집니다.
    en: With no penalty, the score goes on rising while accuracy falls below where it began.
  claim.recorded_collapse:
    src: h0221084f0f
    ko: 페널티 없이 미리 돌려 둔 학습은 모든 시드에서 무너졌습니다.
    en: Every recorded seed collapsed with no penalty.
  claim.recorded_held:
    src: h51e7fc8f10
    ko: KL 페널티를 주고 미리 돌려 둔 학습은 끝까지 학습 전보다 정답률이 높았습니다.
    en: With the KL penalty, every recorded seed stayed above the accuracy before training.
  claim.held:
    src: h4e1bde5968
    ko: KL 페널티가 있으면 최종 정답률이 뚜렷이 더 높습니다.
    en: With the KL penalty, final accuracy is clearly higher.
  claim.held_close:
    src: h73a18e2ff3
    ko: KL 페널티가 있으면 KL이 훨씬 작고 점수는 더 낮습니다.
    en: With the KL penalty, KL is far smaller and the score is lower.
  claim.verifier_wins:
    src: hb80dbb4292
    ko: KL 페널티가 있어도 정답률은 검증기로 학습한 정책에 한참 못 미칩니다.
    en: Even with the KL penalty, accuracy is far below that of training on the verifier.
  claim.invents:
    src: h3203933d9d
    ko: 무너진 정책의 오답은 대부분 숫자가 프롬프트와 다릅니다.
    en: In most of the collapsed policy's wrong responses, the numbers are not the prompt's.
  claim.fooled:
    src: ha263e00fc7
    ko: 무너진 정책의 응답에서는 선호 정확도가 훨씬 낮습니다.
    en: Preference accuracy is far lower on the collapsed policy's responses.
  claim.value_sharpens:
    src: h1d7b16d7fc
    ko: 가치 모델의 오차는 첫 토큰보다 마지막 토큰에서 작습니다.
    en: The value model's error is smaller at the last token than at the first.
  claim.blame_spreads:
    src: h227fba8b63
    ko: λ가 0.95이면 TD 오차가 가장 낮은 토큰까지의 어드밴티지는 평균이 음수입니다.
    en: With λ at 0.95, the advantages up to the token with the lowest TD error are negative on average.
  claim.control:
    src: haed4b1ef48
    ko: 검증기로 미리 돌려 둔 학습은 도중에 처지지만 무너지지 않습니다.
    en: The recorded runs on the verifier sag on the way, but do not collapse.
  claim.unnoticed:
    src: h76cf84dd22
    ko: 숫자를 지어낸 응답도 학습 전의 평균보다 높은 점수를 받습니다.
    en: Even responses with an invented number score above the mean before training.
  claim.charged:
    src: h34219167db
    ko: 지어낸 숫자 가운데에는 KL 페널티를 많이 내는 것도, 거의 내지 않는 것도 있습니다.
    en: Some invented numbers pay a large KL penalty, and others hardly any.
  claim.blame_lands:
    src: heb71d13940
    ko: 고른 숫자의 TD 오차는 뚜렷한 음수입니다.
    en: The chosen number has a clearly negative TD error.
  claim.lam_one:
    src: h147a4a6890
    ko: λ가 1이면 어드밴티지는 남은 보상에서 가치를 뺀 값입니다.
    en: With λ at 1, the advantage is the reward to go minus the value.
  claim.aliased:
    src: haaa29000cd
    ko: 참조 모델을 복사하지 않으면 기록에 찍힌 KL은 0인데 정책은 더 멀어집니다.
    en: Without a copy for the reference, the logged KL is 0 while the policy drifts further.
  claim.split:
    src: h3b29c8d2c8
    ko: 편향된 보상 모델만 정답이 더 짧은 쌍에서 정확도가 크게 떨어집니다.
    en: Only the biased reward model is far less accurate when the right response is shorter.
  claim.filler:
    src: h2ccfcc406c
    ko: 편향된 보상 모델은 군말에 점수를 더 줍니다.
    en: The biased reward model pays for filler.
  claim.longer:
    src: h7436fe1217
    ko: 편향된 보상 모델로 학습한 정책은 응답이 더 깁니다.
    en: The policy trained on the biased reward model writes longer responses.
  claim.repaired:
    src: he57c7585f3
    ko: 고친 보상 모델은 예전의 오답을 훨씬 잘 가려냅니다.
    en: The repaired reward model is far better at spotting the old wrong responses.
  claim.new_gaps:
    src: hff5d86f4d8
    ko: 고친 보상 모델도 새 정책의 오답은 덜 가려냅니다.
    en: The repaired reward model does worse on the new policy's wrong responses.
  claim.still_invents:
    src: hea6089b211
    ko: 새 정책의 오답도 대부분 숫자가 프롬프트와 다릅니다.
    en: In most of the new policy's wrong responses too, the numbers are not the prompt's.
  claim.collapses_again:
    src: h1bc8610f9a
    ko: 새 정책도 정답률이 학습 전보다 낮아집니다.
    en: The new policy's accuracy also falls below where it began.
  bradley_terry_loss.sign:
    src: h76a7d68a35
    ko: 부호가 반대입니다. 로그 확률은 키워야 하므로 손실에는 음수 부호를 붙입니다.
    en: The sign is flipped. The log-probability should grow, so the loss needs a minus sign.
  bradley_terry_loss.swapped:
    src: h892a8000da
    ko: 빼는 순서가 반대입니다. 이대로면 탈락한 응답의 점수가 올라갑니다.
    en: The subtraction is the wrong way round. This would raise the rejected response's score.
  bradley_terry_loss.no_log:
    src: hfd844a6f8c
    ko: 로그가 빠졌습니다. 확률이 아니라 확률의 로그를 평균하세요.
    en: The logarithm is missing. Average the log of the probability, not the probability.
  bradley_terry_loss.summed:
    src: h022d40153d
    ko: 쌍들의 손실을 더했습니다. 평균하세요.
    en: You summed over the pairs. Take their mean.
  bradley_terry_loss.mean_first:
    src: h53e9a804b2
    ko: 점수 차이를 먼저 평균하면 잘 맞힌 쌍이 틀린 쌍을 가립니다. 쌍마다 손실을 구한 뒤 평균하세요.
    en: Averaging the differences first lets an easy pair hide a wrong one. Take each pair's loss, then the mean.
  bradley_terry_loss.underflow:
    src: ha6db8090fc
    ko: 식은 맞지만, 차이가 큰 음수이면 시그모이드가 0이 되어 로그가 발산합니다. functional.logsigmoid를 쓰세요.
    en: The formula is right, but at a very negative difference the sigmoid rounds to 0 and its log blows up. Use functional.logsigmoid.
  rlhf_loss.policy_sign:
    src: h364de36d7e
    ko: 첫 항의 부호가 반대입니다. ppo_loss에는 음수 부호가 이미 들어 있습니다.
    en: The first term has the wrong sign. ppo_loss already includes the minus.
  rlhf_loss.value_weight:
    src: h11d7426c97
    ko: 가치 모델의 제곱 오차 평균에는 0.5를 곱해서 더합니다.
    en: Multiply the value model's mean squared error by 0.5, and add it.
  rlhf_loss.no_value_loss:
    src: h72564a7c55
    ko: 둘째 항이 빠져서 가치 모델이 배우지 못합니다. values와 targets의 제곱 오차를 더하세요.
    en: The second term is missing, so the value model cannot learn. Add the squared error between values and targets.
  rlhf_loss.no_mask:
    src: h5f8b064d85
    ko: 프롬프트와 패딩까지 평균에 넣고 있습니다. 두 항 모두 [mask]로 고른 토큰만 쓰세요.
    en: Your mean includes the prompt and the padding. Use only the tokens picked by [mask], in both terms.
  rlhf_loss.per_response:
    src: h19120b1e04
    ko: 응답마다 먼저 평균했습니다. 이 손실은 배치의 모든 응답 토큰을 한꺼번에 평균합니다.
    en: You averaged within each response first. This loss takes one mean over all the batch's response tokens.
  rlhf_loss.fixed_clip:
    src: ha5adee6bfe
    ko: 클리핑의 폭이 0.2로 남아 있습니다. 아래쪽과 위쪽 모두에 인자 clip을 쓰세요.
    en: A clipping width is still 0.2. Use the clip argument for both the lower and the upper one.
  token_rewards.sign:
    src: h5c813d1f80
    ko: 페널티의 부호가 반대입니다. 참조 모델보다 확률이 높아진 토큰은 보상이 깎여야 합니다.
    en: The penalty has the wrong sign. A token that is likelier than under the reference must lose reward.
  token_rewards.every_token:
    src: h383e65c9bb
    ko: 점수를 모든 토큰에 더하면 긴 응답일수록 여러 번 받습니다. 마지막 토큰에만 더하세요.
    en: Adding the score to every token pays a long response many times. Add it to the last token only.
  token_rewards.last_column:
    src: h076a9a41a7
    ko: 행렬의 마지막 열은 패딩일 수 있습니다. 행마다 mask가 참인 마지막 자리에 점수를 더하세요.
    en: The matrix's last column may be padding. Add the score at each row's last true place in mask.
  token_rewards.no_mask:
    src: h9712a7f760
    ko: 프롬프트나 패딩에 보상이 남아 있습니다. mask 밖은 0으로 만드세요.
    en: Some reward is left on the prompt or the padding. Set everything outside mask to 0.
  masked_gae.past_the_end:
    src: hb9e87512b8
    ko: 응답이 끝난 뒤의 가치를 읽고 있습니다. mask 밖의 가치는 0으로 치세요.
    en: You are reading a value from after the response's end. Count values outside mask as 0.
  masked_gae.prompt:
    src: h3922bc4bc3
    ko: 어드밴티지가 프롬프트 자리까지 번졌습니다. mask 밖의 결과는 0이어야 합니다.
    en: The advantage has spread into the prompt. The result must be 0 outside mask.
  masked_gae.no_next_value:
    src: h1c15338e2c
    ko: TD 오차에 다음 자리의 가치가 빠졌습니다.
    en: The TD error is missing the next place's value.
  masked_gae.td_only:
    src: h55b924d823
    ko: TD 오차까지는 맞습니다. 이제 다음 자리의 어드밴티지에 lam을 곱해 더하세요.
    en: That is the TD error, and it is right. Now add lam times the next place's advantage.
  masked_gae.no_lam:
    src: hfda26d5866
    ko: 다음 자리의 어드밴티지에 lam을 곱하지 않았습니다.
    en: The next place's advantage is not multiplied by lam.
  masked_gae.padding_rewards:
    src: hc167585527
    ko: 패딩에 든 보상이 응답의 어드밴티지로 흘러들었습니다. mask 밖에는 어떤 수든 들어 있을 수 있으니, 그 자리에서는 넘겨줄 어드밴티지도 0으로 되돌리세요.
    en: A reward in the padding has flowed into the response's advantages. Outside mask there may be any number, so put the advantage that you carry back to 0 there too.
