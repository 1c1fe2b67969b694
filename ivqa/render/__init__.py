"""Rendered 3-D people with exact masks."""
