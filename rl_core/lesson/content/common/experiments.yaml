bandit-ucb: {recipe: bandit-ucb}
cliff-q: {recipe: cliff-q}
cartpole-dqn: {recipe: cartpole-dqn}
cartpole-reinforce: {recipe: cartpole-reinforce}
cartpole-a2c: {recipe: cartpole-a2c}
cartpole-ppo: {recipe: cartpole-ppo}
countdown-pretrain:
  {recipe: countdown-pretrain, seeds: 1, ships: countdown-base, confirm_steps: 10}
countdown-pretrain-weak:
  {recipe: countdown-pretrain-weak, seeds: 1, ships: countdown-weak, confirm_steps: 10}
