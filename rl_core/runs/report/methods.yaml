# The sentences from which methods.py says what a run did. A {field} is one of its settings.
how.bandit.epsilon_greedy:
  ko: "엡실론 그리디입니다. 평균 보상이 가장 높은 팔을 당기되, {epsilon}의 확률로 아무 팔이나 고릅니다."
  en: "Epsilon-greedy: pulls the arm with the best mean reward, but a random one with probability {epsilon}."
how.bandit.ucb:
  ko: "UCB입니다. 덜 당겨 본 팔에 가산점을 주고, 가장 높은 팔을 당깁니다."
  en: "UCB: pulls the best arm, after a bonus for those that it has tried least."
how.bandit.gradient:
  ko: "그래디언트 밴딧입니다. 보상이 베이스라인보다 높았던 팔의 확률을 올립니다."
  en: "A gradient bandit: raises the probability of an arm whose reward beat the baseline."
how.tabular.monte_carlo:
  ko: "몬테카를로입니다. 표에 적은 행동 가치를 에피소드가 끝난 뒤 실제 리턴 쪽으로 옮깁니다."
  en: "Monte Carlo: moves a table of action values towards each episode's real returns."
how.tabular.sarsa:
  ko: "SARSA입니다. 표에 적은 행동 가치를 보상과 실제로 고른 다음 행동의 가치 쪽으로 옮깁니다."
  en: "SARSA: moves a table of action values towards the reward plus the value of the action taken next."
how.tabular.q_learning:
  ko: "Q-러닝입니다. 표에 적은 행동 가치를 보상과 가장 좋은 다음 행동의 가치 쪽으로 옮깁니다."
  en: "Q-learning: moves a table of action values towards the reward plus the value of the best next action."
how.dqn:
  ko: "DQN입니다. 리플레이 버퍼와 타깃 네트워크를 써서 신경망으로 행동 가치를 배웁니다."
  en: "DQN: a network learns action values, with a replay buffer and a target network."
how.reinforce:
  ko: "REINFORCE입니다. 에피소드를 끝까지 진행하고, 리턴이 높았던 행동의 확률을 올립니다."
  en: "REINFORCE: plays whole episodes, and raises the probability of actions by the return that followed."
how.actor_critic:
  ko: "액터-크리틱입니다. 크리틱이 매긴 어드밴티지로 배치마다 한 번 업데이트합니다."
  en: "Actor-critic: one update a batch, on advantages from a learned critic."
how.ppo:
  ko: "PPO입니다. 크리틱이 매긴 어드밴티지를 쓰고, 확률비를 클리핑하면서 같은 배치로 여러 번 업데이트합니다."
  en: "PPO: advantages from a learned critic, and several updates a batch under a clipped ratio."
how.episode_group:
  ko: "에피소드에 적용한 GRPO입니다. 크리틱 없이, 같은 상태에서 시작한 에피소드 {group}개의 리턴을 서로 견줍니다."
  en: "GRPO on episodes: with no critic, it compares the returns of {group} episodes from the same start."
how.pretrain:
  ko: "사전 학습입니다. 무작위 가중치에서 시작해, 과제가 써 준 글의 다음 토큰을 예측합니다."
  en: "Pre-training: from random weights, it predicts the next token of text that the task writes."
how.sft:
  ko: "지도 미세 조정(SFT)입니다. 보상 없이 예시 응답을 따라 쓰도록 배웁니다."
  en: "Supervised fine-tuning (SFT): it imitates example responses, with no reward."
how.reward:
  ko: "보상 모델입니다. 선호 쌍에서 선택된 응답에 더 높은 점수를 주도록 배웁니다."
  en: "A reward model: it learns to score the chosen response of a pair above the rejected one."
how.dpo:
  ko: "DPO입니다. 보상 모델 없이, 미리 마련한 선호 쌍에서 선택된 응답을 탈락한 응답보다 선호하도록 배웁니다(β = {beta})."
  en: "DPO: with no reward model, it learns from fixed pairs to prefer the chosen response to the rejected (β = {beta})."
