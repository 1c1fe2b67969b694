"""The stages of fine-tuning, one to a file. Each takes an adapter and gives one; `train.plan_stages` orders them."""
