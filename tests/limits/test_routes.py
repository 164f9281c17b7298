"""Every route, in every role. A new route needs a row here."""

import json
import re
from typing import NamedTuple

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.support import coach
from tests.support.classroom import Host, form_values
from tests.support.matches import BLUNDERS
from tests.support.pacman import SMALL
from tests.support.roles import ROLES, id_in, request
from tests.support.server import ROOT

ANYONE = frozenset(ROLES)
NOBODY = frozenset()
UNRANKED = ANYONE - {"entrant"}
KEY = frozenset({"host", "other_host"})
HOST, STUDENT, ENTRANT = (frozenset({role}) for role in ("host", "student", "entrant"))
ROOM = HOST | STUDENT
UNTRIED = "untried"


class Row(NamedTuple):
    """Those who are `admitted` get `status`. The others get 403, 404 or the host key's page."""

    method: str
    path: str
    admitted: frozenset[str]
    status: int | tuple[int, ...] | str
    body: dict | bytes | None


def get(path, admitted=UNRANKED, status=200, **query):
    return Row("GET", path, admitted, status, query)


def post(path, admitted=UNRANKED, status=302, body=None, **fields):
    return Row("POST", path, admitted, status, body or fields)


def as_json(**fields):
    return json.dumps(fields).encode()


def desk(folder, admitted):
    draft = as_json(text="", language="python", revision=0, keep=True)
    return [
        get(folder, admitted & UNRANKED),
        post(folder + "save", admitted, 200, draft),
        post(folder + "practise", admitted & UNRANKED, 200, as_json(source=1, options={})),
        post(folder + "sample", admitted & UNRANKED, 200, as_json(answers=["N"])),
        post(folder + "challenge", admitted & UNRANKED, 400, as_json(do="share")),  # A game for one
        *(get(folder + name, admitted) for name in ("history", "versions/1")),
        *(get(folder + name, admitted & UNRANKED) for name in ("sample", "bot.zip")),
    ]


def exercise_page(folder, admitted):
    source = {"text": "", "language": "python"}
    return [
        post(folder + "save", admitted, 200, as_json(**source, revision=0, keep=True)),
        *(get(folder + name, admitted) for name in ("", "history", "versions/1", "cases")),
        post(folder + "hint", admitted, 200, as_json(count=1)),
        post(folder + "check", admitted, 400, as_json(**source)),
        post(folder + "bot", admitted & UNRANKED, 200, as_json(**source)),
    ]


WEIGHTS = (ROOT / "tests/stored/hex-klent-1.npz").read_bytes()
LESSON = b'version = 1\ntitle = "One"\n[[step]]\ntitle = "Hello"'
LESSON_PARTS = ("", "worksheet", "answers", "notes", "lesson.toml")
POSITION = {"id": coach.OPENING, "plies": "1"}
PLAYS = {"action": "move 8/5 6/5", "rival": "move 24/21 24/23"}

