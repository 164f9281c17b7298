"""How the states and actions of games for two become arrays and numbers."""
