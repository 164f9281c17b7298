"""Lets a Python function play from its author's own process. Nothing here imports Django."""