# In order: what deletes a thing comes last. The host owns all that is not the entrant's.
TABLE = [
    *(
        get(path, ANYONE)
        for path in ["/", "/healthz", "/readyz", "/jsi18n.js", "/legal/", "/privacy/", "/host-key/"]
    ),
    *(get(path, ANYONE) for path in ["/play/", "/help/lab/", "/help/images/review.png"]),
    get("/help/", ANYONE, q="room"),
    get("/metrics", NOBODY),
    get("/language/en/", ANYONE, status=302, next="/"),
    post("/host-key/", NOBODY, key="wrong", next="/"),
    # Games
    get("/games/", ANYONE, page="1"),
    get("/games/recover", status=302),
    post("/games/recover", status=400, code="wrong"),
    get("/games/{match}/"),
    get("/games/{match}/steps", start="0", count="1", views="1"),
    get("/games/{match}/export"),
    get("/games/{sealed}/", ENTRANT),
    get("/games/{sealed}/steps", ENTRANT),
    get("/games/{sealed}/export", NOBODY),
    *(get(path, status=302) for path in ["/backgammon/", "/2048/", "/pacman/"]),
    get("/backgammon/new"),
    post("/backgammon/new", mode="friend", name="Ada", length="1", clock_minutes="1"),
    get("/backgammon/history"),
    get("/backgammon/learn"),
    get("/backgammon/learn/tasks"),
    get("/boards/hex/new"),
    get("/boards/hexapawn/look", ANYONE),
    post("/boards/hex/new", mode="friend", name="Ada"),
    get("/2048/new"),
    post("/2048/new", size="4", spawn="2:1", seed="1"),
    post("/2048/play"),
    get("/2048/review/{ended_2048}/"),
    get("/2048/review/{ended_2048}/moves.json", start="0"),
    get("/2048/advice"),
    get("/2048/advice.json", board="[[0,0],[0,0]]", spawn="2:1"),
    get("/2048/watch"),
    post("/2048/watch", bots="random", seed="1"),
    get("/2048/watch/{show}/"),
    post("/2048/watch/{show}/keep", lane="0", round="0"),
    post("/2048/practise", board="2 0/0 0", score="0", moves="0", bot="random", thinking="1ply"),
    get("/pacman/new"),
    post("/pacman/new", maze="0", seed="1"),
    get("/pacman/scores", ANYONE, maze="0"),
    post("/pacman/maze.json", status=200, body=b"#"),
    post("/pacman/{pacman}/again"),
    get("/pacman/{pacman}/maze.txt", ANYONE),
    get("/pacman/{pacman}/mazes.json", ANYONE),
    get("/pacman/{pacman}/scores.json", ANYONE),
    # The coach
    get("/coach/", page="1"),
    post("/coach/upload", KEY, 400, file=b"no match", player="Ada"),
    get("/coach/enter"),
    post("/coach/enter/check", UNRANKED, 200, length="7", lines="0 31 8/5 6/5"),
    post("/coach/enter/mat", UNRANKED, 200, length="7", first="Ada", lines="0 31 8/5 6/5"),
    post("/coach/games/{match}/review"),
    get("/coach/games/{match}/highlights", game="1"),
    get("/coach/games/{match}/mat"),
    post("/coach/games/{match}/attempts", UNRANKED, 400, seq="1"),
    get("/coach/reviews/{review}/"),
    get("/coach/reviews/{review}/report"),
    get("/coach/reviews/{review}/mat"),
    post("/coach/reviews/{review}/restart", HOST),
    post("/coach/reviews/{review}/claim", HOST, seat="0"),
    get("/coach/errors", page="1", position="blitz", since="2026-01-01", away="2", order="newest"),
    get("/coach/saved", page="1", words="prime"),
    get("/coach/saved/note", id=coach.OPENING),
    post("/coach/saved/save", UNRANKED, 200, id=coach.OPENING, note="Make the point"),
    post("/coach/saved/delete", UNRANKED, 200, id=coach.OPENING),
    get("/coach/diagram", id=coach.OPENING),
    get("/coach/practice", size="error"),
    get("/coach/practice/problem", kind="cube", ahead="0"),
    post("/coach/practice/{blunder}/answer", HOST, 400, action="no play"),
    get("/coach/board"),
    get("/coach/position", **POSITION),
    get("/coach/evaluation", **POSITION),
    get("/coach/explanation", **POSITION, **PLAYS),
    get("/coach/replies", **POSITION, **PLAYS),
    get("/coach/window", id=coach.LAST_ROLL, **coach.EVEN_CHANCES),
    get("/coach/scores", id=coach.LAST_ROLL, plies="1"),
    get("/coach/race", id=coach.LAST_ROLL),
    post("/coach/evaluations", UNRANKED, 400, id=coach.LAST_ROLL, action="no play"),
    get("/coach/evaluations/{evaluation}"),
    post("/coach/rollouts", UNRANKED, 400, id=coach.OPENING, trials="144"),
    post("/coach/rollouts", KEY, 200, id=coach.LAST_ROLL, trials="1296"),
    get("/coach/rollouts/{job}"),
    post("/coach/play-on", id=coach.OPENING, level="master", seat="0"),
    get("/jobs/{job}/", ANYONE),
    post("/jobs/{job}/cancel", HOST, 200),
    post("/coach/reviews/{review}/delete", HOST),
    # Bots
    get("/bots/", ANYONE),
    *desk("/bots/2048/", ANYONE),
    *desk("/bots/room/{room}/2048/", STUDENT),
    post("/bots/2048/run", NOBODY, body=as_json(season=0, key="a")),
    post("/bots/room/{room}/2048/run", STUDENT, 400, as_json(season=0, key="a")),
    get("/bots/room/{room}/sources.zip", HOST),
    get("/bots/relay.py", ANYONE),
    post("/bots/enter", NOBODY, body=as_json(version=1, link="/bots/seat/wrong")),
    get("/bots/seat/token", ANYONE, status=400),
    get("/bots/practice/token", ANYONE, status=400),
    get("/bots/challenged/token", ANYONE, status=400),
    get("/bots/local", ANYONE, status=400),
    post("/bots/enter", NOBODY, body=as_json(version=1, link="/bots/challenged/wrong")),
    get("/bots/challenge/othello/wrong", NOBODY),
    post("/bots/challenge/othello/wrong", NOBODY, side="0", name="Ada"),
    get("/bots/board/othello/wrong", NOBODY),
    get("/bots/python"),
    post("/bots/python/install", KEY, UNTRIED),  # It would download Pyodide.
    get("/bots/worker/any.js", ANYONE),
    get("/bots/ace/any/mode-python.js", ANYONE),
    get("/bots/pyodide/other/pyodide.js", NOBODY),
    # Exercises
    get("/exercises/"),
    *exercise_page("/exercises/minimax/", ANYONE),
    get("/assignments/{room}/assign", HOST),
    post("/assignments/{room}/assign", HOST, exercises="minimax", points="5", due="", zone=""),
    *exercise_page("/assignments/{room}/solve/minimax/", STUDENT),
    get("/assignments/{room}/mine", STUDENT),
    get("/assignments/{room}/", ROOM, (200, 302)),  # A student goes to the lobby.
    *(get("/assignments/{room}/" + name, HOST) for name in ("grid", "code.zip", "terms/minimax")),
    post("/assignments/{room}/terms/minimax", HOST, points="6", due="", zone=""),
    get("/assignments/{room}/students/{student}", HOST),
    post(
        "/assignments/{room}/students/{student}", HOST, exercise="minimax", points="1", comment=""
    ),
    get("/assignments/{other_room}/students/{student}", NOBODY),
    # The lab
    get("/lab/"),
    *(get("/lab/" + name) for name in ("matrix/", "maze/", "matchbox/", "matchbox/hexapawn/")),
    get("/lab/matchbox/hexapawn/positions"),
    get("/lab/learners/2048/", seed="1"),
    post("/lab/learners/2048/", status=400),
    post("/lab/learners/unknown/prepare", UNRANKED - KEY, 200),  # Only a key gets as far as 404.
    get("/lab/learners/2048/lesson"),
    post("/lab/import", KEY, 400, learner="klent", file=b"no weights"),
    get("/lab/runs/{run}/"),
    get("/lab/runs/{run}/news", points="0"),
    post("/lab/runs/{run}/steer", HOST, 400, action="unknown"),
    post("/lab/runs/{run}/vary", HOST, 400, variant="unknown"),
    post("/lab/runs/{run}/follow", HOST, room="{room}"),
    *(get(f"/lab/{name}", run="{run}") for name in ("overlay", "curves.json", "curves.csv")),
    get("/lab/curves.csv", HOST, room="{room}"),
    get("/lab/snapshots/{snapshot}/weights.npz"),
    get("/lab/snapshots/{snapshot}/scene", NOBODY),  # This learner replays nothing.
    post("/lab/snapshots/{snapshot}/use", **{"as": "play"}),
    post("/lab/snapshots/{snapshot}/use", HOST, room="{room}", **{"as": "class"}),
    get("/lab/class/{room}/", ROOM, (200, 302)),  # Without a lab, a student goes to the lobby.
    post("/lab/class/{room}/", ROOM, (200, 302)),
    get("/lab/class/{room}/news", ROOM),
    post("/lab/class/{room}/steer", HOST, action="close"),
    post("/lab/runs/{run}/delete", HOST),
    # The stepper
    get("/stepper/", ANYONE),
    get("/stepper/trace", ANYONE, algorithm="minimax"),
    get("/stepper/trace/hexapawn", algorithm="minimax"),
    get("/stepper/from/{match}", status=302, step="1"),
    get("/stepper/from/{sealed}", NOBODY),
    # Lessons
    get("/learn/"),
    get("/learn/room/{room}/", HOST),
    post("/learn/room/{room}/", HOST, file=LESSON),
    post("/learn/room/{room}/start", NOBODY, lesson="unknown"),
    *(get("/learn/hunch-to-program/" + part) for part in LESSON_PARTS),
    *(get("/learn/room/{room}/hunch-to-program/" + part, HOST) for part in LESSON_PARTS),
    # Rooms
    get("/join", ANYONE),
    get("/join/", ANYONE),
    get("/join/{code}", ANYONE, status=302),
    get("/class/"),
    get("/class/lessons", ANYONE),
    post("/class/", KEY),
    get("/class/recover", NOBODY),
    post("/class/recover", NOBODY, key="wrong"),
    get("/class/{room}/phones", HOST),
    post("/class/{room}/phones", NOBODY),
    get("/class/{room}/", ANYONE),
    post("/class/{room}/", ANYONE, status=400, personal="wrong"),
    *(get("/class/{room}/" + name, HOST) for name in ("host/", "wall/", "roster", "cards")),
    post("/class/{room}/roster", HOST, 200, names="Di", add="1"),
    post("/class/{room}/take/{match}", HOST, 200, start="1"),
    post("/class/{room}/take/{sealed}", NOBODY),
    get("/class/{room}/plan/free/2048", HOST),
    post(
        "/class/{room}/plan/free/2048", HOST, title="Race", size="4", key="a key", players="people"
    ),
    get("/class/{room}/plan/{plan}", HOST),
    post("/class/{other_room}/plan/{plan}", NOBODY, delete="1"),
    post("/class/{room}/plan/{plan}", HOST, delete="1"),
    get("/class/{room}/season/{season}", ROOM),
    get("/class/{other_room}/season/{season}", NOBODY),
    post("/class/{room}/season/{season}", STUDENT, do="found", name="Owls", key="one"),
    post("/class/{room}/season/{season}", HOST, do="release", student="0", key="two"),
    get("/class/{room}/results", ROOM),
    get("/class/{room}/results.csv", HOST),
    *(
        get("/class/{room}/" + name, HOST)
        for name in ("gradebook", "gradebook/workbook.xlsx", "ids")
    ),
    post("/class/{room}/ids", HOST, remove="1"),
    post("/class/{room}/results/{season}/void", HOST, 400, entrant="0"),
    get("/class/{room}/replace-link/finish", HOST, 302),
    post("/class/{room}/replace-link", HOST),
    post("/class/{room}/delete", HOST),
    get("/class/host/{spare_token}", status=302),
]


