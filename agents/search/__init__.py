"""Searches that need nothing but a game's rules. Each method has one file."""
