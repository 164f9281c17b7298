"""The backgammon coach: reviews, practice and the analysis board."""