@pytest.fixture
def things(cast):
    """What the table's paths and fields name."""
    owner, host = cast["host"], cast.host
    review = coach.upload(owner, BLUNDERS, "Zoë").json()["review"]
    match = owner.new_game(mode="local")
    coach.give_up_early(owner.open(match))
    owner.open(ended_2048 := owner.new_game("2048")).command("leave")
    run = request(owner, "POST", "/lab/import", {"learner": "klent", "file": WEIGHTS})
    run = run.headers["Location"]
    season = host.submit_plan("season", "2048", games=2, size=2).url
    form = form_values(owner.get(f"{host.path}plan/free/2048").text)
    console = owner.post(f"{host.path}plan/free/2048", form | {"save": "1"}).text
    rollout = owner.post("/coach/rollouts", {"id": coach.LAST_ROLL, "trials": 144})
    evaluation = owner.post("/coach/evaluations", {"id": coach.LAST_ROLL})
    coach.reviewed(owner, review)
    problem = owner.get("/coach/practice/problem").json()["problem"]
    return {
        "match": id_in(match),
        "sealed": id_in(cast.sealed),
        "ended_2048": id_in(ended_2048),
        "show": id_in(owner.new_show("random")),
        "pacman": id_in(owner.new_game("pacman", maze="own", drawing=SMALL)),
        "review": id_in(review),
        "blunder": problem["answer"].split("/")[3],
        "job": rollout.json()["job"],
        "evaluation": evaluation.json()["job"],
        "run": id_in(run),
        "snapshot": owner.get(run + "news").json()["snapshots"][0]["id"],
        "room": id_in(host.path),
        "other_room": id_in(cast.other.path),
        "student": cast.student.me["id"],
        "code": host.code,
        "plan": re.search(r"/plan/(\d+)", console)[1],
        "season": season.rpartition("/")[2],
        "spare_token": Host(owner).private_link.rpartition("/")[2],
    }


