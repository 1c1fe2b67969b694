"""Data sets: building, storing, loading and publishing them."""
