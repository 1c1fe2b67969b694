"""Annotated images in one form, whatever tool they were drawn in."""