def send(visitor, row, things, **changes):
    body = row.body
    if isinstance(body, dict):
        named = {key: value.format(**things) for key, value in body.items() if key != "file"}
        body = body | named | changes
    return request(visitor, row.method, row.path.format(**things), body)


def is_refusal(answer):
    return answer.status in (403, 404) or answer.headers.get("Location", "").startswith(
        "/host-key/"
    )


def all_routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern).removeprefix("^")
        yield from all_routes(entry, route) if isinstance(entry, URLResolver) else [route]


def route_of(row):
    return resolve(re.sub(r"{\w+}", "1", row.path)).route


def test_every_route_has_a_row():
    assert set(all_routes(get_resolver())) == set(map(route_of, TABLE))


def test_each_role_gets_its_own_and_no_more(cast, things):
    secrets = {cast.host.private_link: HOST, cast.student.me["code"]: ROOM}
    listed, faults = {(route_of(row), row.method) for row in TABLE}, []
    for row in TABLE:
        other = row._replace(method="POST" if row.method == "GET" else "GET", body=None)
        if (route_of(row), other.method) not in listed:
            listed.add((route_of(row), other.method))
            if (status := send(cast["stranger"], other, things).status) != 405:
                faults.append(f"{other.method} {row.path} has no row, and gave {status}")
        # The refused go first, so the admitted show that those changed nothing.
        for role in sorted(ROLES, key=row.admitted.__contains__):
            if role in row.admitted and row.status == UNTRIED:
                continue
            answer = send(cast[role], row, things)
            wanted = row.status if isinstance(row.status, tuple) else [row.status]
            is_admitted = answer.status in wanted and not is_refusal(answer)
            if not (is_admitted if role in row.admitted else is_refusal(answer)):
                faults.append(f"{row.method} {row.path} gave the {role} {answer.status}")
            for secret, knowers in secrets.items():
                if role not in knowers and secret.encode() in answer.body:
                    faults.append(f"{row.method} {row.path} showed the {role} a secret")
    assert not faults, "\n".join(faults)


