"""`playground bench`."""

import asyncio
import json
import sys
from collections.abc import Callable, Collection, Coroutine
from pathlib import Path
from typing import Annotated, Any

import typer

from games.core import InputError, Json
from games.core.errors import quoted

app = typer.Typer(help="Put a server of its own, on loopback, under load.")

_AsJson = Annotated[bool, typer.Option("--json", help="Print for programs.")]
_Seconds = Annotated[float, typer.Option(min=1, max=60, help="How long each part is measured.")]
_Students = Annotated[int, typer.Option(min=1, max=3000, help="In all rooms together.")]
_Rooms = Annotated[int, typer.Option(min=1, max=50, help="How many classes play at once.")]


@app.callback()
def _allow_many_sockets() -> None:
    from playground.server.capacity import raise_file_limit

    raise_file_limit()


@app.command("class")
def lesson(
    students: Annotated[int, typer.Option(min=2, max=3000, help="In all rooms together.")] = 40,
    rooms: _Rooms = 1,
    seconds: _Seconds = 12,
    only: Annotated[
        list[str] | None, typer.Option(metavar="ACTIVITY", help="Such as free-pacman.")
    ] = None,
    as_json: _AsJson = False,
) -> None:
    """Time each action until its player sees it, in every activity, with the wall open."""
    from playground.bench.lesson import ACTIVITIES, run_lesson

    for name in only or ():
        _check_choice("activities", ACTIVITIES, name)
    _check_room_size(students, rooms)

    def report(part: Json) -> None:
        print(_line(part), file=sys.stderr if as_json else sys.stdout, flush=True)

    result = _measure(run_lesson, only or list(ACTIVITIES), students, seconds, report, rooms)
    if as_json:
        print(json.dumps(result))


def _line(part: Json) -> str:
    line = "{activity:22} {actions:5} actions".format(**part)
    if part["actions"]:
        line += ", median {median_ms:5.1f} ms, 95% within {p95_ms:5.1f} ms".format(**part)
    if "slowest_hz" in part:
        line += "; at least {slowest_hz} Hz, 99% of frames within {p99_gap_ms} ms".format(**part)
    return f"{line}; {part['cores']['server']} cores"


@app.command()
def checks(
    students: Annotated[int, typer.Option(min=1, max=150, help="Each checks once.")] = 150,
    players: Annotated[int, typer.Option(min=2, max=150, help="The class at play.")] = 30,
    seconds: _Seconds = 60,
    activity: Annotated[str, typer.Option(help="What the class plays.")] = "free-2048",
    exercise: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Instead of all in turn.")
    ] = None,
    as_json: _AsJson = False,
) -> None:
    """Time a class at play, alone and while a lecture checks exercises. Exits with 1 if refused."""
    from playground.bench.checking import run_checks
    from playground.bench.lesson import ACTIVITIES
    from playground.exercises.catalog import NAMES

    _check_choice("activities", ACTIVITIES, activity)
    for name in exercise or ():
        _check_choice("exercises", NAMES, name)
    result = _measure(run_checks, exercise or NAMES, students, players, activity, seconds)
    lines = [
        f"Alone:  {_line(result['alone'])}",
        f"Beside: {_line(result['beside'])}",
        "The players' delay: {median_ratio} times at the median, {ratio} at 95%".format(**result),
        "{checked} of {students} checks, {refused} refused; median {check_median_ms} ms, "
        "95% within {check_p95_ms} ms".format(**result),
    ]
    print(json.dumps(result) if as_json else "\n".join(lines))
    raise typer.Exit(1 if result["refused"] else 0)


@app.command()
def laptop(
    limit: Annotated[
        str,
        typer.Argument(
            help="macos: `ulimit -Sn 256`. macos-hard: `ulimit -n 256`. "
            "windows: only select(), with 512 sockets a call."
        ),
    ],
    students: Annotated[int, typer.Option(min=1, max=1000, help="In rooms of up to 150.")] = 100,
    moves: Annotated[int, typer.Option(min=1, max=30, help="How many each must make.")] = 5,
    think: Annotated[float, typer.Option(min=0.1, max=60, help="Seconds before each move.")] = 2,
    as_json: _AsJson = False,
) -> None:
    """Count the students who play at once, with browsers' connections. Exits with 1 if any fail."""
    from playground.bench.laptop import run_laptop
    from playground.bench.limited import LIMITS

    _check_choice("limits", LIMITS, limit)
    result = _measure(run_laptop, students, moves, think, games=["2048"], limit=limit)
    lines = (
        "{played} of {students} students played; {refused} were told that the server is full, "
        "and {failed} failed\n"
        "Joined after {joined_seconds} s, at their games after {seated_seconds} s; "
        "at most {most_open_files} open files, {reconnections} reconnections"
    )
    print(json.dumps(result) if as_json else lines.format(**result))
    raise typer.Exit(1 if result["failed"] or not result["server_alive"] else 0)


