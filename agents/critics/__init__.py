"""Adaptive critics: learners that judge each step by the change in their own prediction."""