def test_no_field_breaks_on_what_a_database_cannot_hold(cast, things):
    """SQLite forgives most of this, so it counts with --school."""
    faults, huge = [], "9" * 300
    for row in TABLE:
        visitor = cast["host" if "host" in row.admitted or not row.admitted else min(row.admitted)]
        for name in sorted(
            row.body.keys() - {"file", "delete"} if isinstance(row.body, dict) else ()
        ):
            # A NUL in an address never gets as far as a view.
            for value in [huge] if row.method == "GET" else [huge, "a\0b"]:
                if (status := send(visitor, row, things, **{name: value}).status) >= 500:
                    faults.append(f"{row.method} {row.path} gave {status} for {name}={value[:9]!r}")
        if "<int:" in route_of(row):
            path = re.sub(r"({plan}|{season}|{student}|{blunder}|1$)", huge, row.path)
            if (status := send(visitor, row._replace(path=path), things).status) not in (
                400,
                403,
                404,
            ):
                faults.append(f"{row.method} {row.path} gave {status} for a huge number")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "path",
    [
        pytest.param("/join/a%00", marks=pytest.mark.one_process),  # nginx refuses it itself.
        "/lab/overlay?run=%00",
    ],
)
def test_a_nul_in_an_address_is_refused(visit, path):
    answer = visit().get(path)
    assert (answer.status, "NUL" in answer.json()["error"]) == (400, True)


def test_a_request_in_another_encoding_is_refused(visit):
    half_a_pair = "/join?code=%2B2AA-"
    answer = visit().get(half_a_pair, headers={"Content-Type": "text/plain; charset=utf-7"})
    assert (answer.status, answer.json()["error"]) == (
        400,
        "This site reads requests in UTF-8 only.",
    )
