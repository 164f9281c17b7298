"""One module for each learner in the lab."""
