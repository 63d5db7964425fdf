# What L14's code shows.
schema_version: 1
texts:
  tally.result:
    src: h3e4c57a20a
    ko: "정답률이 학습 전에는 {before:.0%}, 전체 미세 조정 뒤에는 {full:.0%}, 파라미터의 {share:.1%}만 학습한 LoRA로는 {lora:.0%}입니다."
    en: "Accuracy is {before:.0%} before training, {full:.0%} after full fine-tuning, and {lora:.0%} with LoRA, which trains {share:.1%} as many parameters."
  step:
    src: h80bbdb5865
    ko: 스텝
    en: Step
  held_out_accuracy:
    src: h99cececc9c
    ko: 평가용 문제 정답률
    en: Held-out accuracy
  counts:
    src: hac99ba1aaa
    ko: '학습할 파라미터: {everything:,}개 → {adapter:,}개. 로짓의 가장 큰 변화: {change:.4f}'
    en: 'Trained parameters: {everything:,} → {adapter:,}. Largest change in a logit: {change:.4f}'
  merged:
    src: hdb108f4915
    ko: '병합한 모델: 파라미터 {parameters:,}개, 평가용 문제 정답률 {accuracy:.0%}'
    en: 'Merged model: {parameters:,} parameters, held-out accuracy {accuracy:.0%}'
  full:
    src: hbe9db7cb1a
    ko: 전체 미세 조정
    en: Full fine-tuning
  higher_rate:
    src: h571cc1c42f
    ko: LoRA, 학습률 10배
    en: LoRA, 10 times the rate
  same_rate:
    src: h07ced5c493
    ko: LoRA, 같은 학습률
    en: LoRA, the same rate
  short.full:
    src: hb662301d5f
    ko: 전체 조정
    en: Full
  short.lora:
    src: hc0f5e2c9f7
    ko: LoRA
    en: LoRA
  estimated:
    src: ha972b5747b
    ko: (추정)
    en: estimated
  measured:
    src: hea8f3dc348
    ko: (측정)
    en: measured
  rows:
    src: h9050352c2f
    ko: 한 번에 글 {rows}개
    en: '{rows} sequences at once'
  megabytes:
    src: h2bf0d9f946
    ko: 메모리 (MB)
    en: Memory (MB)
  estimated_gigabytes:
    src: hc936f52e10
    ko: 추정한 메모리 (GB)
    en: Estimated memory (GB)
  weights:
    src: h48720c8a0d
    ko: 가중치
    en: Weights
  adapter:
    src: h47c7cb50e3
    ko: 어댑터
    en: Adapter
  gradients:
    src: hfde1394819
    ko: 그래디언트
    en: Gradients
  optimiser:
    src: h5e28bc557d
    ko: 옵티마이저
    en: Optimiser
  activations:
    src: h9847b58680
    ko: 활성값
    en: Activations
  cache:
    src: ha40c14ef74
    ko: KV 캐시
    en: KV cache
  runtime:
    src: h7c9ec101bf
    ko: 프로그램 자체
    en: The program itself
  bits:
    src: hf2d3137188
    ko: 얼린 가중치의 비트 수 | 평가용 문제 정답률
    en: Bits in a frozen weight | Held-out accuracy
  plan.full:
    src: hbe9db7cb1a
    ko: 전체 미세 조정
    en: Full fine-tuning
  plan.lora:
    src: ha4ed2751d9
    ko: + LoRA
    en: + LoRA
  plan.bfloat16:
    src: h05ba5a6c53
    ko: + bfloat16
    en: + bfloat16
  plan.checkpointing:
    src: h2365077042
    ko: + 체크포인팅
    en: + checkpointing
  plan.qlora:
    src: he81ec53a55
    ko: + 4비트 (QLoRA)
    en: + 4 bits (QLoRA)
  arguments:
    src: h4500b795d0
    ko: TRL의 인자 | GRPO | Dr. GRPO | DAPO | GSPO
    en: TRL's argument | GRPO | Dr. GRPO | DAPO | GSPO
  changed_file:
    src: h57fdcdab36
    ko: state.pt가 매니페스트에 적힌 파일과 다릅니다.
    en: state.pt is not the file that the manifest describes.
  resumed:
    src: hf55e25d6cd
    ko: 제대로 이어 감
    en: Resumed properly
  new_optimiser:
    src: h3eaebf9931
    ko: 옵티마이저를 새로 만듦
    en: New optimiser
  short_plan:
    src: h0e0d94b7d2
    ko: 첫 구간의 일정이 짧음
    en: Short first schedule
  break:
    src: h34efcf1cb4
    ko: 저장하고 불러온 곳
    en: Saved and loaded
  distance:
    src: h48249bf2ce
    ko: 멈추지 않은 학습과의 거리
    en: Distance from the unbroken run
  figure.training:
    src: hee37f122b8
    ko: 스텝에 따른 평가용 문제 정답률. 학습률을 10배로 올린 LoRA는 전체 미세 조정과 비슷하게 오르고, 같은 학습률의 LoRA는 거의 제자리입니다.
    en: Held-out accuracy by step. LoRA with 10 times the learning rate climbs much as full fine-tuning does, while LoRA with the same rate barely moves.
  figure.memory:
    src: h06e5518c9b
    ko: 추정한 메모리와 측정한 메모리를 아래부터 가중치, 그래디언트, 옵티마이저, 활성값 순으로 쌓은 막대. 추정과 측정은 비슷하고, LoRA에서도 활성값은 거의 줄지 않습니다.
    en: Estimated and measured memory, stacked from the bottom as weights, gradients, optimiser and activations. The estimates are close to the measurements, and LoRA hardly shrinks the activations.
  figure.large:
    src: haaa8425779
    ko: Qwen3-4B 학습의 메모리 추정. LoRA는 그래디언트와 옵티마이저를, bfloat16은 가중치와 활성값과 캐시를, 체크포인팅은 활성값을, QLoRA는 가중치를 줄입니다. 어댑터는 너무 작아 보이지 않습니다.
    en: Estimated memory for training Qwen3-4B. LoRA cuts the gradients and the optimiser; bfloat16 the weights, activations and cache; checkpointing the activations; and QLoRA the weights. The adapter is too thin to see.
  figure.resume:
    src: hbfa442d055
    ko: 멈추지 않은 학습의 어댑터와의 거리. 제대로 이어 간 학습은 내내 0이고, 두 실수는 갈수록 멀어집니다.
    en: Each adapter's distance from the unbroken run's. The proper resume stays at 0, and the two mistakes drift away.
  claim.starts_unchanged:
    src: hd8f19afece
    ko: 어댑터를 붙인 직후에는 모델의 출력이 그대로입니다.
    en: A new adapter leaves the model's output unchanged.
  claim.lora_learns:
    src: h59996af7c8
    ko: 학습률을 올린 LoRA는 전체 미세 조정에 가깝게 배웁니다.
    en: With a higher learning rate, LoRA learns nearly as much as full fine-tuning.
  claim.same_rate:
    src: h9719ede037
    ko: 전체 미세 조정의 학습률을 그대로 쓴 LoRA는 훨씬 덜 배웁니다.
    en: With full fine-tuning's learning rate, LoRA learns far less.
  claim.merged:
    src: hbc1c3a0f0a
    ko: 병합한 모델은 크기가 원래와 같고 출력은 어댑터를 붙인 모델과 같습니다.
    en: The merged model has the original's size and the adapted model's output.
  claim.estimate:
    src: h86d21dd516
    ko: 메모리 추정은 측정값에 가깝습니다.
    en: The memory estimates are close to the measurements.
  claim.activations_stay:
    src: hd298786031
    ko: 한 번에 많은 글을 넣으면 LoRA로 아끼는 비율이 작아집니다.
    en: With many sequences at once, LoRA saves only a small share of the memory.
  claim.rounded_away:
    src: h1f58f44b17
    ko: bfloat16에서는 작은 변화가 쌓이지 않습니다.
    en: Small changes do not add up in bfloat16.
  claim.four_bits:
    src: habca25e9dd
    ko: 4비트에서는 정답률이 대부분 남고 2비트에서는 무너집니다.
    en: Most of the accuracy survives 4 bits, but not 2.
  claim.savings:
    src: h3bf38b0159
    ko: 방법을 하나 더할 때마다 메모리 추정이 줄어듭니다.
    en: Each added method lowers the memory estimate.
  claim.two_arguments:
    src: h10484d298a
    ko: GRPO와 Dr. GRPO는 TRL의 인자 두 개가 다릅니다.
    en: GRPO and Dr. GRPO differ in two of TRL's arguments.
  claim.exact:
    src: hf12d806fda
    ko: 이어 간 학습은 멈추지 않은 학습과 똑같습니다.
    en: The resumed run equals the unbroken one.
  claim.drift:
    src: h7131e9df1b
    ko: 새 옵티마이저는 스텝 4부터, 짧은 일정은 스텝 2부터 결과를 바꿉니다.
    en: A new optimiser changes the run from step 4, and a short schedule from step 2.
  lora_output.no_adapter:
    src: hd2d57dfed6
    ko: 원래 층의 출력만 있습니다. down과 up을 지나는 샛길의 출력을 더하세요.
    en: This is only the original layer. Add the side path through down and up.
  lora_output.no_weight:
    src: h9b4d65951e
    ko: 샛길의 출력만 있습니다. 원래 층의 출력 inputs @ weight.T에 더하세요.
    en: This is only the side path. Add it to the original layer's output, inputs @ weight.T.
  lora_output.no_scale:
    src: hc62b9eef5b
    ko: 배율이 빠졌습니다. 샛길의 출력에 alpha를 랭크로 나눈 값을 곱하세요.
    en: The scale is missing. Multiply the side path by alpha over the rank.
  lora_output.alpha_alone:
    src: h4a167d1237
    ko: alpha를 그대로 곱했습니다. 랭크로 나눠야 합니다.
    en: You multiplied by alpha itself. Divide it by the rank.
  lora_output.wrong_rank:
    src: hc898b6af58
    ko: 랭크는 down의 열 수가 아니라 행 수인 down.shape[0]입니다.
    en: The rank is the number of rows in down, down.shape[0], not its columns.
  lora_output.scales_both:
    src: hb9c4b56676
    ko: 배율이 원래 층의 출력에도 곱해졌습니다. 샛길에만 곱하세요.
    en: The scale multiplies the original layer too. Apply it only to the side path.
  training_bytes.no_adapter:
    src: h2c5119a427
    ko: 학습하는 파라미터도 가중치입니다. 하나에 4바이트씩 더하세요.
    en: Trained parameters are weights too. Add 4 bytes for each.
  training_bytes.frozen_gradients:
    src: hd3474568af
    ko: 얼린 파라미터에는 그래디언트가 없습니다. trained만 세세요.
    en: Frozen parameters have no gradients. Count only trained.
  training_bytes.one_mean:
    src: h44c3342658
    ko: Adam은 파라미터마다 수를 두 개 기억하므로 8바이트입니다.
    en: Adam remembers two numbers for each parameter, which makes 8 bytes.
  training_bytes.no_logits:
    src: h85fe828846
    ko: 로짓이 빠졌습니다. 토큰마다 vocabulary개가 4바이트씩 차지합니다.
    en: The logits are missing. Each token has vocabulary of them, at 4 bytes each.
  training_bytes.always_four:
    src: h8827960716
    ko: 얼린 파라미터와 중간 값의 크기는 4가 아니라 value_bytes입니다.
    en: A frozen parameter or an intermediate value takes value_bytes, not always 4.
  training_bytes.small_logits:
    src: hfc1f8b01d2
    ko: 로짓은 value_bytes와 상관없이 하나에 4바이트입니다.
    en: A logit takes 4 bytes, whatever value_bytes is.
  objective_arguments.loss_as_type:
    src: h6cf4cfc6c9
    ko: loss_type은 loss가 아니라 average로 정합니다.
    en: loss_type comes from average, not from loss.
  objective_arguments.always_scaled:
    src: h204885e09e
    ko: advantages가 centred이면 scale_rewards는 none이어야 합니다.
    en: When advantages is centred, scale_rewards must be none.
  objective_arguments.always_token:
    src: h783164947c
    ko: loss가 gspo이면 importance_sampling_level은 sequence여야 합니다.
    en: When loss is gspo, importance_sampling_level must be sequence.
  objective_arguments.none_passed:
    src: hcebc3010d7
    ko: clip_high가 None이면 epsilon_high에 clip의 값을 넣으세요.
    en: When clip_high is None, give epsilon_high the value of clip.
  card:
    src: hb2a85af900
    ko: 기록된 학습의 카드 | 값
    en: The recorded run's card | Value
  card.model:
    src: hf9f4d4113a
    ko: 모델
    en: Model
  card.revision:
    src: h5abcf2175f
    ko: 모델 파일의 버전
    en: Exact version of its files
  card.run:
    src: h2b8403841b
    ko: 학습
    en: Training
  card.settings:
    src: h87efd5a09b
    ko: '{steps}스텝, 랭크 {lora_rank}, 그룹 {group}, 응답 {max_tokens}토큰까지, 시드 {seed}'
    en: '{steps} steps, rank {lora_rank}, groups of {group}, up to {max_tokens} tokens, seed {seed}'
  card.cost:
    src: h16ff438e58
    ko: 시간과 장치
    en: Time and device
  card.time:
    src: h4d49f3b342
    ko: '{wall_seconds:.0f}초, {device}, 스레드 {threads}개'
    en: '{wall_seconds:.0f} s, {device}, {threads} thread'
  card.memory:
    src: h984d377d45
    ko: '메모리: 추정한 값, 측정한 최댓값'
    en: 'Memory: estimate, and measured peak'
  card.command:
    src: h20a3fa5bc5
    ko: 학습한 뒤 이 기록까지 저장하는 명령
    en: Command that also saves this record
  recorded:
    src: hc682f0bfa9
    ko: 미리 돌려 둔 기록
    en: a recorded run
  share:
    src: heaf3ea0086
    ko: 평가용 문제 중 비율
    en: Share of held-out problems
  right:
    src: ha94d3f6a02
    ko: 정답
    en: Correct
  cut_off:
    src: hd253fbe332
    ko: 중간에 잘림
    en: Cut off
  before:
    src: had04c82eff
    ko: 학습 전
    en: Before training
  after:
    src: ha64f932b39
    ko: 학습 후
    en: After training
  limit:
    src: h55f232f2e1
    ko: '{max_tokens}토큰'
    en: '{max_tokens} tokens'
  roomy:
    src: h55f232f2e1
    ko: '{max_tokens}토큰'
    en: '{max_tokens} tokens'
  begun:
    src: h3d419a03da
    ko: 앞부분 써 줌
    en: 'Equation

      begun'
  answers:
    src: h6dd07a26db
    ko: 질문 | 학습 전 | 채점 | 학습 후 | 채점
    en: Question | Before training | Correct | After training | Correct
  merged.gap:
    src: h6969092b19
    ko: "병합 전과 견준 로짓의 가장 큰 차이: {gap:.3f}"
    en: "Largest difference in a logit, against the unmerged model: {gap:.3f}"
  own.small:
    src: hc17b5ba4f6
    ko: "직접 쓴 손실로 학습한 평균 보상: 처음 두 스텝 {early:.2f} → 마지막 네 스텝 {later:.2f}"
    en: "Mean reward under your loss: {early:.2f} in the first two steps → {later:.2f} in the last four"
  claim.own_loss:
    src: h95fe7851c6
    ko: "직접 쓴 손실을 받은 트레이너에서 보상이 오릅니다."
    en: "Given your loss, the trainer raises the reward."
  claim.updates:
    src: h386dc9b5d9
    ko: "TRL의 스텝 수는 우리의 스텝 수에 배치당 업데이트 횟수를 곱한 값입니다."
    en: "TRL's steps are ours times the updates in a batch."
  same:
    src: h28bcc7fa90
    ko: "우리 설정 | 값 | TRL의 인자 | 값"
    en: "Our setting | Value | TRL's argument | Value"
  live.ours:
    src: h886da2cfff
    ko: "직접 쓴 손실"
    en: "Your loss"
  live.trl:
    src: ha1393abb06
    ko: "TRL의 GRPO"
    en: "TRL's GRPO"
  live.results:
    src: h4cbedfd6c4
    ko: "트레이너 | 학습 전 정답률 | 학습 후 정답률 | 평가를 포함한 시간(초)"
    en: "Trainer | Accuracy before | Accuracy after | Seconds, with evaluation"
  figure.live:
    src: hb97f8283dc
    ko: "SmolLM2를 직접 쓴 손실과 TRL로 학습할 때의 스텝별 보상. 스텝마다 뽑은 문제가 달라서 두 곡선이 따로 출렁입니다."
    en: "SmolLM2's reward by step, under your loss and under TRL. Each draws its own problems, so the curves swing separately."
  live.off:
    src: h98e7b21591
    ko: REAL_MODEL이 꺼져 있어서 건너뜁니다.
    en: Skipped, since REAL_MODEL is off.
  live:
    src: h5d6560737d
    ko: 직접 학습한 결과 | 정답률 | 잘린 응답의 비율
    en: This run | Accuracy | Share cut off
  verl:
    src: h95f760d8be
    ko: verl의 설정 (이름의 끝부분) | GRPO | DAPO | GSPO
    en: verl's setting (the end of its name) | GRPO | DAPO | GSPO
  figure.real:
    src: ha4e6115c3d
    ko: SmolLM2의 기록된 학습. 왼쪽에서는 잘린 응답이 줄고 정답률이 오릅니다. 오른쪽은 학습 전후의 정답률로, 학습 전의 모델은 토큰을 더 받아도 거의 그대로이지만 식의 앞부분을 써 주면 크게 오릅니다.
    en: 'SmolLM2''s recorded run. On the left, accuracy rises and fewer responses are cut off. On the right is accuracy before and after training: more tokens hardly help the untrained model, but beginning the equation for it does.'
  trl.ours:
    src: h4499bd0d3c
    ko: "직접 쓴 grpo_step"
    en: "Our grpo_step"
  trl.absent:
    src: had3a7db23f
    ko: "TRL 1.20과 PEFT가 설치되어 있지 않아서 건너뜁니다."
    en: "Skipped, since TRL 1.20 and PEFT are not installed."
  training_reward:
    src: h9293ab063d
    ko: "학습 중의 평균 보상"
    en: "Mean training reward"
  figure.trl:
    src: h4b2f9f0b5f
    ko: "같은 베이스 모델을 직접 쓴 코드와 TRL로 학습할 때의 스텝별 평균 보상. 두 곡선이 함께 올라 비슷한 높이에 닿습니다."
    en: "Mean reward by step, as our code and TRL train the same base model. The two curves climb together to a similar height."
  claim.trl:
    src: h4782c76475
    ko: "TRL로 학습해도 보상이 직접 쓴 코드와 비슷한 높이까지 오릅니다."
    en: "Under TRL, the reward rises to about the same height as under our code."
  ladder.plain:
    src: had04c82eff
    ko: "학습 전"
    en: "Untrained"
  ladder.roomy:
    src: h9dedc52958
    ko: "학습 전, {max_tokens}토큰"
    en: "Untrained, {max_tokens} tokens"
  ladder.greedy:
    src: h6234f812b9
    ko: "학습 전, 그리디"
    en: "Untrained, greedy"
  ladder.begun:
    src: h3276c5901c
    ko: "학습 전, 식 써 줌"
    en: "Untrained, equation begun"
  ladder.begun_greedy:
    src: hc9b90ad070
    ko: "학습 전, 식 써 줌, 그리디"
    en: "Untrained, begun, greedy"
  ladder.trained:
    src: ha64f932b39
    ko: "학습 후"
    en: "Trained"
  ladder.trained_begun:
    src: h5307f222f4
    ko: "학습 후, 식 써 줌, 그리디"
    en: "Trained, begun, greedy"
  figure.ladder:
    src: h4a0fc582d0
    ko: "SmolLM2의 기록된 학습. 왼쪽에서는 시드 세 개 모두 잘린 응답이 줄고 정답률이 오릅니다. 오른쪽에서 학습 전의 모델은 식의 앞부분을 써 주면 크게 나아지지만 학습한 모델에는 못 미칩니다."
    en: "SmolLM2's recorded runs. On the left, on all three seeds, accuracy rises and fewer responses are cut off. On the right, beginning the equation helps the untrained model a lot, but leaves it short of the trained one."
  claim.beyond_form:
    src: h03b4f1cf90
    ko: "식을 써 주고 그리디 디코딩을 써도 학습한 모델이 더 많이 맞힙니다."
    en: "Even with the equation begun and greedy decoding, the trained model gets more right."
  seeded:
    src: h59bc2b6d5a
    ko: "학습 후, 시드 {seed}"
    en: "Trained, seed {seed}"
  arithmetic:
    src: h2d75011ecf
    ko: "모델 | 정답(10~49끼리) | 너무 큰 답 | 너무 작은 답 | 정답(50~89끼리)"
    en: "Model | Right, on numbers 10 to 49 | Too high | Too low | Right, on numbers 50 to 89"
  claim.overshoots:
    src: h50edc32518
    ko: "너무 큰 답은 절반 넘게 줄고, 큰 수의 정답률은 거의 그대로입니다."
    en: "Answers that are too high fall by over half, and accuracy on the larger numbers hardly moves."
  claim.real_learns:
    src: h879be88840
    ko: 기록된 학습에서 정답률은 크게 오르고 잘린 응답은 크게 줄었습니다.
    en: In the recorded run, accuracy rose and cut-off responses fell, both by a lot.
  claim.form:
    src: h62aad3ce0b
    ko: 토큰을 더 주는 것은 도움이 되지 않고, 답의 형식만으로 상승분의 절반 넘게 설명됩니다.
    en: More tokens hardly help, and the form of the answer alone explains over half of the gain.
  claim.few_settings:
    src: hc05380c0c0
    ko: 세 알고리즘의 verl 설정은 대부분 같습니다.
    en: The three algorithms share most of their verl settings.
  grpo_loss.sign:
    src: h2c0768df8c
    ko: 부호가 반대입니다. 옵티마이저는 손실을 줄이므로, 이대로면 좋은 응답의 확률이 내려갑니다.
    en: The sign is flipped. The optimiser makes the loss smaller, so this would make good responses less likely.
  grpo_loss.no_clip:
    src: h8bb144f145
    ko: 클리핑이 빠졌습니다. 확률비를 clamp로 자른 항도 만들고 둘 중 작은 쪽을 고르세요.
    en: Clipping is missing. Also build the term with the ratio clamped, and take the smaller of the two.
  grpo_loss.no_minimum:
    src: hc721b949a4
    ko: 자른 항만 쓰면 잘못된 방향으로 간 토큰도 그래디언트를 잃습니다. 자르지 않은 항과 비교해 작은 쪽을 고르세요.
    en: With the clipped term alone, a token that moved the wrong way loses its gradient too. Take the smaller of it and the unclipped term.
  grpo_loss.maximum:
    src: hc72100c680
    ko: 두 항 중 큰 쪽을 골랐습니다. 부호를 뒤집기 전에 작은 쪽을 골라야 합니다.
    en: You took the larger term. Take the smaller one, before flipping the sign.
  grpo_loss.minimum_too_early:
    src: h9481223d9b
    ko: 어드밴티지를 곱한 뒤에 작은 쪽을 고르세요. 음수를 곱하면 대소가 뒤집힙니다.
    en: Take the minimum after multiplying by the advantage. A negative factor reverses the order.
  grpo_loss.fixed_clip:
    src: h78b8ca016c
    ko: 클리핑 범위를 숫자로 적었습니다. 인자 clip을 쓰세요.
    en: The clipping range is a fixed number. Use the clip argument.
  grpo_loss.no_mask:
    src: h45d808c85e
    ko: 프롬프트와 빈칸까지 토큰 수에 넣고 있습니다. masked_mean으로 모델이 쓴 토큰만 평균하세요.
    en: Your average counts the prompt and the padding. Use masked_mean to average only the tokens that the model wrote.
  grpo_loss.token_mean:
    src: h007557c327
    ko: 모든 토큰을 한꺼번에 평균하면 긴 응답의 비중이 커집니다. 응답마다 먼저 평균한 뒤 응답끼리 평균하세요.
    en: One mean over all tokens gives long responses more weight. Average within each response first, then over responses.
  grpo_loss.summed:
    src: h34ea15029c
    ko: 평균할 자리에서 더했습니다. 토큰에 걸쳐서도, 응답에 걸쳐서도 평균합니다.
    en: You summed where a mean belongs. Average over tokens, and over responses too.
  grpo_loss.no_exp:
    src: h0085bc4c98
    ko: 입력은 로그 확률입니다. 확률비는 둘을 뺀 값에 exp를 취해서 구합니다.
    en: The inputs are log-probabilities. The ratio is exp of their difference.
  grpo_loss.inverted_ratio:
    src: hfa92274b8a
    ko: 확률비의 분자와 분모가 바뀌었습니다. 지금의 정책이 분자입니다.
    en: The ratio is upside down. The current policy is the numerator.
