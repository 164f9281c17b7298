"""The client of the 2048 contest: it referees a bot in any language. Nothing here needs Django."""
