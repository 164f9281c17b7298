"""Shows: one to four bots playing game after game for whoever watches."""
