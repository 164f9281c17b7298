"""What the Pac-Man benchmarks share: the competition's mazes, and its framework as the peer."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from games.core import Json


def parser_for_mazes(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--mazes", type=Path, help="the folder with a.txt to d.txt; else our own")
    return parser


def add_peer_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--peer", type=Path, help="a clone of tpepels/mcts_mspacman; needs a JDK")


def competition(ghosts: str, mazes: Path | None) -> Json:
    texts = [(mazes / f"{name}.txt").read_text() for name in "abcd"] if mazes else []
    return {"rules": "competition", "ghosts": ghosts, "mazes": texts}


def peer_games(peer: Path, player: str, ghosts: str, games: int) -> list[list[int]]:
    """Each game's score, ticks and nanoseconds."""
    driver = Path(__file__).resolve().with_name("PacmanPeer.java")
    examples = [f"src/pacman/controllers/examples/{name}.java" for name in (player, ghosts)]
    with tempfile.TemporaryDirectory() as classes:
        javac = ["javac", "-nowarn", "-encoding", "latin1", "-sourcepath", "src", "-d", classes]
        subprocess.run([*javac, driver, *examples], cwd=peer, check=True, capture_output=True)
        java = ["java", "-cp", classes, "PacmanPeer", player, ghosts, str(games)]
        printed = subprocess.check_output(java, cwd=peer, text=True, timeout=3600)
    return [list(map(int, line.split())) for line in printed.splitlines()]