@app.command()
def shootout(
    bots: Annotated[int, typer.Option(min=1, max=150, help="How many play the heat.")] = 40,
    seconds: _Seconds = 30,
    as_json: _AsJson = False,
) -> None:
    """Count how much of their ten moves a second bots get in a heat, with the wall open."""
    from playground.bench.shootout import run_heat

    heat = _measure(run_heat, bots, seconds)
    line = "{bots} bots, {moves:,} moves: {pace_held:.1%} of the pace, the slowest {slowest:.1%}"
    print(json.dumps(heat) if as_json else line.format(**heat))


@app.command()
def viewers(
    count: Annotated[int, typer.Option("--viewers", min=1, max=500, help="How many watch.")] = 400,
    seconds: _Seconds = 20,
    agent: Annotated[str, typer.Option(help="Who plays: mcts or starter.")] = "mcts",
    as_json: _AsJson = False,
) -> None:
    """Count the frames that each viewer of one 25 Hz game of Pac-Man gets."""
    from playground.bench.viewers import watch_one_game

    _check_choice("agents", ("mcts", "starter"), agent)
    result = _measure(watch_one_game, count, seconds, agent)
    line = (
        "{viewers} viewers: the slowest gets {slowest_hz} Hz; "
        "99% of frames within {p99_gap_ms} ms, all within {longest_gap_ms} ms"
    )
    print(json.dumps(result) if as_json else f"{line.format(**result)}\n{_costs(result)}")


@app.command()
def school(
    students: _Students = 1000,
    rooms: _Rooms = 10,
    processes: Annotated[
        int, typer.Option(min=1, max=8, help="More than one need PostgreSQL, Redis and nginx.")
    ] = 1,
    services: Annotated[
        bool, typer.Option("--services", help="Use PostgreSQL and Redis with one process too.")
    ] = False,
    seconds: _Seconds = 30,
    as_json: _AsJson = False,
) -> None:
    """Time backgammon and 2048 at one action in two seconds each, with the walls open."""
    from playground.bench.school import run_school

    _check_room_size(students, rooms)
    result = _measure(run_school, students, rooms, seconds, processes=processes, services=services)
    print(json.dumps(result) if as_json else _school_lines(result))


@app.command()
def scaling(
    students: _Students = 300,
    rooms: _Rooms = 10,
    seconds: _Seconds = 30,
    four: Annotated[bool, typer.Option("--four", help="Run four processes too.")] = False,
    as_json: _AsJson = False,
) -> None:
    """Compare processor time an action: two processes behind nginx, and one on SQLite."""
    from playground.bench.school import compare_scaling

    _check_room_size(students, rooms)
    result = compare_scaling(students, rooms, seconds, with_four=four)
    lines = [_school_lines(result[name]) for name in ("one", "two", "four") if name in result]
    verdict = f"Two processes take {result['ratio']} times the processor time of one"
    lines.append(f"{verdict}, and four {result['ratio_of_four']} times." if four else f"{verdict}.")
    print(json.dumps(result) if as_json else "\n\n".join(lines))


@app.command()
def soak(
    minutes: Annotated[float, typer.Option(min=0.1, max=1440, help="After the warm-up.")] = 30,
    warm_up: Annotated[float, typer.Option(min=0, max=60, help="In minutes.")] = 5,
    as_json: _AsJson = False,
) -> None:
    """Watch the server's memory while students, games, rooms and shows come and go."""
    from playground.bench.soak import run_soak

    told = set()

    def report(minute: float, megabytes: float) -> None:
        if int(minute) not in told:
            told.add(int(minute))
            _progress(f"Minute {int(minute)}: {megabytes:.1f} MB")

    result = _measure(run_soak, minutes, warm_up, report)
    line = (
        "{after_warm_up_mb} MB after {warm_up_minutes:g} minutes of warm-up, "
        "{at_end_mb} MB {minutes:g} minutes later: {growth:+.1%}"
    )
    print(json.dumps(result) if as_json else f"{line.format(**result)}\n{_costs(result)}")


