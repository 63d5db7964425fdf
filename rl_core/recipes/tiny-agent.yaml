schema_version: 1
description: GRPO on any small task with tools. Give it what tiny-sft made, with --set base=FILE
trainer: agent
steps: 80
eval_every: 40
checkpoint_every: 40
prompts: 8
learning_rate: 3.0e-3
