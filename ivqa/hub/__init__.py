"""Publishing on the Hugging Face Hub: data sets, weights, and withdrawing a photo."""
