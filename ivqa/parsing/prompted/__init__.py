"""Segmenting without training: from a point, a box or words."""
