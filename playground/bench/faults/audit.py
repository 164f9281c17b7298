"""Compares the browsers' ledger with what the database holds."""

from collections import Counter
from collections.abc import Mapping

from games.core import Json, Outcome
from playground.bench.faults.games import Findings, audit_games
from playground.bench.faults.standings import count_standings
from playground.bench.faults.stored import Stored
from playground.bench.ledger import Ledger


def audit(ledger: Ledger, stored: Stored) -> Findings:
    found = Findings()
    outcomes = audit_games(ledger, stored, found)
    for game in stored.games:
        # The drill's clocks never run out, so this is a game that the host cut short.
        if game["id"] in outcomes and (game["forfeit"] or {}).get("reason") == "time":
            outcomes[game["id"]] = Outcome(outcomes[game["id"]].scores, None)
    _check_room(ledger, stored, found)
    _check_votes(ledger, stored, found)
    for activity in stored.activities:
        if activity["id"] in ledger.standings:
            _check_results(activity, ledger.standings[activity["id"]], stored, outcomes, found)
    _check_jobs(ledger, stored, found)
    return found


def _check_room(ledger: Ledger, stored: Stored, found: Findings) -> None:
    joined, seated = Counter(ledger.students), Counter(each["name"] for each in stored.students)
    for name in joined | seated:
        found.count(f"seats of {name}", joined[name], seated[name])
    started = Counter(ledger.activities)
    begun = Counter((each["format"], each["game"]) for each in stored.activities)
    for activity in started | begun:
        found.count(f"starts of {' '.join(activity)}", started[activity], begun[activity])
    for each in stored.activities:
        progress = each["progress"]
        steps = (
            progress.get("round", 1) - 1 + progress.get("number", 0) + progress.get("revealed", 0)
        )
        found.count(f"steps of the host in the {each['format']}", ledger.steps[each["id"]], steps)
    places = Counter(
        (bout["round"], entrant)
        for bout in stored.bouts
        for entrant in (bout["first_id"], bout["second_id"])
        if entrant
    )
    for (number, entrant), count in places.items():
        found.doubled += [f"entrant {entrant} has {count} games in round {number}"] * (count - 1)


def _check_votes(ledger: Ledger, stored: Stored, found: Findings) -> None:
    """The last acknowledged vote stands, unless a later one got through unanswered."""
    options = {each["id"]: each["options"] for each in stored.activities}
    names = {student["id"]: student["name"] for student in stored.students}
    answers = {
        (each["activity_id"], names[each["student_id"]]): each["answers"]
        for each in stored.entrants
    }
    for (activity, name, question), votes in ledger.votes.items():
        acknowledged = [at for at, vote in enumerate(votes) if vote.acknowledged]
        if not acknowledged or activity not in options:
            continue
        position = options[activity]["positions"][question]
        sent = [_spelled(position, vote.action) for vote in votes]
        answer = answers.get((activity, name), {}).get(str(question))
        if answer not in sent[acknowledged[-1] :]:
            last = sent[acknowledged[-1]]
            earlier = ", an earlier vote" * (answer in sent)
            found.lost.append(f"{name} voted {last!r} last, but {answer!r} is stored{earlier}")


def _spelled(position: str, action: str) -> str:
    """Steps in another order are the same play."""
    from games.backgammon.game import move_action
    from games.backgammon.ids import read_id
    from games.backgammon.notation import read_play

    state = read_id(position.removesuffix(" cubeless"))
    if not state.dice:
        return action
    return move_action(read_play(state.position, state.dice, action.removeprefix("move")))


def _check_results(
    activity: Json,
    rows: list[Json],
    stored: Stored,
    outcomes: Mapping[str, Outcome],
    found: Findings,
) -> None:
    title = f"{activity['format']} {activity['game']}"
    bouts = [
        bout for bout in stored.bouts if bout["activity_id"] == activity["id"] and bout["game_id"]
    ]
    for bout in bouts:
        result, outcome = bout["result"], outcomes.get(bout["game_id"])
        if not result or outcome != Outcome(tuple(result["scores"]), result["winner"]):
            found.mismatches.append(f"{title}: {bout['game_id']} gives {outcome}, not {result}")
    if any(bout["game_id"] not in outcomes for bout in bouts):
        return
    counted = count_standings(activity, stored, outcomes)
    shown = {row["name"]: (row["cells"], row["place"]) for row in rows}
    found.mismatches += [
        f"{title}: the wall gave {name} {shown.get(name)}, the count gives {counted.get(name)}"
        for name in shown | counted
        if shown.get(name) != counted.get(name)
    ]


def _check_jobs(ledger: Ledger, stored: Stored, found: Findings) -> None:
    missing = set(ledger.jobs) - {job["id"] for job in stored.jobs}
    found.lost += [f"job {job} is not stored" for job in missing]
    for job in stored.jobs:
        if job["state"] != "done" or not job["result"]:
            found.mismatches.append(f"job {job['id']} is {job['state']}, with {job['result']}")
