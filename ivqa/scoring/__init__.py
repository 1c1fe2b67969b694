"""Replies to verdicts, and verdicts to scores. Nothing here imports torch."""
