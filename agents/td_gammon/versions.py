"""The historical opponents by name. Pages import this, so it loads no kernels."""

from pathlib import Path
from typing import NamedTuple


class Version(NamedTuple):
    """One version of TD-Gammon as Tesauro built it, and the preset that trained ours."""

    hidden_units: int
    games: int
    plies: int
    preset: str

    @property
    def weights(self) -> Path:
        return Path(__file__).with_name("weights") / f"{self.preset}.npz"


VERSIONS = {
    "0.0": Version(40, 300_000, 1, "0.0"),
    "1.0": Version(80, 300_000, 1, "1.0"),
    "2.0": Version(40, 800_000, 2, "2.0"),
    "2.1": Version(80, 1_500_000, 2, "2.1"),
    # The same size and games as 2.1, so the same network, searched deeper.
    "3.0": Version(80, 1_500_000, 3, "2.1"),
    "3.1": Version(160, 6_000_000, 3, "3.1"),
}

TD_GAMMONS = {f"td-gammon-{number}": version for number, version in VERSIONS.items()}
MCGAMMONS = {"mcgammon": False, "mcgammon-network": True}
"""Whether each has the network at its leaves."""

SIMULATIONS = 5000
"""For each of McGammon's plays here."""
ORIGINAL_SIMULATIONS = 200_000
