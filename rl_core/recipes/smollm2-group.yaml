schema_version: 1
description: Our own GRPO on SmolLM2-135M, so with any loss. Sums, answered in 16 tokens. Downloads 272 MB.
trainer: group
base: smollm2-135m
task: addition
steps: 20
prompts: 2
group: 8
minibatches: 2
max_tokens: 16
learning_rate: 3.0e-4
eval_every: 10
checkpoint_every: 10
memory_bound: {process_gb: 4}
