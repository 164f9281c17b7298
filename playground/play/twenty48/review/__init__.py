"""The review of a finished game of 2048."""
