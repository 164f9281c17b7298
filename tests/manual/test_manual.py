"""The manual as the site serves it."""

import re
import tomllib
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urljoin

import pytest

from playground.manual import pages
from playground.manual.search import MAX_QUERY_CHARACTERS, search
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.links = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids += [attrs["id"]] if "id" in attrs else []
        if tag in ("a", "img"):
            self.links.append(attrs.get("href") or attrs["src"])


@pytest.fixture
def rendered(tmp_path, monkeypatch):
    """The HTML of a page of docs/ with this text."""
    files = pages.files() | {"sample": tmp_path / "sample.md"}
    monkeypatch.setattr(pages, "files", lambda: files)

    def render(text):
        files["sample"].write_text(text, "utf-8")
        return pages.read_page.__wrapped__("sample").html

    return render


def test_every_link_leads_somewhere_and_the_contents_lead_everywhere(client):
    waiting, documents, anchors = ["/help/", "/", "/play/", "/bots/"], {}, set()
    while waiting:
        if (path := waiting.pop()) in documents:
            continue
        answer = client.get(path)
        assert answer.status_code == 200, path
        is_page = answer["Content-Type"].startswith("text/html")
        documents[path] = document = Document(answer.text if is_page else "")
        for link in document.links:
            assert re.match(r"https?://|/|#", link), f"{path}: {link}"
            target, anchor = urldefrag(urljoin(path, link))
            if target.startswith("/help/"):
                waiting.append(target)
                anchors |= {(target, unquote(anchor))} if anchor else set()
    assert {(path, name) for path, name in anchors if documents[path].ids.count(name) != 1} == set()
    listed = {urldefrag(link).url for link in documents["/help/"].links}
    assert listed >= {f"/help/{name}/" for name in pages.files()}
    assert set(documents) >= {f"/help/images/{name}" for name in pages.images()} != set()


def test_links_to_the_readme_and_to_source_files(rendered):
    html = rendered(
        "[a](../README.md#limits) [b](../README.md#the-manual) [c](../run.py) "
        "[`run.py`](../run.py) [d](lab.md#runs) [e](#here) [f](https://example.org/lab.md)"
    )
    assert html == (
        '<p><a href="/help/start/#limits">a</a> <a href="/help/">b</a> c (<code>run.py</code>) '
        '<code>run.py</code> <a href="/help/lab/#runs">d</a> <a href="#here">e</a> '
        '<a href="https://example.org/lab.md">f</a></p>\n'
    )


def test_headings_get_githubs_anchors_and_html_stays_text(rendered):
    html = rendered("# Pac-Man's `model`\n## Runs\n## Runs\n<table><script>\n\n|a|\n|-:|\n|1|")
    assert Document(html).ids == ["pac-mans-model", "runs", "runs-1"]
    assert "&lt;table&gt;&lt;script&gt;" in html
    assert html.count('class="scroller"') == 1
    assert "style=" not in html


@pytest.mark.parametrize("path", ["nothing/", "lab.md/", "images/lab.md", "images/..%5Clab.md"])
def test_only_its_own_files_are_served(client, path):
    assert client.get(f"/help/{path}", follow=True).status_code == 404


def test_a_search_needs_every_word_and_puts_headings_first():
    first = search("Phones CANNOT reach")[0]
    assert (first.page.name, first.section.anchor) == (
        "classroom",
        "when-phones-cannot-reach-the-laptop",
    )
    assert {hit.match.lower() for hit in search("firewall")} == {"firewall"}
    assert search("firewall zzzz") == search(" ") == []


def test_a_query_stays_text_and_has_a_limit(client):
    assert "Nothing was found for “&lt;b&gt;zz”" in client.get("/help/", {"q": "<b>zz"}).text
    assert client.get("/help/", {"q": "a" * MAX_QUERY_CHARACTERS}).status_code == 200
    refused = client.get("/help/", {"q": "a" * (MAX_QUERY_CHARACTERS + 1)})
    assert (refused.status_code, "at most 100 characters" in refused.text) == (400, True)


def test_only_readers_of_another_language_are_told_that_it_is_english(client):
    assert "manual-language" not in client.get("/help/lab/").text
    german = client.get("/help/lab/", headers={"Accept-Language": "de"}).text
    assert "nur auf Englisch" in german
    assert '<article class="manual-text" lang="en">' in german


def test_the_wheel_has_every_file_where_the_site_looks_for_it():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    included = build["targets"]["wheel"]["force-include"]
    for file in [*pages.files().values(), *pages.images().values()]:
        top = file.relative_to(ROOT).parts[0]
        assert included[top] == f"playground/{top}"
