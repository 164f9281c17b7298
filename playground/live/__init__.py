"""Stored games, their visitors and their sockets, for every kind of game."""
