from tests.support.bots import Relay, await_bots
from tests.support.classroom import Student, slide


def test_bots_a_relayed_program_and_a_person_play_the_same_tiles(
    server, visit, host, enter, tmp_path
):
    ada, bob, person = enter("Ada"), enter("Bob"), Student(visit(), host, "Dee")
    with Relay(tmp_path, f"{server.url}/join/{host.code}", "--name", "Cem", "--games", "1") as cem:
        await_bots(host, 3)
        host.start("same", "2048", size=3, players="either")
        results = {"Ada": ada.play(), "Bob": bob.play(), "Cem": cem.results()[0]}
    assert ada.lines == bob.lines
    assert results["Ada"]["tally"]["moves"] == len(ada.lines)
    score = slide(person.open_game(), 3)["view"]["score"]
    host.end()
    scores = {name: result["score"] for name, result in results.items()} | {"Dee": score}
    assert {name: row["cells"][0] for name, row in host.table().items()} == scores
