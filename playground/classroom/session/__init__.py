"""A room while it is loaded. Start with room.py, which holds the other parts."""
