"""Stored games and their sessions, for every game."""
