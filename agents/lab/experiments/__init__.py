"""For each learner in the lab: what is measured and shown while it trains."""
