schema_version: 1
description: DPO on any small task's pairs, from random weights or with --set base=FILE
trainer: dpo
task: practice
base: fresh
steps: 300
eval_every: 100
checkpoint_every: 100
pairs: 9600
batch: 32
learning_rate: 3.0e-3
