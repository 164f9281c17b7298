"""2048 agents and their learner. `catalog` names the agents."""
