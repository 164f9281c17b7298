"""Measures the scores on the editor's ladders for the games for one, and writes them into the site.

    python -m benchmarks.ladder [GAME [AGENT...]]

Run it whenever the rules of such a game or one of its agents change.
"""

import json
import os
import sys

import django


def main(names: list[str]) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
    django.setup()
    from playground.bots import ladder
    from playground.live.classroom_game import classroom_games

    stored = json.loads(ladder.SCORES_FILE.read_bytes())
    for game in classroom_games():
        setup = ladder.usual_setup(game)
        if setup.opponents or names[:1] not in ([], [game.name]):
            continue
        for agent in names[1:] or game.ladder(setup.settings):
            score = ladder.mean_score(game, agent)
            print(game.name, agent, score, flush=True)
            stored["scores"].setdefault(game.name, {})[agent] = score
            ladder.SCORES_FILE.write_text(json.dumps(stored, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
