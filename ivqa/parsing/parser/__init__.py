"""A trainable parser: its networks, losses, training and prediction."""
