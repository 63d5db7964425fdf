schema_version: 1
description: DPO of SmolLM2-135M on UltraFeedback Binarized. Downloads the model and the data.
trainer: trl_dpo
model: smollm2-135m
data: ultrafeedback
device: auto
steps: 100
batch: 4
micro_batch: 1
max_length: 1024  # a longer pair is left out, and UltraFeedback's answers are long
gradient_checkpointing: true
learning_rate: 5.0e-5
warmup: 0.1
eval_problems: 50
