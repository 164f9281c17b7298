"""Exercises in a room: deadlines, what students hand in, and their marks."""
