import gc

from playground.realtime.warmup import WarmUp


def test_the_collector_skips_what_was_alive_once_the_agents_were_loaded():
    lasting = []
    assert any(tracked is lasting for tracked in gc.get_objects())

    WarmUp("pacman").load()

    assert not any(tracked is lasting for tracked in gc.get_objects())
