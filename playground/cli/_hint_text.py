"""A backgammon hint as lines for the terminal."""

from games.core import Json

_CHANCES_TITLE = "   Win  W gam   W bg    Lose  L gam   L bg"
_VERDICTS = {
    "no_double": "No double, take",
    "double_take": "Double, take",
    "double_pass": "Double, pass",
    "too_good": "Too good to double, pass",
    "no_double_beaver": "No double, beaver",
    "double_beaver": "Double, beaver",
}


def hint_lines(answer: Json) -> list[str]:
    return _play_lines(answer["moves"]) if "moves" in answer else _cube_lines(answer)


def _play_lines(moves: list[Json]) -> list[str]:
    if not moves:
        return ["The roll cannot be played."]
    width = max(len("Play"), *(len(move["play"]) for move in moves))
    lines = [f"     {'Play':{width}}  Ply  Equity    Loss  {_CHANCES_TITLE}"]
    for rank, move in enumerate(moves, start=1):
        loss = f"{moves[0]['equity'] - move['equity']:.3f}" if rank > 1 else ""
        lines.append(
            f"{rank:3}. {move['play']:{width}}  {move['ply']:3}  {move['equity']:+.3f}  {loss:>6}"
            f"  {_percentages(move['chances'])}"
        )
    return lines


def _cube_lines(answer: Json) -> list[str]:
    rows = {"Cubeless": "cubeless"}
    verdict = []
    if answer.get("may_double"):
        rows |= {"No double": "no_double", "Double, take": "double_take"}
        rows |= {"Double, pass": "double_pass"}
        verdict = [f"Action at {answer['ply']}-ply: {_VERDICTS[answer['verdict']]}"]
    elif "may_double" in answer:
        rows |= {"Cubeful": "no_double"}
        verdict = ["The player on roll cannot double."]
    equities = [f"{title:13} {answer[key]:+.3f}" for title, key in rows.items()]
    return [_CHANCES_TITLE, _percentages(answer["chances"]), "", *equities, *verdict]


def _percentages(chances: Json) -> str:
    wins = [round(chances["win"], 3), chances["win_gammon"], chances["win_backgammon"]]
    losses = [1 - wins[0], chances["lose_gammon"], chances["lose_backgammon"]]
    return "{:6.1%} {:6.1%} {:6.1%}  {:6.1%} {:6.1%} {:6.1%}".format(*wins, *losses)
