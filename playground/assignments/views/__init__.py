"""The pages of a room's exercises."""
