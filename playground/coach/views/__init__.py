"""The coach's routes, by page."""
