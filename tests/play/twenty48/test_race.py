import statistics

import msgspec
import pytest

from agents.core.arena import play_out
from agents.core.estimates import estimate
from games.core import Seed
from games.twenty48 import TWENTY48
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows import endgame
from playground.play.twenty48.shows.lane import StoredLane
from playground.play.twenty48.shows.race import Race, round_seed
from tests.support.twenty48 import after_keys

ORIGINAL = TWENTY48.settings({})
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


def letters(race):
    return "".join(each.moves for each in race.unsaved_moves())


def test_the_kernel_plays_the_same_game_as_the_rules(monkeypatch):
    one_by_one, at_once = (Race(1, ORIGINAL, SEED, ["default"], setting="1ply") for _ in range(2))
    for _ in range(700):
        one_by_one.tick()
    [slow], [fast] = one_by_one.lanes, at_once.lanes
    decided, decide = [], fast.agent.decide
    monkeypatch.setattr(fast.agent, "decide", lambda *given: decided.append(1) or decide(*given))
    assert [at_once.tick(moves) for moves in (2, 298, 400)] == [2, 298, 400]
    assert len(decided) == 3
    assert (fast.state, fast.curve) == (slow.state, slow.curve)
    assert letters(at_once) == letters(one_by_one)
    assert fast.story.moments == slow.story.moments != []
    assert fast.story.dangers == pytest.approx(slow.story.dangers, abs=2e-4)
    assert fast.efforts["1ply"].positions == slow.efforts["1ply"].positions


def test_a_whole_game_from_the_kernel_replays_by_the_rules():
    race = Race(1, ORIGINAL, SEED, ["ntuple-1"])
    while not race.is_over:
        race.tick(5000)
    [lane] = race.lanes
    assert after_keys("race", letters(race)) == lane.state
    assert lane.tally.best[0].moves == len(letters(race))
    assert max(each.value for each in lane.story.moments if each.kind == "merge") == max(
        lane.state.cells
    )
    assert (lane.story.moments[-1].kind, lane.story.dangers[-1]) == ("end", 1)


@pytest.mark.parametrize("bot", ["default", "expectimax"])
def test_each_setting_counts_what_it_buys(bot):
    race = Race(1, ORIGINAL, SEED, [bot], setting="1ply")
    race.tick(60)
    race.setting = "2ply"
    race.think()
    race.tick(100)
    glance, search = race.lanes[0].efforts.values()
    assert (glance.moves, glance.plies, glance.overruled) == (60, 60, 0)
    assert (search.moves, search.deepest) == (100, 2)
    assert 0 < search.overruled < 100
    assert search.positions > 10 * glance.positions


def test_a_game_counts_for_a_setting_only_if_played_wholly_with_it():
    race = Race(1, TWENTY48.settings({"size": 2}), SEED, ["expectimax"], setting="1ply")
    race.tick()
    race.setting = "2ply"
    finish_round(race)
    race.next_round()
    finish_round(race)
    [lane] = race.lanes
    assert [(each.games, each.points) for each in lane.efforts.values()] == [
        (0, 0),
        (1, lane.state.score),
    ]


def test_a_game_with_a_move_by_hand_is_not_the_bots_result():
    race = Race(1, SETTINGS, SEED, ["corner"])
    [lane] = race.lanes
    while len(legal := TWENTY48.legal_actions(lane.state)) == 4:
        race.tick()
    before = lane.state
    race.play_by_hand(min(set("NESW") - set(legal)))
    assert (lane.state, lane.practice) == (before, False)
    race.play_by_hand(legal[-1])
    assert lane.state.action == legal[-1]
    finish_round(race)
    race.next_round()
    finish_round(race)
    assert (lane.tally.games, lane.tally.skipped) == (1, 1)


def test_only_the_network_alone_in_the_original_game_has_endgames():
    assert endgame.endgames_ahead(Race(1, ORIGINAL, SEED, ["default"])) == [16384, 32768]
    for settings, bots in [
        (ORIGINAL, ["corner"]),
        (ORIGINAL, ["default"] * 2),
        (SETTINGS, ["default"]),
    ]:
        assert endgame.endgames_ahead(Race(1, settings, SEED, bots)) is None
