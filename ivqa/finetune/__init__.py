"""Fine-tuning a VLM with BSI and LoRA, as stages on the training loop."""
