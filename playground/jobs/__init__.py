"""Long work on a task queue, in a process of its own, with progress. It knows no game."""
