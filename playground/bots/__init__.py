"""Students’ own bots. The server referees them and never runs their code."""
