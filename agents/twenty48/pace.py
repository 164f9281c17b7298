"""How long a search takes for a node, so that a budget of time can become one of nodes."""


class Pace:
    def __init__(self, cautious_seconds: float, timed_nodes: int) -> None:
        """A search of fewer than `timed_nodes` is too short to time."""
        self.seconds = self._cautious_seconds = cautious_seconds
        self._timed_nodes = timed_nodes

    def record(self, seconds: float, nodes: int) -> None:
        if nodes >= self._timed_nodes:
            # One pause of the whole process must not make the next searches shallow.
            self.seconds = 0.95 * self.seconds + 0.05 * min(seconds / nodes, 2 * self.seconds)
        elif self.seconds > self._cautious_seconds:
            self.seconds *= 0.99
