"""What all agents and learners share."""

from agents.core.agent import Agent, Budget, Candidate, Decision
from agents.core.learner import Learner, Progress
from agents.core.registry import agent_names, make_agent, make_learner

__all__ = [
    "Agent",
    "Budget",
    "Candidate",
    "Decision",
    "Learner",
    "Progress",
    "agent_names",
    "make_agent",
    "make_learner",
]
