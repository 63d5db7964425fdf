schema_version: 1
description: GRPO from random weights, on any small task. Choose yours with --set task=NAME
trainer: group
task: practice
base: fresh
max_tokens: null
steps: 400
eval_every: 100
checkpoint_every: 100
learning_rate: 3.0e-3
entropy_weight: 0.2
