"""A server that stands still charges no bot for it."""

import time

import psutil
import pytest

from tests.bots.conftest import IMPATIENT
from tests.support.bots import Editor, SocketBot

pytestmark = pytest.mark.one_process

BANK = 1


def test_a_frozen_server_costs_neither_a_timeout_nor_time(impatient_server, visit):
    server = impatient_server
    bot = SocketBot(visit(server), Editor(visit(server), "/bots/2048/").practice_link(bank=BANK))
    bot.answer(bot.next())  # The first move has free seconds.
    process = psutil.Process(server.process.pid)

    def answer_while_frozen(turn, **fields):
        process.suspend()
        time.sleep(BANK + IMPATIENT["LAG_SECONDS"] + 0.2)
        bot.answer(turn, **fields)
        process.resume()
        return bot.next()

    turn = answer_while_frozen(bot.next(), seconds=0.001)
    assert turn["bank"] >= BANK - 0.001
    # As from a relay on the server's own laptop, whose lid was closed.
    again = answer_while_frozen(turn, failure="timeout", seconds=BANK)
    assert (again["line"], bot.faults) == (turn["line"], [])
    bot.answer(again, failure="crash")
    tally = bot.play(failure="crash")["tally"]
    assert (tally["moves"], tally["timeouts"]) == (2, 0)
