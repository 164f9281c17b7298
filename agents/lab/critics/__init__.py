"""The adaptive critics under observation."""
