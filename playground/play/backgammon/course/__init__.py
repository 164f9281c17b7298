"""The five-minute course, in which a newcomer learns the rules on the board."""
