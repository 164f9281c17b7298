"""`playground 2048 bot`"""

import gc

from games.core import InputError
from games.twenty48 import parse_board
from games.twenty48.notation import MAX_TEXT
from playground.cli.batch import WeightsOption, bounded_lines, open_text
from playground.cli.twenty48 import options


def bot(
    agent: options.AgentOption = "default",
    ply: options.PlyOption = None,
    ms: options.MillisecondsOption = None,
    weights: WeightsOption = None,
) -> None:
    """Play as a contest bot: board lines in, one letter a line out."""
    from agents.twenty48.contestant import Contestant

    contestant = Contestant(*options.prepare_agent(agent, weights, ply, ms))
    gc.freeze()  # Collecting through all of Numba's objects would stall a move.
    with open_text("-") as stream:
        for number, line in enumerate(bounded_lines(stream), start=1):
            try:
                if line is None:
                    raise InputError(f"a board has at most {MAX_TEXT} characters")
                if line.strip():
                    print(contestant.answer(parse_board(line)), flush=True)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None
