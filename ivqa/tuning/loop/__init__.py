"""The one accelerate loop, for any torch model. Start with `fit.py`."""
