"""TD-Gammon's way of learning: TD(λ) with eligibility traces, one update after every move."""

from msgspec.structs import replace

from agents.td_gammon.td_gammon import PRESETS, Recipe

PRESETS |= {
    "3.1-short": replace(PRESETS["3.1"], games=1_000_000),
    "default": PRESETS["0.0"],
    "lab": Recipe(games=200_000, trace_decay=0.7),
}
