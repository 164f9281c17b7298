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
    if "moves" in answer:
        return _play_lines(answer["moves"])
    return _answer_lines(answer) if answer.get("doubled") else _cube_lines(answer)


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
        if answer["verdict"].endswith("beaver"):
            answer = answer | {"double_beaver": -answer["answers"]["beaver"]}
            rows |= {"Double, beaver": "double_beaver"}
        verdict = [f"Action at {answer['ply']}-ply: {_VERDICTS[answer['verdict']]}"]
    elif "may_double" in answer:
        rows |= {"Cubeful": "no_double"}
        verdict = ["The player on roll cannot double."]
    width = max(13, *map(len, rows))
    equities = [f"{title:{width}} {answer[key]:+.3f}" for title, key in rows.items()]
    return [_CHANCES_TITLE, _percentages(answer["chances"]), "", *equities, *verdict]


def _answer_lines(answer: Json) -> list[str]:
    """From the view of the player who has been doubled."""
    theirs, equities = answer["chances"], answer["answers"]
    ours = {"win": 1 - theirs["win"]}
    for size in ("gammon", "backgammon"):
        ours |= {f"win_{size}": theirs[f"lose_{size}"], f"lose_{size}": theirs[f"win_{size}"]}
    best = max(equities, key=equities.get)
    rows = [f"{name.title():13} {equity:+.3f}" for name, equity in equities.items()]
    verdict = f"Answer to the double at {answer['ply']}-ply: {best.title()}"
    return [_CHANCES_TITLE, _percentages(ours), "", *rows, verdict]


def _percentages(chances: Json) -> str:
    wins = [round(chances["win"], 3), chances["win_gammon"], chances["win_backgammon"]]
    losses = [1 - wins[0], chances["lose_gammon"], chances["lose_backgammon"]]
    return "{:6.1%} {:6.1%} {:6.1%}  {:6.1%} {:6.1%} {:6.1%}".format(*wins, *losses)
