# 20,480 environment steps each. These are the runs of the comparison in docs/experiments.md.
cartpole-short-grpo: {recipe: cartpole-grpo, seeds: 8, set: {steps: 10, eval_every: 2}}
cartpole-short-ppo: {recipe: cartpole-ppo, seeds: 8, set: {steps: 10, eval_every: 2}}
cartpole-short-ppo-tuned:
  recipe: cartpole-ppo
  seeds: 8
  set: {steps: 10, eval_every: 2, learning_rate: 0.01}
