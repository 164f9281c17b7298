import pytest


@pytest.fixture
def pair(visit):
    """Opens a game between two friends. Gives its path and their tabs, the one on turn first."""

    def open_pair(server=None, **fields):
        host, guest = visit(server), visit(server)
        path = host.new_game(mode="friend", name="Ada", **fields)
        tabs = [host.open(path), guest.open(path)]
        tabs[1].command("join", "Bo")
        tabs[0].until(lambda frame: frame["status"] == "playing")
        if tabs[0].frame["actor"] == 1:
            tabs.reverse()
        return path, *tabs

    return open_pair
