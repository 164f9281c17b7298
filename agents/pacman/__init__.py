"""Players of Ms. Pac-Man: real-time Monte-Carlo tree search, and three baselines."""
