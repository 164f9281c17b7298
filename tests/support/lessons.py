"""A sample lesson, and a host who teaches without a browser."""

import re

from tests.support.classroom import Host
from tests.support.roles import id_in, request
from tests.support.server import ROOT

SAMPLE = (ROOT / "tests/stored/lesson-1.toml").read_text("utf-8")
SLIDE, VOTE, QUESTION, GAME, POLE, EDITOR, QUIZ, LAST = range(8)


def with_step(step):
    """A lesson whose second step is this."""
    return f'version = 1\ntitle = "T"\n[[step]]\ntitle = "First"\n[[step]]\n{step}\n'


class Teacher(Host):
    @property
    def lessons_path(self):
        return f"/learn/room/{id_in(self.path)}/"

    def upload(self, text):
        return request(self.visitor, "POST", self.lessons_path, {"file": text.encode()})

    def own_lessons(self):
        return re.findall(r'name="delete" value="(\d+)"', self.visitor.get(self.lessons_path).text)

    def teach(self, text=SAMPLE):
        answer = self.upload(text)
        assert answer.status == 302, answer.text
        return self.begin(self.own_lessons()[-1])

    def begin(self, name):
        before = (self.tab.frame["lesson"] or {}).get("scene")
        answer = self.visitor.post(self.lessons_path + "start", {"lesson": name})
        assert answer.status == 200, answer.text
        return lesson_in(self, lambda lesson: lesson["scene"] != before)

    def press(self, name, value=None):
        # A console beside this socket takes some of the frames' numbers.
        self.tab.send(type="ack", frame=self.tab.frame["frame"])
        return self.command(f"lesson.{name}", value)["lesson"]


def lesson_in(member, condition=bool):
    """The lesson in a host's or a student's frame, once it meets the condition."""
    return member.tab.until(lambda frame: frame["lesson"] and condition(frame["lesson"]))["lesson"]


def at_step(member, number):
    return lesson_in(member, lambda lesson: lesson["number"] == number)


def answer(student, number, choice):
    return student.tab.command("lesson.answer", {"step": number, "choice": choice})["lesson"]
