"""Guided lessons: their files, a room that follows one, and taking one alone."""
