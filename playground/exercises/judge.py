"""Compares a kit's report with the right answers. It runs no student's code, and trusts nothing."""

import re
from typing import Annotated, Any

import msgspec

from games.core import InputError, Json
from playground.exercises.exercise import Difference, Exercise
from playground.exercises.texts import Texts, camel_case

MAX_REPORT_BYTES = 200_000
MAX_REPORT_NESTING = 10
_LARGEST = 1e300
_Text = Annotated[str, msgspec.Meta(max_length=4000)]
_NAME = re.compile(r"[A-Za-z_]\w{0,39}", re.ASCII)
_ADVICE = {
    "advice-empty": r"^ValueError: m(ax|in)\(\) .*empty|^IndexError: .*empty",
    "advice-no-function": r"^TypeError: '(bool|int|float|list|dict)' object is not callable",
    "advice-not-called": r"^TypeError: .*'(method|function|builtin_function_or_method)'",
    "advice-none": r"^(Type|Attribute)Error: .*'NoneType'",
    "advice-name": r"^(Name|Reference)Error: .* is not defined",
    "advice-local": r"^UnboundLocalError",
    "advice-index": r"^IndexError: .*out of range",
    "advice-tie": r"^TypeError: .* between instances of '(Node|Position|Move)' and '\1'",
    "advice-zero": r"^ZeroDivisionError",
}
"""Messages that explain a crash, each with the error's words that call for it."""


class Stop(msgspec.Struct):
    """Why there are fewer answers than cases."""

    kind: _Text
    """A key of the messages, after `stop-`."""
    line: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] | None = None
    detail: _Text = ""
    function: _Text = ""
    is_loading: bool = False


class Report(msgspec.Struct):
    answers: list[Any] = []
    stop: Stop | None = None
    printed: list[_Text] = []
    """While the code was loaded, and then in each case."""


def judge(
    exercise: Exercise,
    seed: int | str,
    report: Any,
    language: str = "en",
    programming_language: str = "python",
) -> Json:
    """The verdict on a decoded report; docs/exercises.md lists its keys. Raises InputError."""
    cases, texts = exercise.cases(seed), exercise.texts(language, programming_language)
    checked = _checked(exercise, report, texts, len(cases))
    answered = list(zip(cases, checked.answers, strict=False))
    failure: Json | None = None
    try:
        differences = [exercise.compare(case, answer) for case, answer in answered]
        wrong = next((number for number, found in enumerate(differences) if found), None)
        if wrong is not None and (difference := differences[wrong]):
            failure = _of_difference(difference, texts, language) | {
                "case": wrong + 1,
                "mistake": _mistake(exercise, answered, wrong, texts),
                "drawing": exercise.draw(*answered[wrong], difference),
            }
        elif stop := checked.stop:
            failure = _of_stop(stop, exercise, language, programming_language)
            if not stop.is_loading:
                drawing = exercise.draw(cases[len(answered)], None, None)
                failure |= {"case": len(answered) + 1, "drawing": drawing}
    except (LookupError, ValueError, ArithmeticError) as error:  # Such as a list that is too short.
        raise _damaged() from error
    if failure:
        number = failure.get("case", 0)
        printed = "".join(checked.printed[:1] + checked.printed[max(number, 1) : number + 1])
        blank = dict.fromkeys(("case", "mistake", "drawing", "line", "where", "expected", "actual"))
        failure = blank | {"detail": "", "printed": printed} | failure
    return {
        "exercise": exercise.name,
        "is_right": failure is None,
        "passed": differences.count(None),
        "total": len(cases),
        "failure": failure,
    }


def _checked(exercise: Exercise, report: Any, texts: Texts, cases: int) -> Report:
    _check_size(report)
    try:
        checked = msgspec.convert(report, Report)
        checked.answers = [msgspec.convert(each, exercise.answer_type) for each in checked.answers]
    except msgspec.ValidationError as error:
        raise _damaged() from error
    stop, answers = checked.stop, len(checked.answers)
    if (
        (answers >= cases or f"stop-{stop.kind}" not in texts.messages)
        if stop
        else answers != cases
    ):
        raise _damaged()
    return checked


def _check_size(report: Any) -> None:
    level, count = [report], 0
    for _ in range(MAX_REPORT_NESTING):
        below: list[Any] = []
        for each in level:
            if isinstance(each, list | dict):
                below += each.values() if isinstance(each, dict) else each
            elif isinstance(each, int | float) and not abs(each) <= _LARGEST:
                raise _damaged()
        level, count = below, count + len(below)
        if count > MAX_REPORT_BYTES // 2:
            break
    try:
        is_too_large = bool(level) or len(msgspec.json.encode(report)) > MAX_REPORT_BYTES
    except UnicodeEncodeError as error:  # Half of a surrogate pair.
        raise _damaged() from error
    if is_too_large:
        raise InputError("the answers are too large")


def _damaged() -> InputError:
    return InputError("these are not the answers to this exercise’s cases")


def _of_difference(difference: Difference, texts: Texts, language: str) -> Json:
    values = {"expected": difference.expected, "actual": difference.actual}
    message = texts.say(difference.message, language, **values, **difference.facts)
    return {"kind": "wrong", "message": message, "where": list(difference.where), **values}


def _mistake(
    exercise: Exercise, answered: list[tuple[Json, Any]], wrong: int, texts: Texts
) -> Json | None:
    """One that explains all answers of the function. A wrong one goes first, to rule out most."""
    function, in_order = answered[wrong][0].get("function"), answered[wrong:] + answered[:wrong]
    in_order = [pair for pair in in_order if pair[0].get("function") == function]
    for name, mistake in texts.mistakes.items():
        if not any(exercise.compare(case, answer, name) for case, answer in in_order):
            return {"name": name, "title": mistake.title, "text": mistake.text}
    return None


def _of_stop(stop: Stop, exercise: Exercise, language: str, programming_language: str) -> Json:
    function = stop.function if _NAME.fullmatch(stop.function) else exercise.functions[0]
    if programming_language == "javascript":
        function = camel_case(function)
    texts = exercise.texts(language, programming_language)
    message = texts.say(f"stop-{stop.kind}", language, function=function, seconds=exercise.seconds)
    advice = next((key for key, words in _ADVICE.items() if re.search(words, stop.detail)), None)
    if stop.kind == "crash" and advice:
        message += " " + texts.say(advice, language)
    return {"kind": stop.kind, "message": message, "line": stop.line, "detail": stop.detail}
