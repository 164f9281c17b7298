import json

import msgspec
import pytest
import typer

from games.core import InputError
from playground.cli.batch import MAX_LINE_CHARACTERS, run_batch


class Question(msgspec.Struct):
    number: int


def halve(question):
    if question.number % 2:
        raise InputError("that is odd")
    return {"half": question.number // 2}


def answers(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, capsys, encoding, newline):
    lines = [' {"number": 2, "note": "é"} ', "", '{"number": "4"}']
    (tmp_path / "in.jsonl").write_bytes(newline.join(lines).encode(encoding))
    run_batch(str(tmp_path / "in.jsonl"), Question, halve)
    assert answers(capsys) == [{"half": 1}, {"half": 2}]


def test_bad_lines_get_an_error_in_their_place(tmp_path, capsys):
    bad = ['{"number": 3}', "{", "[]", "x" * (3 * MAX_LINE_CHARACTERS), '{"a":' + "[" * 60_000]
    (tmp_path / "in.jsonl").write_text("\n".join([*bad, '{"number": 8}']))
    with pytest.raises(typer.Exit) as raised:
        run_batch(str(tmp_path / "in.jsonl"), Question, halve)
    assert raised.value.exit_code == 2
    *errors, last = answers(capsys)
    assert [error["error"][:6] for error in errors] == [f"line {n}" for n in range(1, 6)]
    assert errors[0]["error"] == "line 1: that is odd"
    assert "longer than" in errors[3]["error"]
    assert last == {"half": 4}