how.rlhf:
  ko: "토큰 하나를 행동 하나로 보는 PPO입니다. 베이스라인은 함께 학습하는 가치 모델이 줍니다."
  en: "PPO with a token as an action, and a learned value model for the baseline."
how.group:
  ko: "문제마다 응답을 {group}개 뽑아 서로 견주므로 가치 모델이 없습니다."
  en: "It samples {group} responses to a problem and compares them, so it has no value model."
how.agent:
  ko: "도구를 부르는 에이전트입니다. 문제마다 에피소드를 {group}개 진행하고, 모델이 직접 쓴 토큰만 학습합니다."
  en: "An agent that calls tools. It plays {group} episodes a problem, and trains on only the tokens that it wrote."
how.expert:
  ko: "전문가 반복입니다. 문제마다 응답을 {group}개 뽑고, 그중 정답을 {keep}개까지 골라 따라 쓰도록 배웁니다."
  en: "Expert iteration: it samples {group} responses to a problem, and imitates up to {keep} of the right ones."
how.distil:
  ko: "증류입니다. 보상 없이 교사 모델({teacher})에게서 배웁니다."
  en: "Distillation: with no reward, it learns from a teacher, {teacher}."
how.distil.on_policy:
  ko: "응답은 학생이 쓰고, 토큰마다 두 모델의 분포를 가깝게 합니다(온폴리시)."
  en: "The student writes, and at each token its distribution is moved towards the teacher's (on-policy)."
how.distil.off_policy:
  ko: "교사가 쓴 응답을 학생이 따라 씁니다(오프폴리시). 학습 중의 정답률, 길이, 엔트로피는 교사의 응답에서 잰 값입니다."
  en: "The teacher writes, and the student imitates (off-policy). In training, accuracy, length and entropy are the teacher's."
how.process:
  ko: "롤아웃으로 구한 과정 보상을 씁니다. 풀이의 단계마다 거기서부터 {rollouts}번 이어 써서 가치를 재고, 가치의 변화를 그 단계의 어드밴티지로 삼습니다."
  en: "A process reward from rollouts: {rollouts} completions from each step measure its value, and a step's advantage is the change in value."
how.unknown:
  ko: "직접 작성한 트레이너입니다."
  en: "A trainer of your own."
how.model:
  ko: "{model} 모델에 붙인 LoRA 어댑터를 TRL로 학습합니다."
  en: "TRL trains a LoRA adapter on {model}."
how.real_base:
  ko: "{base} 모델에 붙인 LoRA 어댑터를 학습합니다."
  en: "It trains a LoRA adapter on {base}."
how.reward.verifier:
  ko: "보상은 답을 채점하는 프로그램인 과제의 검증기가 줍니다."
  en: "The reward comes from the task's verifier, a program that marks the answer."
how.reward.not_learned:
  ko: "보상은 학습한 보상 모델이 아니라 과제의 검증기가 줍니다."
  en: "The reward comes from the task's verifier, not from a learned reward model."
how.reward.correct:
  ko: "보상은 검증기가 정답으로 판정하면 1, 아니면 0입니다."
  en: "The reward is 1 if the task's verifier marks the answer right, and otherwise 0."
how.reward.model:
  ko: "보상은 학습한 보상 모델({reward_model})이 줍니다."
  en: "The reward comes from a learned reward model, {reward_model}."
how.advantages.normalised:
  ko: "어드밴티지는 보상에서 그룹 평균을 빼고 그룹의 표준편차로 나눈 값입니다."
  en: "An advantage is the reward less the group's mean, over the group's standard deviation."
how.advantages.centred:
  ko: "어드밴티지는 보상에서 그룹 평균을 뺀 값입니다."
  en: "An advantage is the reward less the group's mean."
how.advantages.leave_one_out:
  ko: "어드밴티지는 보상에서 나머지 응답의 평균을 뺀 값입니다."
  en: "An advantage is the reward less the mean of the others."
how.loss.grpo:
  ko: "손실은 토큰마다 확률비를 클리핑하는 GRPO의 손실입니다."
  en: "The loss is GRPO's, which clips each token's ratio."
how.loss.rloo:
  ko: "손실은 응답 전체를 행동 하나로 보는 RLOO의 손실입니다."
  en: "The loss is RLOO's, which takes a whole response as one action."
