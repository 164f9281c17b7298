"""KLENT in the lab."""
