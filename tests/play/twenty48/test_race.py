import statistics

import msgspec
import pytest

from agents.core.arena import play_out
from agents.core.estimates import estimate
from games.core import Seed
from games.twenty48 import TWENTY48
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows.race import Race, StoredLane, round_seed

SETTINGS = TWENTY48.settings({"size": 3})
SEED = Seed.from_text("race")
BOTS = ["corner", "greedy"]


def finish_round(race):
    while not race.is_over:
        race.tick()


def test_tallies_agree_with_the_same_games_played_alone():
    race = Race(1, SETTINGS, SEED, BOTS)
    for _ in range(12):
        finish_round(race)
        race.next_round()
    alone = [
        [
            play_out(TWENTY48, SETTINGS, [DESCRIPTOR.make_agent(bot)], round_seed(SEED, n))
            for n in range(12)
        ]
        for bot in BOTS
    ]
    for lane, games, rivals in zip(race.lanes, alone, alone[::-1], strict=True):
        tally, scores = lane.tally.view(), [game.score for game in games]
        assert tally["games"] == 12
        assert tally["mean"] == pytest.approx(statistics.mean(scores))
        assert tally["margin"] == pytest.approx(estimate(scores).margin)
        assert tally["wins"] == sum(a.score >= b.score for a, b in zip(games, rivals, strict=True))
        assert [best["score"] for best in tally["best"]] == sorted(scores, reverse=True)[:3]
        tiles = [tile for tile, count in tally["largest_tiles"] for _ in range(count)]
        assert tiles == sorted(max(game.cells) for game in games)


def test_a_stored_race_goes_on_as_it_would_have():
    race = Race(1, SETTINGS, SEED, BOTS)
    finish_round(race)
    race.next_round()
    for _ in range(9):
        race.tick()
    stored = msgspec.json.decode(msgspec.json.encode(race.stored_lanes()), type=list[StoredLane])
    restored = Race(1, SETTINGS, SEED, BOTS, race.round, stored)
    finish_round(race)
    finish_round(restored)
    assert restored.stored_lanes() == race.stored_lanes()


def test_a_skipped_game_counts_only_as_skipped():
    race = Race(1, SETTINGS, SEED, BOTS)
    race.tick(hurried=True)
    race.next_round()
    assert race.unsaved_moves() == []
    finish_round(race)
    race.next_round()
    tallies = [lane.tally for lane in race.lanes]
    assert [(tally.games, tally.hurried, tally.skipped) for tally in tallies] == [(1, 0, 1)] * 2


def test_hurried_games_are_counted():
    race = Race(1, SETTINGS, SEED, ["expectimax"])
    race.tick(hurried=True)
    assert race.lanes[0].decision.depth == 1
    finish_round(race)
    assert race.lanes[0].tally.hurried == 1


def test_the_curve_stays_short_and_true():
    race, scores = Race(1, TWENTY48.settings({"size": 6}), SEED, ["corner"]), [0]
    for _ in range(1000):
        race.tick()
        scores.append(race.lanes[0].state.score)
    curve = race.lanes[0].curve
    assert 40 <= len(curve.scores) <= 80
    assert curve.scores == scores[:: curve.stride]
