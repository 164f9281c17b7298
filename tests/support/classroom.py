"""A room's host and students, without a browser."""

import csv
import io
import re
import urllib.parse

from tests.support.client import any_backgammon_action


class Host:
    """Opens a room. `tab` is the console's socket."""

    def __init__(self, visitor, **fields):
        page = visitor.post("/class/", fields)
        assert page.status == 200, page.text
        self.visitor = visitor
        self.path = urllib.parse.urlsplit(page.url).path.removesuffix("host/")
        self.code = re.search(r'class="code">([^<]+)', page.text)[1]
        self.private_link = re.search(r'data-private-link="\w+://[^/]+([^"]+)', page.text)[1]
        self.connect()

    def connect(self):
        self.tab = self.visitor.connect(self.path + "host/")
        return self.tab.receive("frame")

    def command(self, name, value=None):
        return self.tab.command(name, value)

    def activity(self, condition=bool):
        """The activity on the stage, once it meets the condition."""
        frame = self.tab.until(lambda frame: frame["activity"] and condition(frame["activity"]))
        return frame["activity"]

    def start(self, name, game, **options):
        """In one click, or with `options` through the form, whose other fields stay as they are."""
        before = (self.tab.frame["activity"] or {}).get("id")
        if options:
            answer = self.submit_plan(name, game, **options)
            assert answer.status == 200, answer.text
        else:
            self.command("start", {"format": name, "game": game})
        return self.activity(lambda activity: activity["id"] != before)

    def submit_plan(self, name, game, query="", **options):
        path = f"{self.path}plan/{name}/{game}"
        return self.visitor.post(path + query, form_values(self.visitor.get(path).text) | options)

    def add_names(self, *names):
        return self.visitor.post(self.path + "roster", {"names": "\n".join(names), "add": ""})

    def end(self):
        self.command("end")
        return self.activity(lambda activity: activity["phase"] == "closed")

    def student(self, name):
        def named(frame):
            return [each for each in frame["students"] if each["name"] == name]

        return named(self.tab.until(named))[0]

    def table(self, condition=bool):
        """The standings by name, once they meet the condition."""

        def by_name(activity):
            return {row["name"]: row for row in activity["standings"]["rows"]}

        return by_name(self.activity(lambda activity: condition(by_name(activity))))


class Student:
    """Joins a room. `tab` is the lobby's socket."""

    def __init__(self, visitor, host, name="", **fields):
        self.visitor, self.path = visitor, host.path
        answer = visitor.post(host.path, {"name": name, **fields})
        assert answer.status == 200, answer.text
        self.connect()

    def connect(self):
        self.tab = self.visitor.connect(self.path)
        self.me = self.tab.receive("frame")["me"]

    def activity(self, condition=bool):
        frame = self.tab.until(lambda frame: frame["activity"] and condition(frame["activity"]))
        return frame["activity"]

    def game_path(self, after=None):
        """Where the room sends them to play, other than `after`."""

        def is_sent(frame):
            return frame["go"] and frame["go"]["urgent"] and frame["go"]["url"] != after

        return self.tab.until(is_sent)["go"]["url"]

    def open_game(self, after=None):
        self.game = self.game_path(after)
        return self.visitor.open(self.game)


def exported(host):
    text = host.visitor.get(host.path + "results.csv").body.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def form_values(page):
    """What a browser would send for the fields of a form that Django rendered."""
    values = {}
    for tag in re.findall(r"<input [^>]*>", page):
        name, value = re.search(r'name="([^"]+)"', tag), re.search(r'value="([^"]*)"', tag)
        if name and ('type="checkbox"' not in tag or " checked" in tag):
            values[name[1]] = value[1] if value else "on" * ("checkbox" in tag)
    for name, body in re.findall(r'<select name="([^"]+)"(.*?)</select>', page, re.DOTALL):
        values[name] = re.findall(r'value="([^"]*)" selected', body)
    values |= dict(
        re.findall(r'<textarea name="([^"]+)"[^>]*>\n?(.*?)</textarea>', page, re.DOTALL)
    )
    return values


def slide(tab, times, order="SWEN"):
    """Moves in 2048, fewer if the game ends."""
    for _ in range(times):
        if tab.frame["status"] == "playing":
            tab.act(min(tab.frame["legal"]["actions"], key=(order + "end").find))
    return tab.frame


def take_turns(tab, count):
    """Backgammon decisions against the agent, fewer if the game ends."""
    for _ in range(count):
        frame = tab.until(lambda frame: frame["actor"] == 0 or frame["status"] == "finished")
        if frame["status"] != "finished":
            tab.act(any_backgammon_action(frame))
    return tab.frame
