schema_version: 1
description: SFT from random weights, on any small task's solutions. Choose yours with --set task=NAME
trainer: sft
task: practice
base: fresh
steps: 300
eval_every: 100
checkpoint_every: 100
learning_rate: 3.0e-3
