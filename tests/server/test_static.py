"""Static files that the server repeats from memory."""

import asyncio
import gzip

import pytest

from playground.server import static

STYLES = "/static/common/base.css"


def test_a_repeated_answer_is_the_same_and_suits_its_request(server, visit):
    visitor = visit()
    first, again = visitor.get(STYLES), visitor.get(STYLES)
    assert (first.status, first.body) == (200, again.body)
    for name in ("Content-Type", "Content-Security-Policy", "X-Content-Type-Options", "ETag"):
        assert first.headers[name] and first.headers[name] == again.headers[name]

    def get(name, value):
        return visitor.get(STYLES, headers={name: value})

    for _ in range(2):
        assert gzip.decompress(get("Accept-Encoding", "gzip").body) == first.body
        assert get("If-None-Match", first.headers["ETag"]).status == 304
        assert get("Range", "bytes=0-9").body == first.body[:10]
        policy = get("Host", f"localhost:{server.port}").headers["Content-Security-Policy"]
        assert f"ws://localhost:{server.port}" in policy


def passed_on(paths, status=200, body=b"x", more_body=False):
    """The paths for which the application behind the cache was asked."""
    asked = []

    async def application(scope, receive, send):
        asked.append(scope["path"])
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body", "body": body, "more_body": more_body})

    async def ask():
        cached, sent = static.caching_static_files(application), asyncio.Queue()
        for path in paths:
            scope = {"method": "GET", "scheme": "http", "path": path, "headers": []}
            await cached(scope, None, sent.put)
            assert (sent.get_nowait()["status"], sent.get_nowait()["body"]) == (status, body)

    asyncio.run(ask())
    return asked


def test_only_static_files_are_kept_and_only_so_many(monkeypatch):
    monkeypatch.setattr(static, "_KEPT_ANSWERS", 2)
    a, b, c = "/static/a", "/static/b", "/static/c"
    assert passed_on(["/", "/", a, b, a, c, b, a]) == ["/", "/", a, b, c, a]


@pytest.mark.parametrize(
    "answer",
    [{"status": 404}, {"more_body": True}, {"body": bytes(static._LARGEST_KEPT_BYTES + 1)}],
    ids=["missing", "cut short", "large"],
)
def test_other_answers_are_not_kept(answer):
    assert passed_on([STYLES, STYLES], **answer) == [STYLES, STYLES]


def test_nothing_is_kept_while_files_are_edited(settings):
    settings.DEBUG = True
    assert passed_on([STYLES, STYLES]) == [STYLES, STYLES]
