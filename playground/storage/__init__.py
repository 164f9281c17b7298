"""Files that all processes share, locks, and opening the data folder."""
