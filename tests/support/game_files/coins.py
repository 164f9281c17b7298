"""A game for one, whose states are dicts of lists: take four coins from either end of a row."""

from games.core import IllegalAction, Outcome


class Coins:
    seats = 1

    def start(self, settings):
        return {"row": [1, 1, 9, 20, 1, 1, 3, 2], "taken": []}

    def actor(self, state):
        return 0 if len(state["taken"]) < 4 else None

    def legal_actions(self, state):
        return [] if self.actor(state) is None else ["left", "right"]

    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("take the left or the right coin")
        row = list(state["row"])
        coin = row.pop(0 if action == "left" else -1)
        return {"row": row, "taken": [*state["taken"], coin]}

    def view(self, state):
        return state

    def outcome(self, state):
        return Outcome((sum(state["taken"]),)) if self.actor(state) is None else None


GAME = Coins()
