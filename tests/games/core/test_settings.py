"""What every registered game promises about its settings."""

import msgspec
import pytest

from games.core import InvalidSettings, game_names, get_game, get_tick_game, tick_game_names


@pytest.fixture(params=game_names() + tick_game_names())
def game(request):
    return (get_game if request.param in game_names() else get_tick_game)(request.param)


def test_settings_are_complete_json_and_strict(game):
    defaults = msgspec.json.decode(msgspec.json.encode(game.settings({})))
    assert game.start(defaults) == game.start({})
    for wrong in [{"no_such_setting": 1}, *({name: "nonsense"} for name in defaults)]:
        with pytest.raises(InvalidSettings):
            game.settings(wrong)
