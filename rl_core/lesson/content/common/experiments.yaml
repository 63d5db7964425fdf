# Other tables can give the same return, so these two are confirmed whole, by their weights.
bandit-ucb: {recipe: bandit-ucb, confirm_steps: 20}
cliff-q: {recipe: cliff-q, confirm_steps: 50}
cartpole-dqn: {recipe: cartpole-dqn}
cartpole-reinforce: {recipe: cartpole-reinforce}
cartpole-a2c: {recipe: cartpole-a2c}
cartpole-ppo: {recipe: cartpole-ppo}
countdown-pretrain:
  {recipe: countdown-pretrain, seeds: 1, ships: countdown-base, confirm_steps: 10}
countdown-pretrain-weak:
  {recipe: countdown-pretrain-weak, seeds: 1, ships: countdown-weak, confirm_steps: 10}
