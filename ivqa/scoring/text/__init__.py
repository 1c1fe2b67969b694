"""Metrics for free text: instructions, short answers and n-gram overlap."""
