schema_version: 1
description: GRPO on any small task with tools. Give it what tiny-sft made, with --set base=FILE
trainer: agent
steps: 40
eval_every: 20
checkpoint_every: 20
prompts: 8
learning_rate: 1.0e-3
