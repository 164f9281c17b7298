"""Players and learners. No Django."""
