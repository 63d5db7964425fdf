# What L19's code shows.
schema_version: 1
texts:
  tally.result:
    src: h0be03fb746
    ko: "반복문 grpo_loop로 학습하자 평가용 문제의 정답률이 {before:.0%}에서 {after:.0%}까지 올랐습니다."
    en: "With grpo_loop, held-out accuracy went from {before:.0%} to {after:.0%}."
  step:
    src: h80bbdb5865
    ko: "스텝"
    en: "Step"
  accuracy:
    src: h99cececc9c
    ko: "평가용 문제 정답률"
    en: "Held-out accuracy"
  reward:
    src: h9293ab063d
    ko: "학습 중의 평균 보상"
    en: "Mean training reward"
  entropy:
    src: h8fb1ea2337
    ko: "엔트로피"
    en: "Entropy"
  ratio_gap:
    src: h9f9f299023
    ko: "확률비 오차"
    en: "Ratio gap"
  tied_groups:
    src: h0cbf990cf4
    ko: "동점 그룹의 비율"
    en: "Share of tied groups"
  gradient_norm:
    src: hec1b2faf08
    ko: "그래디언트의 크기"
    en: "Gradient norm"
  healthy:
    src: h2ac20e82ff
    ko: "정상 실행"
    en: "Healthy"
  healthy_band:
    src: h29eab3df3a
    ko: "정상 실행의 범위"
    en: "Range of healthy runs"
  run:
    src: h0e498e5850
    ko: "실행 {name}"
    en: "Run {name}"
  yours:
    src: h2218a40d07
    ko: "grpo_loop"
    en: "grpo_loop"
  before_repair:
    src: h4e67588668
    ko: "고치기 전"
    en: "Before the repair"
  after_repair:
    src: hd5fa50a043
    ko: "고친 뒤"
    en: "After the repair"
  samples:
    src: h54c7419dea
    ko: "프롬프트 | 마지막 스텝의 응답과 그 보상"
    en: "Prompt | The last step's responses, each with its reward"
  probes:
    src: h51ec5bbf7a
    ko: "반복문 | constant: 기대 보상 | paired: 기대 보상 | tied: 그래디언트의 크기"
    en: "Loop | constant: expected reward | paired: expected reward | tied: gradient norm"
  trainers:
    src: h9321162772
    ko: "학습기 | 엔트로피 | 첫 업데이트의 확률비 오차 | 둘째 업데이트의 확률비 오차 | 동점 그룹의 비율"
    en: "Trainer | Entropy | Ratio gap, first update | Ratio gap, second update | Share of tied groups"
  exact_sampler:
    src: h9d52d0642b
    ko: "기본 설정"
    en: "As it comes"
  rounded_sampler:
    src: hdce137f2e9
    ko: "가중치를 반올림한 샘플러"
    en: "With a rounded sampler"
  figure.healthy:
    src: hd4f4e363c4
    ko: "정상 실행의 여섯 곡선. 정답률과 보상은 1 가까이 오르고, 엔트로피는 서서히 내려가며, 확률비 오차는 0에 머뭅니다. 끝 무렵에는 그룹이 대부분 동점이 됩니다."
    en: "Six curves of healthy runs. Accuracy and reward climb to nearly 1, entropy falls gradually, and the ratio gap stays at 0. Near the end, most groups are tied."
  figure.a:
    src: h3212541761
    ko: "실행 A의 여섯 곡선. 정답률과 엔트로피가 처음 값 그대로입니다. 동점이 아닌 그룹이 있는데도 그래디언트의 크기가 0입니다."
    en: "Run A's six curves. Accuracy and entropy stay where they began. The gradient norm is 0, though some groups are not tied."
  figure.b:
    src: hdb3b302e92
    ko: "실행 B의 여섯 곡선. 정답률과 보상이 0.25 근처까지 오른 뒤 멈춥니다. 그래디언트는 있고 확률비 오차는 0입니다."
    en: "Run B's six curves. Accuracy and reward rise to about 0.25 and stop. There is a gradient, and the ratio gap is 0."
  figure.c:
    src: h8536e3e8c2
    ko: "실행 C의 여섯 곡선. 보상은 1 가까이 오르는데 정답률은 0 근처에 머뭅니다."
    en: "Run C's six curves. The reward climbs to nearly 1, while accuracy stays near 0."
  figure.d:
    src: h5a19badec2
    ko: "실행 D의 여섯 곡선. 처음 몇 스텝에 엔트로피가 급히 떨어져 그룹이 거의 다 동점이 되고, 정답률은 낮은 채로 멈춥니다."
    en: "Run D's six curves. Entropy plunges in the first few steps, nearly all groups tie, and accuracy stops low."
  figure.e:
    src: h404a683c96
    ko: "실행 E의 여섯 곡선. 정답률은 오르지만 확률비 오차가 처음부터 0이 아니고 학습하면서 커집니다."
    en: "Run E's six curves. Accuracy rises, but the ratio gap is above 0 from the start, and grows with training."
  figure.f:
    src: h7116fa2986
    ko: "실행 F의 여섯 곡선. 그래디언트의 크기가 정상 실행의 몇 배로 커지고, 그룹이 동점이 되어도 내려오지 않습니다."
    en: "Run F's six curves. The gradient norm grows to several times the healthy one, and does not come down when groups tie."
  figure.g:
    src: hb50547c007
    ko: "실행 G의 여섯 곡선. 어느 것이나 정상 실행과 비슷합니다."
    en: "Run G's six curves. Each is much like the healthy runs'."
  figure.repairs:
    src: heda705b5af
    ko: "일곱 실행에서 고장을 드러낸 측정값을 고치기 전과 뒤로 비교합니다. 어느 실행에서나 고친 뒤에는 증상이 사라집니다."
    en: "For each of the seven runs, the measurement that exposed its fault, before and after the repair. In each, the symptom goes away."
  figure.yours:
    src: h709731d63e
    ko: "grpo_loop의 여섯 곡선을 정상 실행의 범위 위에 그렸습니다."
    en: "The six curves of grpo_loop, over the range of the healthy runs."
  tied_probe:
    src: h3cb2e39866
    ko: "tied 탐침의\n그래디언트"
    en: "Gradient on\nthe tied probe"
  claim.healthy:
    src: hbcdcc88781
    ko: "정상 실행은 세 시드 중 둘 이상에서 과제를 배우고, 확률비 오차는 반올림 오차 수준입니다."
    en: "Healthy runs learn the task on at least two of three seeds, and their ratio gap is mere rounding."
  claim.a:
    src: h6dd3d9dc98
    ko: "실행 A는 동점이 아닌 그룹이 있는데도 그래디언트가 0입니다."
    en: "Run A's gradient is 0, though some groups are not tied."
  claim.b:
    src: hf0907f6e53
    ko: "실행 B의 정답률은 아무 글자나 쓸 때의 값 근처에서 멈춥니다."
    en: "Run B's accuracy stops near that of writing any one letter."
  claim.c:
    src: h3ceb7932ed
    ko: "실행 C는 보상이 높은데 정답률이 낮습니다."
    en: "Run C has a high reward and a low accuracy."
  claim.d:
    src: hc338fa9aef
    ko: "실행 D는 엔트로피가 일찍 떨어지고 정답률이 낮은 채로 멈춥니다."
    en: "Run D loses its entropy early, and its accuracy stops low."
  claim.e:
    src: h26e4d2eb33
    ko: "실행 E는 배우지만 확률비 오차가 0이 아닙니다."
    en: "Run E learns, but its ratio gap is not 0."
  claim.f:
    src: hcb3f0cf34c
    ko: "실행 F는 그래디언트가 정상 실행보다 훨씬 커지고, 정답률은 그에 못 미칩니다."
    en: "Run F's gradient grows far beyond the healthy runs', and its accuracy falls short of theirs."
  claim.g:
    src: hebfbb39ba9
    ko: "실행 G는 정상 실행처럼 과제를 배웁니다."
    en: "Run G learns the task as healthy runs do."
  claim.probes:
    src: h82c28c5f0f
    ko: "탐침의 결과가 정상 실행, B, G를 서로 구별합니다."
    en: "The probes tell the healthy loop, B and G apart."
  claim.repairs:
    src: h9334959c00
    ko: "고친 뒤에는 일곱 증상이 모두 사라집니다."
    en: "After the repairs, all seven symptoms are gone."
  claim.yours:
    src: h983c05b193
    ko: "grpo_loop는 세 시드 중 둘 이상에서 과제를 배웁니다."
    en: "grpo_loop learns the task on at least two of three seeds."
  claim.trainers:
    src: h1fd43edf89
    ko: "첫 업데이트의 확률비 오차는 샘플러가 다를 때만 0에서 벗어납니다."
    en: "At the first update, the ratio gap leaves 0 only when the sampler differs."
  claim.folder:
    src: h84116f26a5
    ko: "학습률이 너무 큰 실행의 기록에서 엔트로피 붕괴를 찾아냅니다."
    en: "Entropy collapse is found in the record of a run whose learning rate is too high."
  diagnosis.none:
    src: hc75ed5e627
    ko: "○ 실행 {run}: 아직 진단하지 않았습니다. 물음표 자리에 용의자의 이름을 적고 이 셀을 다시 실행하세요."
    en: "○ Run {run}: no diagnosis yet. Put a suspect's name in place of the question mark, and run this cell again."
  diagnosis.unknown:
    src: h347e6f6efc
    ko: "'{guess}': 용의자 표에 없는 이름입니다. 다음 가운데 고르세요: {suspects}"
    en: "'{guess}' is not in the table of suspects. Choose from: {suspects}"
  diagnosis.right:
    src: h15b919d87d
    ko: "✓ 실행 {run}의 진단이 맞습니다. {shows} 이제 코드에서 그 줄을 찾아보세요."
    en: "✓ That is run {run}'s fault. {shows} Now find the line in the code."
  diagnosis.wrong:
    src: h232d7fc97f
    ko: "✗ 실행 {run}의 고장은 {guess} 쪽이 아닙니다. {shows}\n  힌트: {look}"
    en: "✗ Run {run}'s fault is not {guess}. {shows}\n  Hint: {look}"
  shows.advantage_axis:
    src: hbe1dc39146
    ko: "그 고장이 있으면 곡선은 멀쩡해도 tied 탐침에서 그래디언트가 생기고, 나머지 두 탐침은 통과합니다."
    en: "With that fault the curves can look well, but the tied probe gives a gradient while the other two pass."
  shows.greedy:
    src: h3b70584b69
    ko: "그 고장이 있으면 한 그룹의 응답이 모두 같아서, 첫 스텝부터 모든 그룹이 동점입니다."
    en: "With that fault a group's responses are identical, so every group is tied from the first step."
  shows.learning_rate:
    src: h9de547abe2
    ko: "그 고장이 있으면 엔트로피가 몇 스텝 만에 떨어지고, 배우기도 전에 그룹이 동점이 됩니다."
    en: "With that fault entropy plunges within a few steps, and groups tie before the task is learned."
  shows.leftover_gradient:
    src: hed617994b2
    ko: "그 고장이 있으면 그래디언트의 크기가 불어나고, 그룹이 모두 동점인 스텝에도 0이 되지 않습니다."
    en: "With that fault the gradient norm builds up, and is not 0 even on a step whose groups are all tied."
  shows.loose_reward:
    src: h0295f6c72b
    ko: "그 고장이 있으면 보상은 오르는데 정답률이 따라오지 않고, 틀린 응답이 만점을 받습니다."
    en: "With that fault the reward climbs and accuracy does not follow: wrong responses get full marks."
  shows.misaligned:
    src: h8a3a9e81d9
    ko: "그 고장이 있으면 한 그룹의 똑같은 응답이 서로 다른 보상을 받고, 프롬프트를 읽어야 하는 부분만 배우지 못합니다."
    en: "With that fault identical responses in a group get different rewards, and only what needs the prompt goes unlearned."
  shows.old_logprobs:
    src: hd21f9eb7df
    ko: "그 고장이 있으면 동점이 아닌 그룹이 있어도 그래디언트가 정확히 0입니다."
    en: "With that fault the gradient is exactly 0, even when some groups are not tied."
  shows.shift:
    src: h231e94015b
    ko: "그 고장이 있으면 확률비 오차가 0이 아니고, 엉뚱한 자리의 확률을 업데이트하므로 과제도 배우지 못합니다."
    en: "With that fault the ratio gap is not 0, and the task goes unlearned too, since the wrong place's probability is updated."
  shows.sign:
    src: hd4df95661d
    ko: "그 고장이 있으면 정답을 피하도록 배워서, 보상과 정답률이 함께 처음보다 낮아집니다."
    en: "With that fault the model learns to avoid right answers, so reward and accuracy both fall below where they began."
  shows.temperature:
    src: he2433255a4
    ko: "그 고장이 있으면 과제는 배우더라도 확률비 오차가 0이 아닙니다."
    en: "With that fault the ratio gap is not 0, though the task may still be learned."
  look.A:
    src: h268065dfa1
    ko: "그래디언트의 크기를 본 다음, 동점 그룹의 비율로 그 값을 설명할 수 있는지 따져 보세요."
    en: "Look at the gradient norm. Can the share of tied groups account for it?"
  look.B:
    src: h03cc50a72c
    ko: "표의 응답을 직접 채점해 보고, 받은 보상과 비교해 보세요."
    en: "Mark the table's responses yourself, and compare with the rewards that they got."
  look.C:
    src: h1a3d9b2065
    ko: "표에서 만점을 받은 응답들의 공통점을 찾아보세요."
    en: "In the table, what do the responses with full marks have in common?"
  look.D:
    src: h4607206063
    ko: "엔트로피가 정상 실행보다 몇 배나 빨리 떨어지는지 보세요."
    en: "See how many times faster entropy falls than in the healthy runs."
  look.E:
    src: h8a04b0f8be
    ko: "꼭 0이어야 하는 곡선을 찾고, 그런데도 과제를 배웠는지 보세요."
    en: "Find the curve that must be 0, then see whether the task was learned all the same."
  look.F:
    src: h13d1ce64a2
    ko: "그룹이 거의 다 동점이 된 뒤의 그래디언트를 정상 실행과 비교해 보세요."
    en: "Compare the gradient with the healthy runs', once nearly all groups are tied."
  look.G:
    src: h41461fca52
    ko: "tied 탐침에서 서로 다른 보상은 어느 응답들 사이에만 있는지 생각해 보세요."
    en: "On the tied probe, between which responses do rewards differ at all?"
  symptom.watch_count:
    src: h118471a1f9
    ko: "{steps}스텝 동안 watch를 {calls}번 불렀습니다. 스텝마다 첫 backward() 바로 뒤에 한 번만 부르세요."
    en: "In {steps} steps, watch was called {calls} times. Call it once a step, right after the first backward()."
  symptom.watch_early:
    src: h1bbcdfb32e
    ko: "watch를 불렀을 때 model에 그래디언트가 없었습니다. backward() 뒤, zero_grad() 앞에서 부르고, 복사본이 아니라 받은 model을 학습시키세요."
    en: "When watch was called, model held no gradient. Call it after backward() and before zero_grad(), and train the model that was given, not a copy."
  symptom.watch_arguments:
    src: hece7566c70
    ko: "watch에는 그 업데이트에 쓴 롤아웃, 그 tokens와 모양이 같은 logprobs, 모양이 [prompts, group]인 보상 텐서를 차례로 주세요."
    en: "Give watch the rollout of that update, logprobs in the shape of its tokens, and a tensor of rewards, [prompts, group], in that order."
  symptom.ratio:
    src: h07b2510313
    ko: "fading 탐침: 업데이트하기 전인데 확률비가 1에서 {gap:.2g}만큼 벗어났습니다. 뽑을 때와 다시 계산할 때의 온도, 그리고 로그 확률과 토큰의 자리가 맞는지 보세요."
    en: "The fading probe: before any update, a ratio was {gap:.2g} away from 1. Check that sampling and scoring use one temperature, and that log-probs line up with their tokens."
  symptom.not_finite:
    src: h67b3c1d940
    ko: "fading 탐침: 가중치가 NaN이나 무한대가 되었습니다. 동점 그룹에서 0으로 나누고 있지 않은지 보세요."
    en: "The fading probe: the weights became NaN or infinite. Look for a division by 0 in tied groups."
  symptom.alike:
    src: h7ca1d9ca42
    ko: "fading 탐침: 학습하지 않은 모델인데 모든 그룹이 동점입니다. 온도가 0은 아닌지, 그룹에 응답이 여럿인지, reward의 인자 순서가 맞는지 보세요."
    en: "The fading probe: every group was tied, with an untrained model. Check that the temperature is not 0, that a group has several responses, and the order of reward's arguments."
  symptom.no_gradient:
    src: h5c6bd6cbee
    ko: "fading 탐침: 보상이 갈렸는데 그래디언트가 0입니다. 확률비의 분모가 그래디언트가 흐르지 않는 상수인지 보세요."
    en: "The fading probe: rewards differed, yet the gradient was 0. Check that the ratio's denominator is a constant, with no gradient."
  symptom.leftover:
    src: hc6448f8e7e
    ko: "fading 탐침: 보상이 모두 0인 스텝에도 그래디언트의 크기가 {norm:.2g}입니다. 앞 스텝의 그래디언트를 지우지 않았거나, 손실에 보상과 무관한 항이 있습니다."
    en: "The fading probe: on a step whose rewards were all 0, the gradient norm was {norm:.2g}. An earlier gradient was not cleared, or the loss has a term that ignores the reward."
  symptom.unmoved:
    src: hd68f9ef58f
    ko: "fading 탐침: 그래디언트는 있는데 가중치가 그대로입니다. 이 모델의 옵티마이저로 step()을 부르는지 보세요."
    en: "The fading probe: there was a gradient, but no weight changed. Check that step() is called on this model's optimiser."
  symptom.inflated:
    src: hc72e07f362
    ko: "constant 탐침: 반복문이 매긴 보상은 {reported:.2f}인데 실제 기대 보상은 {score:.2f}입니다. 응답을 손대지 않고 그대로 reward에 넘기는지 보세요."
    en: "The constant probe: the loop paid {reported:.2f}, but the true expected reward is {score:.2f}. Check that reward is given each response whole and unchanged."
  symptom.backwards:
    src: h74234ef600
    ko: "constant 탐침: 기대 보상이 {start:.2f}에서 {score:.2f}까지 떨어졌습니다. 손실의 부호를 보세요. 부호가 맞다면 학습률이 너무 큽니다."
    en: "The constant probe: the expected reward fell from {start:.2f} to {score:.2f}. Check the loss's sign. If that is right, the learning rate is too high."
  symptom.collapse:
    src: h85101dea39
    ko: "{probe} 탐침: 엔트로피가 몇 스텝 만에 절반 아래로 떨어졌고, 기대 보상은 {score:.2f}에서 멈췄습니다(목표 {goal}). 학습률이나 스텝당 업데이트 횟수를 줄여 보세요."
    en: "The {probe} probe: entropy halved within a few steps, and the expected reward stopped at {score:.2f} (the goal is {goal}). Try a lower learning rate, or fewer updates a step."
  symptom.constant:
    src: ha6542656fe
    ko: "constant 탐침: 늘 같은 글자만 쓰면 되는데 기대 보상이 {score:.2f}에 그쳤습니다(목표 {goal}). 어드밴티지가 제 응답의 행에 곱해지는지, 학습률이 너무 작지 않은지 보세요."
    en: "The constant probe: one fixed letter would do, yet the expected reward reached only {score:.2f} (the goal is {goal}). Check that each advantage meets its own response's row, and that the learning rate is not too low."
  symptom.paired:
    src: h05da83ba56
    ko: "paired 탐침: constant는 배웠지만, 프롬프트를 읽어야 하자 기대 보상이 {score:.2f}에 그쳤습니다(목표 {goal}). 응답마다 제 프롬프트로 채점하는지 보세요."
    en: "The paired probe: constant was learned, but once the prompt mattered the expected reward reached only {score:.2f} (the goal is {goal}). Check that each response is scored against its own prompt."
  symptom.tied:
    src: h4096ab3cab
    ko: "tied 탐침: 그룹이 모두 동점인데 그래디언트의 크기가 {norm:.2g}입니다. 베이스라인이 같은 프롬프트의 응답들에서만 나오는지 보세요."
    en: "The tied probe: every group was tied, yet the gradient norm was {norm:.2g}. Check that the baseline comes only from responses to the same prompt."
  symptom.letters:
    src: hc3f8029ab9
    ko: "letters 탐침: 앞의 탐침은 모두 통과했지만 본 과제의 정답률이 {score:.2f}에 그쳤습니다(목표 {goal}). 스텝마다 프롬프트를 새로 고르는지, 학습률이 알맞은지 보세요."
    en: "The letters probe: the other probes passed, but accuracy on the real task reached only {score:.2f} (the goal is {goal}). Check that each step draws new prompts, and the learning rate."
  symptom.three_rewards:
    src: hee807e8cd9
    ko: "프롬프트와 응답을 받아 수를 돌려주는 함수 세 개를 constant, paired, tied 순서로 돌려주세요."
    en: "Return three functions, in the order constant, paired, tied. Each takes a prompt and a response, and returns a number."
  symptom.one_letter:
    src: h1d3f7cf57b
    ko: "{probe}: 프롬프트마다 한 글자짜리 응답 하나에만 1을 주고 나머지에는 0을 주어야 합니다. in이나 startswith는 더 긴 응답도 통과시킵니다."
    en: "{probe}: for each prompt, just one response of one letter must get 1, and the rest 0. Both in and startswith also let longer responses through."
  symptom.not_constant:
    src: h1df1e04457
    ko: "constant: 정답이 프롬프트에 따라 다릅니다. 프롬프트를 읽지 않고도 배울 수 있어야 합니다."
    en: "constant: the right answer depends on the prompt. It must be learnable without reading that."
  symptom.not_paired:
    src: h1eb6fd42e1
    ko: "paired: 두 프롬프트의 정답이 같아서, 프롬프트를 읽지 못하는 반복문도 통과합니다."
    en: "paired: both prompts have the same answer, so a loop that cannot use the prompt would pass."
  symptom.not_tied:
    src: hc7c0b80119
    ko: "tied: 한 프롬프트 안에서 응답에 따라 보상이 달라지므로, 올바른 GRPO에도 그래디언트가 생깁니다."
    en: "tied: for one prompt the reward varies with the response, so right GRPO would have a gradient too."
  symptom.no_contrast:
    src: h7fa0c7598d
    ko: "tied: 두 프롬프트의 보상이 같아서, 다른 문제끼리 비교하는 반복문도 통과합니다."
    en: "tied: both prompts get the same reward, so a loop that compares across problems would pass."
  sampled_entropy.sign:
    src: h8e3596e9dc
    ko: "로그 확률은 0 이하이고 엔트로피는 0 이상입니다. 부호를 뒤집으세요."
    en: "A log-prob is at most 0, and entropy is at least 0. Flip the sign."
  sampled_entropy.no_mask:
    src: hff02f521e3
    ko: "프롬프트와 패딩의 자리까지 세었습니다. 합에도 개수에도 mask가 참인 자리만 넣으세요."
    en: "The prompt and the padding were counted. Only places where mask is true belong in the sum and in the count."
  sampled_entropy.per_response:
    src: h605b7826d8
    ko: "응답마다 먼저 평균하면 짧은 응답의 토큰이 더 무거워집니다. 모든 토큰을 한꺼번에 평균하세요."
    en: "Averaging each response first gives a short one's tokens more weight. Average all the tokens at once."
  sampled_entropy.weighted_twice:
    src: h8279ea1f37
    ko: "확률을 곱하지 마세요. 확률이 높은 토큰은 이미 그만큼 자주 뽑혀 있습니다."
    en: "Do not multiply by the probability. A likely token has already been drawn that much more often."
  ratio_gap.one_side:
    src: h0fd5bdec23
    ko: "1보다 작은 확률비도 어긋난 것입니다. 절댓값을 취한 다음에 최댓값을 구하세요."
    en: "A ratio below 1 is off too. Take the absolute value first, then the maximum."
  ratio_gap.averaged:
    src: hc1afad2f04
    ko: "평균은 드물게 크게 어긋난 토큰을 묻어 버립니다. 최댓값을 구하세요."
    en: "A mean buries the rare token that is far off. Take the maximum."
  ratio_gap.no_exp:
    src: hb02e600054
    ko: "로그 확률의 차는 확률비의 로그입니다. exp를 취한 뒤 1과 비교하세요."
    en: "The difference of log-probs is the ratio's logarithm. Take exp, then compare with 1."
  ratio_gap.no_mask:
    src: h19b958e3b2
    ko: "mask가 거짓인 자리에는 아무 값이나 들어 있을 수 있습니다. 빼고 구하세요."
    en: "Where mask is false there may be any value. Leave those places out."
  tied_share.only_zeros:
    src: h5d3eb56806
    ko: "모두 틀린 그룹만 세었습니다. 모두 맞힌 그룹도 동점입니다."
    en: "Only groups that are all wrong were counted. One that is all right is tied too."
  tied_share.wrong_axis:
    src: h1c5c168a2c
    ko: "열끼리 비교했습니다. 그룹은 행입니다."
    en: "This compares down the columns. A group is a row."
  tied_share.opposite:
    src: h3f5a457ac5
    ko: "동점이 아닌 그룹의 비율을 구했습니다."
    en: "This is the share of groups that are not tied."
  tied_share.count:
    src: hbc3edddb5e
    ko: "개수를 구했습니다. 그룹의 수로 나누세요."
    en: "This is a count. Divide by the number of groups."
