schema_version: 1
description: PPO with a value model on any small task, from random weights or with --set base=FILE
trainer: rlhf
task: practice
base: fresh
max_tokens: null
steps: 300
eval_every: 100
checkpoint_every: 100
learning_rate: 3.0e-3
