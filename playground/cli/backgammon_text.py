"""Answers about a backgammon position, as lines for the terminal."""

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
_CODES = {
    "no_double": "ND",
    "double_take": "D/T",
    "double_pass": "D/P",
    "too_good": "TG",
    None: "-",
}
_CHOICES = {"no_double": "No double", "double_take": "Double, take", "take": "Take", "": "No move"}


def hint_lines(answer: Json) -> list[str]:
    if "moves" in answer:
        return _play_lines(answer["moves"])
    return _answer_lines(answer) if answer.get("doubled") else _cube_lines(answer)


def _play_lines(moves: list[Json]) -> list[str]:
    if not moves:
        return ["The roll cannot be played."]
    width = max(len("Play"), *(len(move["play"]) for move in moves))
    lines = [f"     {'Play':{width}}  Ply  Equity    Loss  {_CHANCES_TITLE}"]
    best = moves[0]["equity"]
    by_equity = sorted(moves, key=lambda move: (move["equity"] > best, -move["equity"]))
    ruled_out = sum(move["equity"] > best for move in moves)
    for rank, move in enumerate(by_equity, start=1):
        if rank == len(moves) - ruled_out + 1:
            lines.append("Ruled out at a lower depth, whose equities run higher here:")
        loss = f"{best - move['equity']:.3f}" if rank > 1 and move["equity"] <= best else ""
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


def window_lines(details: Json, answer: Json) -> list[str]:
    """`answer` is the hint whose chances the details are for."""
    lines = [f"{'Gammon value':22}{'On roll':>9}{'Opponent':>10}"]
    for each in details["gammon_values"]:
        lines.append("  {:20}{:9.2f}{:10.2f}".format(f"Cube at {each['cube']}", *each["values"]))
    if not (window := details["window"]):
        return lines
    lines += ["", f"{'Take point':22}{'No gammons':>12}{'These gammons':>15}"]
    for name, title in {"dead": "Dead cube", "live": "Live cube", "typical": "Typical"}.items():
        points = (window[kind][name] for kind in ("gammonless_take_points", "take_points"))
        lines.append("  {:20}{:12.1%}{:15.1%}".format(title, *points))
    wins = answer["chances"]["win"]
    here = [zone for zone in window["zones"] if zone["start"] <= wins][-1]
    lines += ["", "Doubling window, by the doubler's chance of winning"]
    for zone in window["zones"]:
        mark = f"  <- this position, {wins:.1%}" if zone is here else ""
        span = f"{zone['start']:6.1%} to {zone['end']:6.1%}"
        lines.append(f"  {_VERDICTS[zone['verdict']]:26}{span}{mark}")
    if here["verdict"] != answer["verdict"]:
        lines += [
            "The window is for a typical position with these chances: no double "
            f"{window['no_double']:+.3f}, double and take {window['double_take']:+.3f}.",
            "The search has seen this position's own rolls, so go by its verdict.",
        ]
    return lines


def score_lines(grid: Json) -> list[str]:
    names = ["Crawford" if away["crawford"] else f"{away['points']}-away" for away in grid["aways"]]
    lines = [
        f"At other scores, at {grid['ply']}-ply. Rows are for the player on roll.",
        " " * 10 + "".join(f"{name:>9}" for name in names),
    ]
    for name, cells in zip(names, grid["rows"], strict=True):
        codes = (_CODES[cell["verdict"]] if cell else "" for cell in cells)
        lines.append(f"  {name:8}" + "".join(f"{code:>9}" for code in codes))
    return [
        *lines,
        "ND no double, D/T double and take, D/P double and pass, TG too good, - no cube to turn.",
        "1-away is after the Crawford game.",
        f"For money: {_VERDICTS.get(grid['money']['verdict'], 'no cube to turn')}",
    ]


def race_lines(race: Json, *, may_double: bool) -> list[str]:
    keith = race["keith"]
    effective = [
        f"{each['count']:.2f}" if each["is_exact"] else f"about {each['count']:.1f}"
        for each in race["effective"]
    ]
    rows = {
        "Race": ("On roll", "Opponent"),
        "  Pips": race["pips"],
        "  Effective pips": effective,
        "  Keith count": keith["counts"],
        "  Plus a seventh": (keith["on_roll"], ""),
    }
    lines = ["{:20}{:>13}{:>13}".format(title, *row).rstrip() for title, row in rows.items()]
    rule = f"Keith's rule, for money without gammons: {_VERDICTS[keith['verdict']]}"
    return [*lines, rule] if may_double else lines


def rollout_lines(answer: Json) -> list[str]:
    rows, cube = answer["rows"], answer["verdict"]
    if not cube:
        rows = sorted(rows, key=lambda row: -row["equity"].mean)
    names = [_CHOICES.get(row["name"], row["name"]) for row in rows]
    width = max(map(len, names))
    lines = [f"{'':{width}}  {'Equity':>14}  {'Loss':>13}  {_CHANCES_TITLE}"]
    for name, row in zip(names, rows, strict=True):
        loss = f"{row['behind']:.3f}" if row["behind"].mean else ""
        figures = f"{row['equity']:+.3f}  {loss:>13}  {_percentages(row['chances'])}"
        lines.append(f"{name:{width}}  {figures}")
    if cube:
        doubt = "" if answer["is_sure"] else ", but within the margin"
        lines.append(f"Action: {_VERDICTS.get(cube, cube.title())}{doubt}")
    return [*lines, f"{answer['games']:,} games each at {answer['ply']}-ply, with 95% intervals."]
