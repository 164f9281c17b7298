"""A class on the teacher's laptop: letting phones join, a restart, a full server, lost keys."""

import pytest
from playwright.sync_api import expect

from playground.common.paths import host_key
from tests.browser.classroom import click, follow, slide_by_keys
from tests.support.classroom import Host
from tests.support.laptop import LAN_ADDRESS, fill, with_a_network, with_few_files

pytestmark = pytest.mark.browser


def join(page, name):
    page.locator("#name").fill(name)
    click(page, "Join")
    expect(page.locator("#own-name")).to_have_text(name)


def test_phones_join_and_come_back_after_a_restart(start_server, visit):
    server = start_server(command=with_a_network())
    console = visit(server.url)
    console.clock.install()
    click(console, "Host a class")
    code, notices = console.locator("#welcome img"), console.locator("#phones")
    expect(code).to_be_hidden()
    click(console, "Let phones join")
    expect(console.locator("#welcome .address")).to_have_text(f"{LAN_ADDRESS}:{server.port}/join")
    expect(code).to_be_visible()
    expect(notices.get_by_text("Waiting for the first phone")).to_be_visible()

    console.clock.fast_forward(45_000)
    click(console, "What to check")
    expect(console.get_by_role("dialog")).to_contain_text("firewall")
    click(console.get_by_role("dialog"), "Close")

    phone = visit(console.url.replace("127.0.0.1", LAN_ADDRESS).removesuffix("host/"), "phone")
    expect(notices.get_by_text("The first phone has arrived")).to_be_visible()
    join(phone, "Ada")

    lost = phone.locator("[data-notice=lost]")
    for page in (console, console.context.new_page()):
        server.kill()
        expect(lost).to_be_visible()
        server.start()
        if page is not console:
            page.goto(server.url)  # As the launcher does.
        click(page, "Let phones join")
        expect(page.get_by_text("The first phone has arrived")).to_be_visible()
        expect(lost).to_be_hidden()


def test_pages_and_forms_survive_closed_connections_until_the_server_is_full(
    start_server, visit, visitors
):
    server = start_server(command=with_few_files(96))
    host, faults = Host(visitors(server)), []
    # Together they would keep more connections than the server may hold.
    pages = [visit("about:blank", "phone") for _ in range(7)]
    for page in pages:
        page.on("response", lambda answer: answer.status >= 400 and faults.append(answer.url))
        page.on("requestfailed", lambda request: faults.append((request.url, request.failure)))
        page.goto(server.url + host.path)
    *seated, late = pages
    for number, page in enumerate(seated):
        join(page, f"Phone {number}")
    late.goto(server.url + "/2048/new")
    host.start("free", "2048")
    for page in seated:
        slide_by_keys(page, 1)
    # A page that moves on cancels what it was still loading.
    assert [fault for fault in faults if "net::ERR_ABORTED" not in fault] == []

    game = visitors(server).new_game(mode="local")
    fill(server, visitors)
    late.goto(server.url + host.path)
    expect(late.get_by_role("heading")).to_have_text("The server is full")
    # As if the page had come just before the last place was taken.
    late.route(server.url + game, lambda route: route.continue_(headers={"Accept": "*/*"}))
    late.goto(server.url + game)
    expect(late.locator("#outage")).to_contain_text("The server is full")


def test_an_oversized_upload_gets_a_page_in_the_readers_language(server, visit, tmp_path):
    (file := tmp_path / "class.csv").write_bytes(bytes(20_000_000))
    page = visit(server.url)
    click(page, "Host a class")
    page.wait_for_selector("#console")
    page.goto(page.url.replace("host/", "roster"))
    page.context.add_cookies([{"name": "django_language", "value": "de", "url": server.url}])
    with page.expect_response(lambda answer: answer.status == 413):
        page.locator("input[type=file]").set_input_files(file)
        page.evaluate("document.querySelector('input[type=file]')?.form.submit()")
    expect(page.locator(".error-page")).to_contain_text("1 MB")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_teacher_whose_secret_key_is_lost_gets_the_room_back(start_server, visit):
    server = start_server()
    page, data = visit(server.url), server.folder / "data"
    click(page, "Host a class")
    page.wait_for_selector("#console[data-phase]")
    console = page.url
    page.goto("about:blank")
    server.kill()
    for name in ("secret-key", "secret-key.copy"):
        (data / name).write_text("")
    page.goto(server.start().url)
    follow(page, "Get my rooms back")
    page.get_by_label("Host key").fill(host_key(data))
    click(page, "Continue")
    page.locator(".cls-rooms a").first.click()
    page.wait_for_selector("#console[data-phase]")
    assert page.url == console
