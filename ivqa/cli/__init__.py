"""Thin commands: parse flags, call one function, print."""
