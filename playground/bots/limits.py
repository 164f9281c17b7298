"""What a bot may take. docs/limits.md states these."""

PROTOCOL_VERSION = 1

MOVE_SECONDS = 10.0
START_SECONDS = 10.0
"""Added to a game's first move, and free."""
LAG_SECONDS = 1.0
"""Of each answer's round trip, this much may be the network's."""
MAX_CANDIDATES = 32
MAX_VALUE = 1e9
"""Of a candidate, either way."""
MAX_RESULTS = 200
"""With more legal actions than this, a line does not say what each leads to."""
FAILURES_IN_A_ROW = 3
"""Timeouts and crashes that end a game."""
ABSENT_SECONDS = 60.0
"""After this long without its bot, a game of a room's current activity is forfeited."""
MAX_ERROR_CHARACTERS = 300
"""Of what a bot says about its crash."""
SAVE_TALLY_SECONDS = 5.0
"""A practising bot that has lost its seat is noticed then too."""

MAX_SOURCE_CHARACTERS = 200_000
SAVES_PER_SECOND = 2
KEPT_VERSIONS = 200
KEPT_CHARACTERS = 2_000_000
"""Of one bot's versions together."""
MAX_OWN_BOTS = 5000
"""Bots outside rooms, on the whole site."""

MAX_PRACTICE_GAMES = 20
MAX_PRACTICE_MOVES = 50_000
KEPT_RUNS = 10
"""Of one bot's runs that got equally far; see `models.Reached`."""
KEPT_RUNS_ON_SITE = 2000
"""Likewise. Older ones keep their scores, without the replays."""
MAX_PRACTISING = 100
