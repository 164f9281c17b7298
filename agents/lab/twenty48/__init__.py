"""The n-tuple learner under observation."""
