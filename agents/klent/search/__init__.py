"""The search with which the top levels play. Start reading at `thinking`."""
