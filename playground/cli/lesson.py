"""`playground check-lesson`"""

from typing import Annotated

import typer

from playground.cli.batch import print_data, read_bytes
from playground.cli.ops import with_site


@with_site()
def check_lesson(
    file: Annotated[str, typer.Argument(help="A lesson's TOML file; - is standard input.")],
) -> None:
    """Check a lesson file as an upload does, and list its steps."""
    from playground.classroom.models import Room
    from playground.lessons import checking
    from playground.lessons.lesson import in_language
    from playground.lessons.reading import MAX_FILE_BYTES, read_lesson, text_of

    lesson = read_lesson(text_of(read_bytes(file, MAX_FILE_BYTES + 1)))
    checking.check_lesson(lesson, Room())
    print_data(f"{in_language(lesson.title)} ({lesson.minutes} min)")
    for number, step in enumerate(lesson.steps, start=1):
        print_data(f"{number:3}  {step.kind:9}{step.minutes:4g} min  {in_language(step.title)}")
