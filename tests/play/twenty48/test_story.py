from games.core import Seed, resolve_chance
from games.twenty48 import TWENTY48, parse_board, position
from playground.play.twenty48.shows.story import (
    CLIP_MOVES,
    KEPT_ESCAPES,
    Story,
    StoryWriter,
    Stretch,
)

SEED = Seed.from_text("story")
ROOMY = position((2,) + (0,) * 63)


def told(state, dangers, preference="WSEN"):
    """The story of a move for each danger, and the states on the way."""
    writer, states = StoryWriter(Story(), state), [state]
    for danger in dangers:
        action = min(TWENTY48.legal_actions(state), key=preference.index)
        state, _ = resolve_chance(TWENTY48, TWENTY48.apply(state, action), SEED)
        writer.add(Stretch(action, [state.cells], [state.score], [danger]))
        states.append(state)
    return writer, states


def test_the_curve_keeps_the_highest_danger_of_each_stretch():
    dangers = [move * 37 % 101 / 1000 for move in range(700)]
    story = told(ROOMY, dangers)[0].story
    assert story.stride == 8
    assert story.dangers == [max(dangers[start : start + 8]) for start in range(0, 700, 8)]


def test_a_chain_of_merges_is_one_moment_and_small_ones_are_none():
    board = parse_board("1024 512 256 256/64 64 0 0/0 0 0 0/0 0 0 0")
    writer, _ = told(position(board), [None] * 8)
    assert [(each.kind, each.value, each.move) for each in writer.story.moments] == [
        ("merge", 2048, 3)
    ]
    assert writer.story.dangers == []


def test_the_narrowest_escapes_stay_and_the_fatal_danger_is_none():
    peaks = [0.5, 0.3, 0.9, 0.2, 0.6]
    writer, _ = told(ROOMY, [each for peak in peaks for each in [peak] + [0.01] * 30] + [0.95] * 20)
    writer.end()
    escapes = [each.value for each in writer.story.moments if each.kind == "escape"]
    assert (escapes, KEPT_ESCAPES) == ([0.5, 0.9, 0.6], 3)
    assert writer.story.next_game() == Story(earlier_end=writer.story.moments[-1])


def test_every_clip_replays_by_the_rules_to_its_position():
    writer, states = told(ROOMY, ([0.5] + [0.0] * 49) * 6)
    writer.end()
    assert {each.kind for each in writer.story.moments} == {"merge", "escape", "end"}
    for moment in writer.story.moments:
        state = states[max(0, moment.move - CLIP_MOVES)]
        assert (moment.cells, moment.score) == (state.cells, state.score)
        for action in moment.steps.split():
            state = TWENTY48.apply(state, action)
        assert state == states[moment.move]
