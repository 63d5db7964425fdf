# What L13's code shows. Some texts are read only by the notebooks of release 0.1.
schema_version: 1
texts:
  tally.result:
    src: h8162b862d1
    ko: "히트맵의 예시 그룹에서 클리핑으로 버린 토큰이 GRPO는 {grpo_clipped:.1%}, GSPO는 {gspo_clipped:.1%}입니다."
    en: "In the heat map's example group, clipping dropped {grpo_clipped:.1%} of the tokens in GRPO and {gspo_clipped:.1%} in GSPO."
  tokens:
    src: h16431539d3
    ko: 응답의 토큰 (테두리 친 칸은 확률비가 1이 아닌 토큰)
    en: 'The responses'' tokens (outlined: ratio is not 1)'
  rows:
    src: h35104a6b91
    ko: 짧은 정답|긴 정답|짧은 오답|긴 오답
    en: Right, short|Right, long|Wrong, short|Wrong, long
  position:
    src: h235d613cde
    ko: 응답 안에서 토큰의 위치
    en: Position in the response
  clip_higher:
    src: h07785e189c
    ko: 상한 높이기
    en: Clip-higher
  token_level:
    src: h70e36edb0a
    ko: 토큰 단위 손실
    en: Token-level loss
  dynamic:
    src: h4af1242b45
    ko: 동적 샘플링
    en: Dynamic sampling
  narrow_buffer:
    src: h311a4903ba
    ko: 길이 페널티, B = 4
    en: Length penalty, B = 4
  wide_buffer:
    src: h22a14f0d9f
    ko: 길이 페널티, B = 12
    en: Length penalty, B = 12
  trap:
    src: h7ac93d00d0
    ko: 배치당 업데이트 | 변형 | 클리핑된 토큰 | GRPO와의 거리
    en: Updates a batch | Variant | Tokens clipped | Distance from GRPO
  live:
    src: h4b7065e83b
    ko: 이번 실행
    en: This run
  recorded:
    src: h6e8b375a38
    ko: 기록
    en: Recorded
  five_seeds:
    src: h11f699a715
    ko: 기록(시드 5개씩)
    en: Recorded (5 seeds each)
  clipped_share:
    src: h6985d7c4af
    ko: 클리핑된 토큰의 비율
    en: Share of tokens clipped
  held_out_accuracy:
    src: h99cececc9c
    ko: 평가용 문제 정답률
    en: Held-out accuracy
  zoomed_accuracy:
    src: h4441f3c8fa
    ko: 평가용 문제 정답률(확대)
    en: Held-out accuracy (magnified)
  step:
    src: h80bbdb5865
    ko: 스텝
    en: Step
  mean_length:
    src: h9f50695510
    ko: 평균 길이(토큰)
    en: Mean length (tokens)
  right:
    src: ha94d3f6a02
    ko: 정답
    en: Right answers
  wrong:
    src: h6847c03e8d
    ko: 오답
    en: Wrong answers
  countdown_lengths:
    src: h5f8534b91c
    ko: 'GRPO로 학습한 카운트다운 모델: 정답은 평균 {right:.1f}토큰, 오답은 평균 {wrong:.1f}토큰'
    en: 'Countdown after GRPO: right answers average {right:.1f} tokens, wrong ones {wrong:.1f}'
  kept_share:
    src: hc069e62bfa
    ko: ρ > 1.2인 토큰이 남은 비율
    en: Share kept, of tokens at ρ > 1.2
  stopped_tokens:
    src: h7543dbdd28
    ko: 'GRPO, 뽑힐 때의 평균 확률: 좋은 응답의 토큰 전체는 {usual:.2f}, 상한에 막힌 토큰만 보면 {stopped:.2f}'
    en: 'GRPO, mean probability when sampled: {usual:.2f} for tokens in good responses, {stopped:.2f} for those stopped by the ceiling'
  long_weight:
    src: h58825624c7
    ko: '가중치: 긴 응답 ÷ 짧은 응답'
    en: 'Weight: long ÷ short'
  tally:
    src: h0747b231b8
    ko: 시드 세 개의 합 | 뽑은 그룹 | 동점이라 버린 그룹 | 배치가 차서 버린 그룹 | 페널티를 받은 응답
    en: Total of three seeds | Groups sampled | Dropped as tied | Dropped as spare | Responses penalised
  idle_tokens:
    src: hf7f5535bc9
    ko: 어드밴티지가 0인 토큰의 비율
    en: Share of tokens with A = 0
  scratch_share:
    src: ha7c91cfa29
    ko: 중간 계산을 쓴 비율
    en: Share with scratch work
  product:
    src: h4c637ed744
    ko: 토큰 확률비의 곱
    en: Product of the token ratios
  geometric_mean:
    src: hf2b1c72842
    ko: 기하 평균(GSPO)
    en: Geometric mean (GSPO)
  middle_90:
    src: h3e2176e900
    ko: 응답의 가운데 90%
    en: Middle 90% of responses
  beyond:
    src: h4052dc37ac
    ko: 0.8에서 1.2를 벗어난 비율
    en: Share outside 0.8 to 1.2
  response_length:
    src: he0fd374f41
    ko: 응답의 길이(토큰)
    en: Response length (tokens)
  magnified:
    src: h312236b58e
    ko: "기하 평균, 확대"
    en: "Geometric mean, magnified"
  outside:
    src: h9ba03f13e7
    ko: "{method}의 범위 밖: {share:.0%}"
    en: "Outside {method}'s range: {share:.0%}"
  ratio:
    src: h15bda422f8
    ko: 응답의 확률비
    en: The response's ratio
  widths:
    src: h24dfd8bf52
    ko: GSPO의 폭(아래, 위) | 클리핑된 토큰 | 평가용 문제 정답률
    en: GSPO's widths (low, high) | Tokens clipped | Held-out accuracy
  cispo_result:
    src: hd6ea585618
    ko: 'CISPO: 버린 토큰 {clipped:.1%}, 평가용 문제 정답률 {accuracy:.0%}'
    en: 'CISPO: {clipped:.1%} of tokens dropped, held-out accuracy {accuracy:.0%}'
  first_ratio:
    src: h935c3cc7f1
    ko: 업데이트 전의 확률비(끝 막대는 2.4 이상)
    en: 'Ratio before any update (last bar: 2.4 and up)'
  token_count:
    src: hadac65ae01
    ko: 토큰 수
    en: Tokens
  figure.weights:
    src: h2e7504c18a
    ko: 네 응답의 토큰과, 변형마다 각 토큰이 받는 가중치의 히트맵. GRPO와 GSPO에서는 짧은 오답이 가장 진하고, Dr. GRPO와 DAPO는 고릅니다. GSPO에서는 긴 정답의 행 전체가 0입니다.
    en: The tokens of four responses, and heat maps of their weights under each variant. The short wrong answer is darkest under GRPO and GSPO, while Dr. GRPO and DAPO are even. Under GSPO, the long right answer's whole row is 0.
  figure.training:
    src: h7872b76677
    ko: 네 변형의 시드별 점그림. 클리핑된 토큰은 GSPO가 훨씬 많지만, 정답률은 이번 실행에서도 기록에서도 서로 가깝습니다.
    en: Dot plots of four variants, a dot for each seed. GSPO clips far more tokens, but the accuracies are close, both in this run and in the records.
  figure.lengths:
    src: h3685fc1e1c
    ko: 스텝에 따른 응답의 길이. GRPO에서는 정답이 짧아지고 오답이 길어지며, Dr. GRPO와 DAPO에서는 둘 다 그대로입니다.
    en: Response length against the step. Under GRPO right answers shrink and wrong ones grow. Under Dr. GRPO and DAPO both stay level.
  figure.loss_parts:
    src: hbea958a2d3
    ko: 시드별 점그림. 상한 높이기만 확률비가 1.2를 넘은 토큰을 일부 남기고, 토큰 단위 손실은 긴 응답의 가중치를 올립니다. 정답률은 비슷합니다.
    en: Dot plots over seeds. Only clip-higher keeps some tokens whose ratio passed 1.2, and the token-level loss raises the weight of long responses. Accuracy is similar.
  figure.batch_parts:
    src: hdac2dd24dc
    ko: 시드별 점그림. 동적 샘플링에서는 어드밴티지가 0인 토큰이 거의 없고, 완충 구간이 넓으면 중간 계산을 쓰는 응답이 줄어듭니다.
    en: Dot plots over seeds. Dynamic sampling leaves almost no tokens with an advantage of 0, and with the wide buffer fewer responses show scratch work.
  figure.gspo:
    src: hb39c973a07
    ko: 응답이 길수록 확률비의 곱은 넓게 퍼지면서 작아지고, 기하 평균이 클리핑 범위를 벗어나는 비율은 0으로 떨어집니다.
    en: As responses grow, the product of the ratios fans out and sinks, and the share of geometric means outside the clipping range falls to 0.
  figure.cispo:
    src: h5493e557c5
    ko: DAPO와 CISPO의 가중치 히트맵. 긴 정답의 첫 토큰만 달라서, DAPO에서는 0이고 CISPO에서는 이웃보다 큽니다.
    en: Heat maps of the weights under DAPO and CISPO. Only the long right answer's first token differs. It is 0 under DAPO, and larger than its neighbours under CISPO.
  figure.sampler:
    src: hd4b1525373
    ko: 왼쪽은 클리핑 범위 밖까지 퍼진 확률비의 히스토그램입니다. 오른쪽은 보정 방법별 정답률로, none이 가장 낮고 weighted가 그다음이며 recomputed와 recentred가 높습니다.
    en: On the left, a histogram of ratios that spills beyond the clipping range. On the right, accuracy by correction, lowest for none, then weighted, and high for recomputed and recentred.
  claim.four_times:
    src: h701901ef14
    ko: GRPO에서 짧은 오답의 토큰은 긴 오답의 토큰보다 네 배 세게 밀립니다.
    en: Under GRPO, the short wrong answer's tokens are pushed four times as hard as the long one's.
  claim.equal:
    src: h257f0a54c6
    ko: Dr. GRPO와 DAPO에서는 두 오답의 토큰이 같은 가중치를 받습니다.
    en: Under Dr. GRPO and DAPO, both wrong answers' tokens get the same weight.
  claim.zeros:
    src: h9a3a151399
    ko: GRPO가 버리는 토큰을 DAPO는 남기고, GSPO는 응답을 통째로 남기거나 버립니다.
    en: DAPO keeps a token that GRPO drops, and GSPO keeps or drops whole responses.
  claim.trap:
    src: hd95fdcfa94
    ko: 배치마다 한 번만 업데이트하면 같은 모델이 나오고, 여러 번 해야 달라집니다.
    en: One update a batch gives the same model; it takes several for them to differ.
  claim.all_learn:
    src: h30c2ee8605
    ko: 네 변형 모두 정답률이 크게 오릅니다.
    en: Accuracy rises a long way under all four variants.
  claim.clipping:
    src: h87ca9602d4
    ko: GRPO에서도 클리핑이 걸리고, GSPO에서는 훨씬 많이 걸립니다.
    en: Clipping fires under GRPO, and far more under GSPO.
  claim.overlap:
    src: h83678cd548
    ko: 기록에서 GRPO, Dr. GRPO, GSPO는 시드의 범위가 겹칩니다.
    en: In the records, the seeds of GRPO, Dr. GRPO and GSPO overlap.
  claim.dapo:
    src: h556c15fed1
    ko: 기록에서 DAPO는 GRPO보다 조금 높습니다.
    en: In the records, DAPO is a little above GRPO.
  claim.length_bias:
    src: h39ba9e3e10
    ko: GRPO에서 정답은 짧아지고 오답은 길어집니다.
    en: Under GRPO, right answers shrink and wrong ones grow.
  claim.no_bias:
    src: h7f942e17b4
    ko: Dr. GRPO와 DAPO에서는 길이가 그대로입니다.
    en: Under Dr. GRPO and DAPO, lengths stay put.
  claim.not_in_countdown:
    src: h1d1af37ea7
    ko: 카운트다운에서는 정답과 오답의 길이가 비슷합니다.
    en: On Countdown, right and wrong answers have similar lengths.
  claim.rare:
    src: he31e295a27
    ko: 상한은 확률이 낮은 토큰을 주로 막습니다.
    en: The ceiling mainly stops the less likely tokens.
  claim.kept:
    src: h461da9eff9
    ko: 상한을 높이면 GRPO가 버리는 토큰의 일부가 남습니다.
    en: Clip-higher keeps some of the tokens that GRPO drops.
  claim.long:
    src: hd5bb9c9ff8
    ko: 토큰 단위 손실은 긴 응답의 토큰이 받는 가중치를 올립니다.
    en: The token-level loss raises the weight of tokens in long responses.
  claim.close:
    src: hf8b5662400
    ko: 손실의 부품을 바꿔도 정답률의 차이는 작습니다.
    en: Switching a part of the loss makes little difference to accuracy.
  claim.dynamic:
    src: h66952a4e6f
    ko: 동적 샘플링은 응답을 더 뽑는 대신 어드밴티지가 0인 토큰을 거의 없앱니다.
    en: Dynamic sampling samples more, and all but removes the tokens with an advantage of 0.
  claim.narrow:
    src: h517b1fc0a9
    ko: 좁은 완충 구간에 들어가는 응답은 거의 없습니다.
    en: Hardly any response enters the narrow buffer.
  claim.wide:
    src: h5660465820
    ko: 완충 구간이 넓으면 중간 계산을 쓰는 응답이 크게 줄어듭니다.
    en: With the wide buffer, far fewer responses show scratch work.
  claim.spread:
    src: h419c546048
    ko: 긴 응답에서 곱은 넓게 퍼지고, 로그 확률비의 평균은 음수입니다.
    en: On long responses the product spreads widely, and the mean log-ratio is negative.
  claim.idle_width:
    src: hd0b3548f24
    ko: 기하 평균은 짧은 응답에서는 가끔 GRPO의 범위를 벗어나지만, 아주 긴 응답에서는 벗어나지 않습니다.
    en: The geometric mean sometimes leaves GRPO's range on short responses, but not on very long ones.
  claim.widths:
    src: h5130181d3b
    ko: 폭이 좁으면 클리핑되는 토큰이 훨씬 많습니다.
    en: Narrow widths clip far more tokens.
  claim.capped:
    src: h52ea60d571
    ko: CISPO에서 그 토큰의 가중치는 이웃의 1.28배입니다.
    en: Under CISPO, that token has 1.28 times its neighbour's weight.
  claim.cispo:
    src: h2a46795eb2
    ko: CISPO는 토큰을 버리지 않고도 학습합니다.
    en: CISPO learns, and drops no token.
  claim.mismatch:
    src: h7eac6e2e5f
    ko: 반올림한 샘플러를 쓰면 업데이트 전부터 많은 확률비가 클리핑 범위 밖에 있고, 배율은 대부분 0에 가깝습니다.
    en: With the rounded sampler, many ratios are outside the clipping range before any update, and most factors are near 0.
  claim.collapse:
    src: h76a867219f
    ko: 보정하지 않으면 학습이 무너지고, recentred로는 학습합니다.
    en: With no correction training collapses; with recentred it learns.
  claim.weights_alone:
    src: h8cb4de1545
    ko: 기록에서 weighted는 모든 시드가 recomputed와 recentred보다 한참 낮습니다.
    en: In the records, every seed of weighted is well below recomputed and recentred.
  grpo:
    src: h892f45a707
    ko: "GRPO"
    en: "GRPO"
  gspo:
    src: h5de34a9443
    ko: "GSPO"
    en: "GSPO"
  constant:
    src: h62f86102d5
    ko: "상수로 나눔"
    en: "Constant divisor"
  excess:
    src: hf68dded00b
    ko: "오답의 길이 - 온전한 풀이의 길이"
    en: "Wrong answer minus full working"
  long_share:
    src: h46859386da
    ko: "긴 응답이 받는 가중치의 몫"
    en: "Long responses' share of weight"
  ceiling_usual:
    src: h8e593aae08
    ko: "상한 1.2"
    en: "Ceiling of 1.2"
  ceiling_higher:
    src: h5ab65b0ad1
    ko: "상한 1.28"
    en: "Ceiling of 1.28"
  coins:
    src: h8310930185
    ko: "동전 던지기 보상"
    en: "A coin for a reward"
  entropy:
    src: h3c06e65dca
    ko: "토큰의 엔트로피"
    en: "Entropy of a token"
  waste:
    src: hd7f5235e76
    ko: "처음 12스텝의 평균 | 뽑은 그룹 | 학습에 쓰인 그룹 | 헛되이 뽑은 토큰"
    en: "Mean of the first 12 steps | Groups sampled | Groups learned from | Tokens sampled in vain"
  all_right:
    src: hdf4933b922
    ko: "모두 정답"
    en: "All right"
  all_wrong:
    src: ha0015fb507
    ko: "모두 오답"
    en: "All wrong"
  depth:
    src: h5486e644e2
    ko: "문제의 깊이"
    en: "Depth of the problem"
  tied_share:
    src: h0cbf990cf4
    ko: "동점 그룹의 비율"
    en: "Share of groups tied"
  batch_accuracy:
    src: hb1960f4a67
    ko: "뽑은 응답의 정답률"
    en: "Accuracy of sampled responses"
  responses_so_far:
    src: h9dd0ec6bc5
    ko: "그때까지 뽑은 응답 수"
    en: "Responses sampled so far"
  token_factors:
    src: hac1a91cc08
    ko: "토큰마다"
    en: "For each token"
  response_factors:
    src: hcd1bf5f1cf
    ko: "응답마다"
    en: "For each response"
  factor:
    src: h56e6e1bc38
    ko: "배율"
    en: "Factor"
  share:
    src: h1188390579
    ko: "전체에서 차지하는 몫"
    en: "Share"
  figure.chain_lengths:
    src: h2ce2c43ec6
    ko: "chain에서 스텝에 따른 변화. 오답은 GRPO에서도 상수로 나눌 때도 정답보다 길지만, 온전한 풀이의 길이 근처에서 멈춥니다. 긴 응답이 받는 가중치의 몫은 상수로 나눌 때 더 큽니다."
    en: "Training on chain. Wrong answers are longer than right ones under both GRPO and the constant divisor, but level off near the length of the full working. Long responses get more of the weight under the constant."
  figure.entropy:
    src: hca2406ac73
    ko: "스텝에 따른 엔트로피. 동전 던지기 보상에서는 상한이 1.28일 때 더 천천히 줄고, chain에서는 두 상한 모두 빠르게 떨어져 겹칩니다."
    en: "Entropy against the step. With a coin for a reward it falls more slowly under a ceiling of 1.28. On chain it drops fast under both ceilings, and the curves overlap."
  figure.ties:
    src: haa4e3eda21
    ko: "왼쪽은 깊이별 동점 그룹의 비율로, 얕은 쪽은 모두 정답이고 깊은 쪽은 모두 오답입니다. 동적 샘플링의 정답률은 스텝으로 보면 GRPO와 가깝고, 뽑은 응답 수로 보면 늦게 오릅니다."
    en: "On the left, tied groups by depth: all right at the shallow end, all wrong at the deep end. Dynamic sampling's accuracy is close to GRPO's by step, and climbs later by responses sampled."
  figure.ratios:
    src: h7696d9cc9a
    ko: "응답의 길이에 따른 확률비와 클리핑 범위. 토큰 확률비의 곱은 GRPO의 범위 밖으로 넓게 퍼지고, 기하 평균은 대부분 그 안에 듭니다. 확대한 셋째 그림에서는 기하 평균도 GSPO의 좁은 범위를 자주 벗어납니다."
    en: "Responses' ratios against their length, with the clipping ranges. The product of the token ratios spreads far outside GRPO's range, and the geometric mean mostly stays inside. A third, magnified panel shows that it often leaves GSPO's narrow range."
  figure.factors:
    src: ha6cd89347a
    ko: "왼쪽은 배율의 히스토그램으로, 응답별 배율은 대부분 0 근처이고 토큰별 배율은 1 근처가 많습니다. 오른쪽은 보정 방법별로 기록된 시드 세 개의 정답률입니다."
    en: "On the left, histograms of the factors: most responses' are near 0, while many tokens' are near 1. On the right, the recorded accuracy of three seeds under each correction."
  claim.wrong_longer:
    src: hd16efb5047
    ko: "chain에서는 무엇으로 나누든 오답이 정답보다 깁니다."
    en: "On chain, wrong answers are longer than right ones under either divisor."
  claim.no_excess:
    src: hfd007cee08
    ko: "나누는 수를 바꿔도 오답의 길이는 비슷합니다."
    en: "The divisor makes little difference to the length of wrong answers."
  claim.long_share:
    src: h0093e903fb
    ko: "상수로 나누면 긴 응답이 받는 가중치의 몫이 커집니다."
    en: "With a constant divisor, long responses get more of the weight."
  claim.coins:
    src: h6f37d63036
    ko: "동전 던지기 보상에서는 상한이 높을 때 엔트로피가 더 많이 남습니다."
    en: "With a coin for a reward, the higher ceiling keeps more entropy."
  claim.entropy_falls:
    src: h84e7c72433
    ko: "chain에서는 어느 상한에서나 엔트로피가 뚜렷이 떨어집니다."
    en: "On chain, entropy clearly falls under either ceiling."
  claim.entropy_alike:
    src: h7f64cd0335
    ko: "chain에서 두 상한의 엔트로피 차이는 떨어진 폭보다 훨씬 작습니다."
    en: "On chain, the gap in entropy between the ceilings is small beside its fall."
  claim.ties_at_ends:
    src: h52236124c0
    ko: "가장 얕은 문제는 모두 맞혀서, 가장 깊은 문제는 모두 틀려서 자주 동점이 됩니다."
    en: "The shallowest problems often tie as all right, and the deepest as all wrong."
  claim.fills:
    src: h00710d0ddd
    ko: "동적 샘플링은 그룹을 두 배 넘게 뽑아서 배치를 채웁니다."
    en: "Dynamic sampling fills the batch by sampling over twice as many groups."
  claim.still_wasted:
    src: hebad5b0b92
    ko: "동적 샘플링을 쓰든 안 쓰든 뽑은 토큰의 상당수가 버려집니다."
    en: "With or without dynamic sampling, many of the sampled tokens go to waste."
  claim.behind:
    src: hb5c32d9f8f
    ko: "뽑은 응답의 수가 같으면 초반에는 동적 샘플링이 뒤처집니다."
    en: "For the same number of sampled responses, dynamic sampling is behind at first."
  claim.gspo_range:
    src: h606c02f0cc
    ko: "기하 평균은 GRPO의 범위보다 GSPO의 범위를 훨씬 자주 벗어납니다."
    en: "The geometric mean leaves GSPO's range far more often than GRPO's."
  claim.narrower:
    src: h267e9e6245
    ko: "기하 평균은 곱보다 훨씬 드물게 클리핑 범위를 벗어납니다."
    en: "The geometric mean leaves the clipping range far less often than the product."
  claim.factors:
    src: hd1f20f8a4f
    ko: "응답별 배율은 대부분 0에 가깝고, 토큰별 배율은 그렇지 않습니다."
    en: "Most responses' factors are near 0, and most tokens' are not."
  claim.per_token:
    src: h88e68f54a0
    ko: "기록의 정답률은 어느 시드에서나 none, weighted, per_token, recomputed 순으로 높아집니다."
    en: "On every recorded seed, accuracy rises from none to weighted, per_token and recomputed."
  constant_mean.own_length:
    src: h55991298a3
    ko: 응답마다 자기 길이로 나누고 있습니다. 그것은 GRPO의 평균입니다. max_tokens로 나누세요.
    en: You divide each response by its own length, which is GRPO's average. Divide by max_tokens.
  constant_mean.real_tokens:
    src: h4d68d493ca
    ko: 실제 토큰의 수로 나누고 있습니다. 응답의 수와 max_tokens의 곱으로 나누세요.
    en: You divide by the number of real tokens. Divide by the number of responses times max_tokens.
  constant_mean.width:
    src: h98a4af8072
    ko: 행렬의 폭은 그 배치에서 가장 긴 응답에 따라 달라집니다. 상수인 max_tokens로 나누세요.
    en: The matrix's width depends on the batch's longest response. Divide by the constant max_tokens.
  constant_mean.summed:
    src: h29107da25b
    ko: 응답의 수 N으로도 나눠야 합니다.
    en: Divide by the number of responses, N, as well.
  constant_mean.no_mask:
    src: heeeec739c1
    ko: 패딩까지 더하고 있습니다. mask가 참인 자리만 더하세요.
    en: Your sum includes the padding. Add only the places where mask is true.
  constant_mean.sign:
    src: ha343dc5b75
    ko: 음수 부호는 loss_of가 붙입니다. 여기서는 빼세요.
    en: loss_of adds the minus sign. Leave it out here.
  token_mean.per_response:
    src: h6e8152ad5f
    ko: 응답마다 먼저 평균하면 GRPO의 평균이 됩니다. 모든 토큰을 더한 뒤 한 번만 나누세요.
    en: Averaging each response first gives GRPO's average. Add up all the tokens, then divide once.
  token_mean.padding_counted:
    src: hb358ca1704
    ko: 분모에 패딩의 자리까지 세고 있습니다. mask.sum()으로 나누세요.
    en: Your denominator counts the padding's places. Divide by mask.sum().
  token_mean.no_mask:
    src: hc82908bb4e
    ko: 패딩에 든 값이 합에 섞였습니다. mask가 참인 자리만 더하세요.
    en: Values in the padding got into your sum. Add only the places where mask is true.
  clipped_objective.symmetric:
    src: h45702993a0
    ko: 양쪽에 같은 폭을 쓰고 있습니다. 아래는 clip_low, 위는 clip_high입니다.
    en: You use one width on both sides. It is clip_low below and clip_high above.
  clipped_objective.swapped:
    src: hd2113753a8
    ko: 두 폭이 뒤바뀌었습니다. 상한은 1 + clip_high입니다.
    en: The two widths are swapped. The ceiling is 1 + clip_high.
  clipped_objective.widths_as_bounds:
    src: hff6e597109
    ko: 폭을 그대로 경계로 썼습니다. 경계는 1 - clip_low와 1 + clip_high입니다.
    en: You used the widths as bounds. The bounds are 1 - clip_low and 1 + clip_high.
  clipped_objective.no_minimum:
    src: h412927a63a
    ko: 자르지 않은 곱과 비교해 작은 쪽을 골라야, 잘못된 방향으로 간 토큰을 되돌릴 수 있습니다.
    en: Take the smaller of this and the unclipped product, so that a token that moved the wrong way is brought back.
  clipped_objective.sign:
    src: hf2f8fb774a
    ko: 손실이 아니라 키우려는 값 J를 돌려주세요. 음수 부호는 필요 없습니다.
    en: Return J, the value to increase, not the loss. It needs no minus sign.
  useful_groups.inverted:
    src: h4ae755a904
    ko: 거꾸로입니다. 보상이 갈리는 그룹이 True입니다.
    en: It is the other way round. A group whose rewards differ is True.
  useful_groups.only_zero:
    src: hd4fa6c2aa0
    ko: 모두 0점인 그룹만 버리고 있습니다. 모두 정답인 그룹도 동점입니다.
    en: You drop only the groups that all scored 0. An all-right group is tied too.
  useful_groups.only_extremes:
    src: hb03f16a1c4
    ko: 모두 같은 부분 점수를 받은 그룹도 어드밴티지가 0입니다. 보상끼리 서로 다른지를 보세요.
    en: A group with equal partial credit also has advantages of 0. Ask whether the rewards differ from one another.
  useful_groups.wrong_axis:
    src: hf8e5ca7c5c
    ko: 한 그룹은 한 행입니다. dim=1을 따라 비교하세요.
    en: A group is a row. Compare along dim=1.
  useful_groups.not_bool:
    src: hb6fcbbaaf7
    ko: 자리는 맞지만 참과 거짓이 아니라 숫자가 들어 있습니다. 숫자로 x[mask]를 하면 참인 자리가 아니라 0번과 1번 행을 고르거나 오류가 납니다. 결과에 .bool()을 붙이세요.
    en: The places are right, but they hold numbers, not True and False. With numbers, x[mask] picks rows 0 and 1 in place of the true places, or fails. Finish with .bool().
  useful_groups.one_direction:
    src: h735dbb15f8
    ko: 첫 보상과 한쪽 방향으로만 비교하고 있습니다. 첫 보상보다 높든 낮든 다른 보상이 있으면 동점이 아니니 !=로 비교하세요.
    en: You compare with the first reward in only one direction. Any reward that differs, higher or lower, breaks the tie, so compare with !=.
  overlong_penalty.sign:
    src: h963a5869d5
    ko: 보상에 더할 값이므로 0이거나 음수여야 합니다.
    en: This is added to the reward, so it must be 0 or negative.
  overlong_penalty.bonus:
    src: h9eea4c62e1
    ko: 짧은 응답이 양수를 받고 있습니다. 완충 구간 앞에서는 0입니다.
    en: Short responses get a positive value. Before the buffer it is 0.
  overlong_penalty.no_floor:
    src: h2ee5cffaa1
    ko: 제한을 넘은 뒤에도 계속 내려갑니다. -1에서 멈추세요.
    en: It keeps falling beyond the limit. Stop it at -1.
  overlong_penalty.starts_late:
    src: hef51eba0f3
    ko: 페널티가 제한에서 시작합니다. max_tokens - buffer에서 시작해 제한에서 -1이 되어야 합니다.
    en: Your penalty starts at the limit. It should start at max_tokens - buffer, and reach -1 at the limit.
  sequence_ratio.product:
    src: h42d1ded4af
    ko: 확률비의 곱을 구했습니다. 로그의 합을 응답의 길이로 나누세요.
    en: That is the product of the ratios. Divide the sum of the logs by the response's length.
  sequence_ratio.arithmetic:
    src: hc536252e0b
    ko: 산술 평균을 구했습니다. 로그를 먼저 평균하고 exp는 맨 나중에 하세요.
    en: That is the arithmetic mean. Average the logs first, and take exp last.
  sequence_ratio.no_mask:
    src: h34535f87f0
    ko: 평균에 패딩이 들어갔습니다. masked_mean을 쓰세요.
    en: The padding got into your mean. Use masked_mean.
  sequence_ratio.no_exp:
    src: h8293e6c6c9
    ko: 아직 확률비의 로그입니다. exp를 취하세요.
    en: That is still the ratio's logarithm. Take its exp.
  sequence_ratio.flat:
    src: h0a275ad753
    ko: 값은 맞습니다. [:, None]으로 모양을 [responses, 1]로 만드세요.
    en: The values are right. Make the shape [responses, 1] with [:, None].
