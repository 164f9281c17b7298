"""TD-Gammon under observation."""
