"""Training runs as jobs, their curves and snapshots, and the lab of a room."""
