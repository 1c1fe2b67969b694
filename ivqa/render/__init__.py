"""Rendered 3-D people with exact labels. Lengths are metres; X is a person's right, Y their front, and Z is up."""
