"""Priming: writing into each image token where it lies and what it shows, before BSI's lessons."""