@app.command()
def faults(
    count: Annotated[int, typer.Option("--faults", min=0, max=1000, help="How many strike.")] = 50,
    seed: Annotated[int, typer.Option(min=0, help="Decides the faults and their order.")] = 0,
    students: Annotated[int, typer.Option(min=2, max=150, help="The size of the class.")] = 40,
    sqlite: Annotated[bool, typer.Option("--sqlite", help="Drill one server on SQLite.")] = False,
    logs: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, writable=True, help="Keep the logs here."),
    ] = None,
    as_json: _AsJson = False,
) -> None:
    """Break a site while a class plays, and check that nothing was lost. Exits with 1 if it was."""
    from playground.bench.deployment import deployed
    from playground.bench.faults.drill import Drill
    from playground.bench.services import missing_services

    if not sqlite and (missing := missing_services()):
        _progress(f"Without {' and '.join(missing)}, this drills one server on SQLite.")
        sqlite = True
    with deployed(1 if sqlite else 2, worker=True) as site:
        try:
            result = Drill(site, students, seed, _progress).run(count)
        finally:
            if logs:
                site.copy_logs(logs)
    print(json.dumps(result) if as_json else _drill_lines(result))
    raise typer.Exit(1 if result["problems"] else 0)


@app.command()
def envs(
    count: Annotated[int, typer.Option("--envs", min=1, max=65536, help="Stepped at once.")] = 1024,
    rounds: Annotated[int, typer.Option(min=1, max=100, help="Of a tenth of a second.")] = 15,
    as_json: _AsJson = False,
) -> None:
    """Compare the 2048 environments with pgx and Gymnasium's CartPole. Starts no server."""
    from playground.bench.envs import compare_environments

    result = compare_environments(count, rounds)
    lines = "{environments:,} environments: {vector:,} steps a second, one-hot {vector_one_hot:,}\n"
    if result["pgx"]:
        lines += "That is {vector_ratio} times pgx's {pgx:,}, one-hot {vector_one_hot_ratio}\n"
    else:
        lines += "To compare them with pgx, install it: pip install pgx\n"
    lines += "One environment: {single:,}, which is {single_ratio} times CartPole's {cartpole:,}"
    print(json.dumps(result) if as_json else lines.format(**result))


def _measure(run: Callable[..., Coroutine[Any, Any, Json]], *arguments: Any, **setup: Any) -> Json:
    """`run` gets a site that is deployed with `setup`, and the `arguments`."""
    from playground.bench.deployment import deployed

    with deployed(**setup) as site:
        return asyncio.run(run(site, *arguments))


def _check_choice(things: str, choices: Collection[str], given: str) -> None:
    if given not in choices:
        raise InputError(f"the {things} are {', '.join(choices)}, not {quoted(given)}")


def _drill_lines(result: Json) -> str:
    lines = [
        "{faults} faults: {lost} lost, {doubled} doubled, {mismatches} mismatches".format(**result),
        f"Faults: {_listed(result['by_kind'])}",
        f"Acknowledged: {_listed(result['acknowledged'])}",
        "Checked: {games} games replayed, {standings} standings counted again".format(**result),
    ]
    if result["takeovers"]:
        lines.append("Takeovers: {takeovers}, within {longest_takeover_seconds} s".format(**result))
    return "\n".join(lines + result["problems"])


def _progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _check_room_size(students: int, rooms: int) -> None:
    from playground.bench.classroom import LARGEST_CLASS

    if students > rooms * LARGEST_CLASS:
        raise InputError(f"a room seats {LARGEST_CLASS} students, so these need more --rooms")


def _school_lines(result: Json) -> str:
    line = (
        "{students} students in {rooms} rooms, {processes} × Daphne on {database}: "
        "{actions_per_second} of {wanted_per_second:g} actions a second, "
        "median {median_ms} ms, 95% within {p95_ms} ms"
    )
    each = _listed(result["cpu_ms_per_action"])
    return f"{line.format(**result)}\nProcessor ms an action: {each}\n{_costs(result)}"


def _costs(result: Json) -> str:
    troubles = {"reconnections": result["reconnections"], **result["refusals"]}
    lines = [f"Cores used: {_listed(result['cores'])}"]
    return "\n".join(lines + [f"Troubles: {_listed(troubles)}"] * any(troubles.values()))


def _listed(figures: Json) -> str:
    return ", ".join(f"{name} {figure}" for name, figure in figures.items())
