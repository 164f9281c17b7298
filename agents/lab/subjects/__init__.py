"""For each learner in the lab: its texts, parameters, presets and curves. No kernels load here."""