how.loss.gspo:
  ko: "손실은 응답마다 확률비를 하나만 두고 클리핑하는 GSPO의 손실입니다."
  en: "The loss is GSPO's, which clips one ratio for each response."
how.loss.cispo:
  ko: "손실은 확률비에 상한을 두되 토큰을 버리지 않는 CISPO의 손실입니다."
  en: "The loss is CISPO's, which caps the ratio and keeps every token."
how.loss.reinforce:
  ko: "손실은 REINFORCE의 손실이고, 배치마다 한 번 업데이트합니다."
  en: "The loss is REINFORCE's, with one update a batch."
how.average.token:
  ko: "평균은 배치의 모든 토큰을 한데 모아 냅니다."
  en: "It is averaged over all of the batch's tokens."
how.average.constant:
  ko: "평균을 낼 때 응답의 길이 대신 상수로 나눕니다."
  en: "It is divided by a constant, not by each response's length."
how.credit.process:
  ko: "도중의 턴에도 과정 보상을 주고, 턴끼리 견줍니다."
  en: "Turns on the way can earn a process reward, and are compared turn by turn."
how.with.double:
  ko: "다음 행동을 고르는 네트워크와 그 가치를 매기는 네트워크가 다릅니다(Double DQN)."
  en: "One network picks the next action and the other values it (Double DQN)."
how.with.baseline:
  ko: "리턴에서 베이스라인을 뺍니다."
  en: "A baseline is subtracted from the returns."
how.with.clip_high:
  ko: "확률비의 상한은 1 + {clip_high}입니다."
  en: "The ratio's upper limit is 1 + {clip_high}."
how.with.dynamic_sampling:
  ko: "보상이 모두 같은 그룹은 버리고 새로 뽑습니다."
  en: "Groups whose rewards are all equal are dropped, and others sampled."
how.with.overlong_buffer:
  ko: "길이 한도에 가까운 응답은 보상을 깎습니다."
  en: "A response near the limit on length loses reward."
how.with.token_price:
  ko: "토큰 하나를 쓸 때마다 보상을 {token_price}만큼 깎습니다."
  en: "Each token costs {token_price} of reward."
how.with.curriculum:
  ko: "쉬운 문제부터 풀고, 정답률이 오르면 난이도를 한 단계씩 높입니다."
  en: "A curriculum opens a harder level whenever accuracy is high enough."
how.with.kl_weight:
  ko: "참조 모델에서 멀어지면 KL 페널티를 받습니다(가중치 {kl_weight})."
  en: "A KL penalty of weight {kl_weight} holds it near the reference model."
how.with.entropy_weight:
  ko: "엔트로피가 높으면 가산점을 받습니다(가중치 {entropy_weight})."
  en: "An entropy bonus of weight {entropy_weight} keeps it exploring."
how.with.sampler_bits:
  ko: "응답은 가중치를 {sampler_bits}비트로 줄인 샘플러가 뽑습니다."
  en: "Responses come from a sampler whose weights are rounded to {sampler_bits} bits."
how.with.flipped:
  ko: "선호 쌍의 레이블을 {flipped}의 비율로 일부러 뒤집었습니다."
  en: "A share of {flipped} of the pairs have their labels flipped on purpose."
how.with.shuffle_rewards:
  ko: "보상을 응답끼리 무작위로 섞은 대조 실험입니다."
  en: "This is a control: the rewards are shuffled among the responses."
how.own.task:
  ko: "과제는 직접 작성한 코드({name})입니다."
  en: "The task is your own: {name}."
how.own.reward:
  ko: "보상은 직접 작성한 함수({name})가 줍니다."
  en: "The reward is your own: {name}."
how.own.loss:
  ko: "손실은 직접 작성한 함수({name})로 구합니다."
  en: "The loss is your own: {name}."
how.own.advantages:
  ko: "어드밴티지는 직접 작성한 함수({name})로 구합니다."
  en: "The advantages are your own: {name}."
how.own.other:
  ko: "{part} 자리에는 직접 작성한 함수({name})를 썼습니다."
  en: "Its {part} is your own: {name}."
