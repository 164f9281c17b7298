"""Steps through a search: the trace of a real one, for a page of its own and for lessons."""
