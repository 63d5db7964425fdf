"""A Hugging Face causal model with a LoRA adapter. Only loading one imports transformers."""
