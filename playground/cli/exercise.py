"""`playground exercise`"""

import re
import secrets
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from games.core import InputError, Json
from games.core.files import decode_text
from playground.cli.batch import print_data, print_json, read_bytes
from playground.cli.options import JsonOption
from playground.contest.bot_process import exit_cleanly_on_signals

if TYPE_CHECKING:
    from playground.exercises.exercise import Exercise

MAX_FILE_BYTES = 200_000
_WIDTH = 96
_BOLD = re.compile(r"(?<![\w)])\*\*([^\s*`][^*`]*)\*\*")
_LEAD = re.compile(r"^ *(?:- |\d\. )?")

app = typer.Typer(help="Exercises that check your own algorithm.")

_Name = Annotated[str, typer.Argument(help="As `playground exercise list` gives it.")]
_Language = Annotated[Literal["en", "de"], typer.Option(help="Of the texts.")]
_JavaScript = Annotated[bool, typer.Option("--javascript", help="In JavaScript, not Python.")]


@app.command("list")
def list_exercises(language: _Language = "en", json: JsonOption = False) -> None:
    """List the exercises, in the order of the course."""
    from playground.exercises.catalog import all_exercises

    rows: list[Json] = [
        {
            "name": exercise.name,
            "title": exercise.texts(language).title,
            "summary": exercise.texts(language).summary,
            "programming_languages": exercise.programming_languages,
        }
        for exercise in all_exercises()
    ]
    if json:
        print_json({"exercises": rows})
        return
    for row in rows:
        endings = "py js" if "javascript" in row["programming_languages"] else "py"
        print_data(f"{row['name']:17}{endings:7}{row['summary']}")


@app.command()
def start(name: _Name, language: _Language = "en", javascript: _JavaScript = False) -> None:
    """Print a starter, with the statement above it as a comment."""
    exercise, written_in = _found(name, javascript)
    texts, mark = exercise.texts(language, written_in), "//" if javascript else "#"
    advice = [texts.say(each, language, name=name) for each in ("how-to-check", "hints")]
    head = "\n\n".join([texts.title, texts.statement, f"[{texts.picture}]", "\n".join(advice)])
    comment = "\n".join(f"{mark} {line}".rstrip() for line in _wrapped(head).splitlines())
    print_data(f"{comment}\n\n{texts.starter.rstrip()}")


@app.command()
def hint(
    name: _Name,
    number: Annotated[int, typer.Argument(min=1, help="Each gives away more.")] = 1,
    language: _Language = "en",
    javascript: _JavaScript = False,
) -> None:
    """Print one of an exercise's hints."""
    exercise, written_in = _found(name, javascript)
    texts = exercise.texts(language, written_in)
    if number > len(texts.hints):
        raise InputError(f"{name} has only {len(texts.hints)} hints")
    title = texts.say("hint", language, number=number, count=len(texts.hints))
    print_data(_wrapped(f"{title}\n{texts.hints[number - 1]}"))


@app.command()
def check(
    name: _Name,
    file: Annotated[str, typer.Argument(help="Your .py or .js file; - is standard input.")],
    language: _Language = "en",
    javascript: _JavaScript = False,
    seed: Annotated[str, typer.Option(help="A number or phrase that picks the cases.")] = "0",
    json: JsonOption = False,
    play: Annotated[
        bool | None,
        typer.Option(help="Let a right solution play or learn. In a terminal, it does by itself."),
    ] = None,
    bot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a right solution as a new bot file.")
    ] = None,
) -> None:
    """Check a solution, which runs on this computer. The exit status is 1 if it is wrong."""
    from playground.exercises.process import check_solution

    exercise, written_in = _found(name, javascript or file.lower().endswith(".js"))
    if bot and not exercise.game:
        raise InputError(f"--bot: a solution of {name} is no bot")
    if bot and bot.exists():
        raise InputError(f"--bot: {bot} exists already")
    source = _read_source(file)
    exit_cleanly_on_signals()  # Or an endless loop would outlive the command.
    verdict = check_solution(exercise, written_in, source, seed, language)
    if json:
        print_json(verdict)
    else:
        print_data("\n\n".join(filter(None, _told(exercise, verdict, language))))
    if not verdict["is_right"]:
        raise typer.Exit(1)
    if bot:
        bot.write_text(exercise.bot(written_in, source), "utf-8")
    if json or play is False:
        return
    if play or sys.stdout.isatty():
        _play(exercise, written_in, source, language)
    else:
        print_data(exercise.texts(language).say("how-to-watch", language))


def _found(name: str, is_javascript: bool) -> tuple["Exercise", str]:
    from playground.exercises.catalog import find_exercise

    exercise, written_in = find_exercise(name), "javascript" if is_javascript else "python"
    if written_in not in exercise.programming_languages:
        raise InputError(f"{name} can be solved in Python only")
    return exercise, written_in


def _read_source(file: str) -> str:
    data = read_bytes(file, MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file} is larger than {MAX_FILE_BYTES // 1000} kB")
    text = decode_text(data)
    if "\0" in text:
        raise InputError(f"{file} is not text; save the code as a plain .py or .js file")
    if file.lower().endswith(".ipynb"):  # Python would take its JSON for a dict.
        raise InputError(f"{file} is a notebook; save the code as a plain .py file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _told(exercise: "Exercise", verdict: Json, language: str) -> Iterator[str]:
    texts, failure = exercise.texts(language), verdict["failure"]
    yield texts.say("wrong" if failure else "right", language, **verdict)
    if not failure:
        return
    if failure["case"]:
        drawn = exercise.draw_as_text(failure["drawing"], language)
        yield f"{texts.say('case', language, **failure)}\n{textwrap.indent(drawn, '    ')}".strip()
    yield _wrapped(failure["message"])
    place = texts.say("line", language, **failure) if failure["line"] else ""
    yield ": ".join(filter(None, (place, failure["detail"])))
    if mistake := failure["mistake"]:
        yield _wrapped(f"{mistake['title']}: {mistake['text']}")
    if printed := failure["printed"].rstrip():
        yield f"{texts.say('printed', language)}\n{textwrap.indent(printed, '    ')}"
    if failure["kind"] == "wrong":
        yield texts.say("hints", language, name=exercise.name)


def _play(exercise: "Exercise", written_in: str, source: str, language: str) -> None:
    from playground.exercises.endings import EndingStopped, ending_lines

    print_data(f"\n{_wrapped(exercise.texts(language, written_in).ending)}")
    try:
        for line in ending_lines(exercise, written_in, source, language, secrets.randbits(31)):
            print_data(line)
    except EndingStopped as error:
        print_data(_wrapped(str(error)))


def _wrapped(markdown: str) -> str:
    """For a terminal: short lines, and a table as a list."""
    lines = []
    for line in _BOLD.sub(r"\1", markdown).splitlines():
        if line.startswith("|-"):
            continue
        cells = [cell.strip() for cell in line.strip("|").split(" | ")]
        shown = f"  {': '.join(filter(None, cells))}" if line.startswith("|") else line
        indent = " " * (4 if shown != line else len(_LEAD.findall(line)[0]))
        lines.append(textwrap.fill(shown, _WIDTH, subsequent_indent=indent, break_on_hyphens=False))
    return "\n".join(lines)
