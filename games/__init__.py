"""Rules and notation. No Django, no agents, no clock, no global randomness."""
