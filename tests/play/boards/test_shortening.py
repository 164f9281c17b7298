from agents.core import Candidate, Decision
from playground.play.boards.shortening import LISTED, shorten


def test_a_decision_lists_its_best_moves_and_the_one_played_and_packs_the_rest():
    details = {"policy": 0.01234, "q": -0.4567, "visits": 3}
    candidates = tuple(Candidate(f"a{row}", 0.12345, 1, details) for row in range(LISTED + 2))
    brief = shorten(Decision(candidates[-1].action, candidates, details={"value": 0.5}))
    assert [each.action for each in brief.candidates[-2:]] == [f"a{LISTED - 1}", brief.action]
    assert brief.candidates[0].details == {"policy": 0.012, "q": -0.457, "visits": 3}
    assert brief.details == {"value": 0.5, "others": [(f"a{LISTED}", 12, -46)]}


def test_a_decision_without_a_policy_stays_as_it_is():
    decision = Decision("a0", tuple(Candidate(f"a{row}", 0) for row in range(20)))
    assert shorten(decision) is decision
