"""Measure how models see people with limb differences, and train the failures away."""
