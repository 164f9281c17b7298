"""The coach: grades decisions, reviews whole matches, and measures why a play is better."""
