"""Extracting claims, facts and steps from free text, for reference answers and for replies."""
