schema_version: 1
description: "Makes the shipped agent-base: good tool use, then a little text that mostly guesses"
trainer: pretrain
task: both-tools
steps: 2500
eval_split: dev
eval_every: 2300  # where the first stage ends
checkpoint_every: 500
batch: 32
weight_decay: 0.1
architecture: {width: 64, layers: 3, heads: 4, context: 120}
stages:
  - share: 0.92
    learning_rate: 6.0e-3
    mixture: {guess: 0.05, broken: 0.1, repeat: 0.3}
  - share: 0.08
    learning_rate: 1.0e-3
    mixture: {guess: 0.7, broken: 0.1, repeat: 0.3, ignore: 0.2}
