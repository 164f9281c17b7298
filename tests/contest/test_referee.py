from games.twenty48 import TWENTY48
from playground.contest import printout
from playground.contest.client import Series, new_heat, play_heat, play_series
from playground.contest.referee import Heat
from tests.contest.bots import STARTER

# The opening that the contest published: its tiles, and what its client printed.
PUBLISHED_TILES = ["2@4", "2@6", "4@13", "2@15", "2@0"]
EMPTY = "[0, 0, 0, 0, 0]"
PUBLISHED_TURNS = [
    ("n", 2, f"([0, 0, 0, 0, 2],[0, 2, 0, 0, 0],{EMPTY},{EMPTY},{EMPTY})"),
    ("s", 4, f"([0, 2, 0, 0, 2],{EMPTY},[0, 0, 0, 4, 0],{EMPTY},{EMPTY})"),
    ("w", 4, f"({EMPTY},{EMPTY},{EMPTY},[2, 0, 0, 0, 0],[0, 2, 0, 4, 2])"),
]


def test_the_published_transcript_replays(capsys):
    tiles, keys = iter(PUBLISHED_TILES), iter("nsw")

    def inject(state):
        while state.due:
            state = TWENTY48.apply(state, next(tiles))
        return state

    settings = {"size": 5, "spawn": [[2, 4], [4, 1]]}
    heat = Heat(TWENTY48.start(settings), inject, 0xDEADBEEF, 1000)
    series = Series(settings, 0, show_boards=True, verbose=True)
    list(play_heat(heat, lambda _line: next(keys, None), series))
    blocks = capsys.readouterr().out.split("\n\n")
    assert blocks[0].splitlines()[0] == "   0\t   0\t   0\t   0\t   2"
    for number, (key, best, line) in enumerate(PUBLISHED_TURNS):
        assert blocks[2 * number + 1].splitlines() == [
            f"Round:       {number}/   1000 Points: 000000000 Best:    {best}    Seed: 0xDEADBEEF",
            "Rule: [2, 2, 2, 2, 4]",
            f"Input: {line}",
            f"Key: {key}",
        ]
    assert heat.line == f"([2, 0, 0, 0, 0],{EMPTY},{EMPTY},[2, 0, 0, 0, 0],[2, 4, 2, 0, 0])"


def test_invalid_answers_use_a_round_and_repeat_the_board():
    start = TWENTY48.apply(TWENTY48.apply(TWENTY48.start({}), "2@0"), "4@1")
    heat, lines = Heat(start, lambda state: state, 0, limit=5), []
    for answer in ("x", "W", "n", "East", "ſ"):
        assert heat.ending is None
        heat.play_round(lambda line, answer=answer: lines.append(line) or answer)
    assert (heat.ending, heat.invalid, heat.state) == ("limit", 5, start)
    assert len(set(lines)) == 1


def test_invalid_answers_do_not_change_the_tiles_to_come():
    def last_line(keys):
        heat = new_heat({}, 5, 0)
        for key in keys:
            heat.play_round(lambda _line, key=key: key)
        return heat.line

    assert last_line("nesw") == last_line("n?e?S?W")


def test_the_observer_sees_every_round_of_every_game():
    seen = []
    results = list(play_series(Series({}, 9, rounds=2, games=2, bot=STARTER), seen.append))
    assert [(view["game"], view["round"], view["finished"]) for view in seen] == [
        (game, number, number == 2) for game in (1, 2) for number in range(3)
    ]
    assert [result["seed"] for result in results] == ["0x9", "0xA"]
    assert seen[-1]["score"] == results[-1]["points"]


def test_statistics():
    results = [
        {"points": 100, "best": 16, "rounds": 11, "invalid": 1, "mean_ms": 1, "slowest_ms": 2},
        {"points": 300, "best": 32, "rounds": 31, "invalid": 0, "mean_ms": 5, "slowest_ms": 9},
    ]
    assert printout.summary_text(printout.summarize(results)).splitlines() == [
        "Games:   2",
        "Points:  mean 200 ± 1271 (95% interval), median 200, lowest 100, highest 300",
        "Reached: 16 in 100%, 32 in 50%",
        "Invalid: 1",
        "Answers: mean 4.00 ms, slowest 9.00 ms",
    ]
