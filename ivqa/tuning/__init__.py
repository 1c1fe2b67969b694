"""Fine-tuning: BSI lessons, LoRA and the one training loop."""
