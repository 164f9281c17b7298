from games.core import IllegalAction, Outcome


class Matches:
    """A state is the matches that are left, and the seat to act."""

    name, rules_version, seats = "matches", 1, 2

    def settings(self, given):
        return {}

    def start(self, settings):
        return 21, 0

    def actor(self, state):
        return state[1] if state[0] else None

    def legal_actions(self, state):
        return ["1", "2", "3"][: state[0]]

    def chance_outcomes(self, state):
        return []

    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("take one to three of the matches that are left")
        return state[0] - int(action), 1 - state[1]

    def view(self, state):
        return {"matches": state[0]}

    def scores(self, state):
        return (0, 0) if state[0] else (state[1], 1 - state[1])

    def outcome(self, state):
        return None if state[0] else Outcome(self.scores(state), winner=1 - state[1])


GAME = Matches()
