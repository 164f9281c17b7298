"""The tests' own pool of browser contexts."""

import pytest

pytestmark = pytest.mark.browser


def test_a_visitor_finds_nothing_of_the_one_before(server, pools):
    pool, used = pools["laptop"], []
    for _ in range(2):
        used.append(pool.take())
        assert not used[-1].context.cookies()
        page = used[-1].context.new_page()
        page.goto(f"{server.url}/2048/new")
        assert used[-1].context.cookies()
        assert page.evaluate("[localStorage.left, sessionStorage.left]") == [None, None]
        page.evaluate("localStorage.left = sessionStorage.left = 'behind'")
        pool.give_back(used[-1])
    assert used[0] is used[1]


def test_a_context_with_a_tests_own_clock_is_not_used_again(pools):
    pool = pools["laptop"]
    first = pool.take()
    first.context.clock.install()
    pool.give_back(first)
    pool.give_back(second := pool.take())
    assert second is not first
