"""The figures by which players reason about the cube. None of them decides the agent's play."""
