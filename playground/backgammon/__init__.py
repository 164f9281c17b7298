"""Backgammon on the site."""
