"""Games of turns: their state, commands, clock, agents and frames."""
