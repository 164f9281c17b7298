import json
import subprocess
import sys

import pytest

from tests.support.command import playground as in_new_process
from tests.support.in_process import playground, refusal
from tests.support.rosters import workbook_of
from tests.support.server import ROOT

NARROW_PIPE = {"PYTHONIOENCODING": "ascii"}
LIST = "Klasse;Name;Vorname\n8a;Müller;Jörg\n8b;Li;Bo\nSumme;2\n"


def test_names_are_the_output_and_remarks_go_beside_it():
    done = in_new_process("class-list", "-", stdin=LIST.encode("cp1252"), env=NARROW_PIPE)
    assert (done.returncode, done.stdout.splitlines()) == (0, ["Jörg Müller", "Bo Li"])
    for remark in ("3 'Vorname' (--given)", "row 4 'Summe'", "--class: '8a', '8b'", "--encoding"):
        assert remark in done.stderr


def test_options_settle_what_json_asks(tmp_path):
    rows = [line.split(";") for line in LIST.splitlines()]
    (path := tmp_path / "a.xlsx").write_bytes(workbook_of({"Old": [["Name"], ["Al"]], "New": rows}))
    [question] = json.loads(playground("class-list", path, "--json").stdout)["questions"]
    assert "--list: 1 'Old', 2 'New'" in question
    done = in_new_process(
        "class-list", path, "--json", "--list", "New", "--class", "8a", env=NARROW_PIPE
    )
    answer = json.loads(done.stdout)
    assert (answer["names"], answer["questions"]) == (["Jörg Müller"], [])
    assert answer["left_out"][0] == {"row": 3, "text": "Bo Li", "reason": "other_class"}


def test_unclear_columns_are_refused_with_the_options_that_settle_them():
    text = b"Bonn;Abel;Ida\nKiel;Li;Bo"
    assert "--full: 1 'Bonn', 2 'Abel', 3 'Ida'" in refusal("class-list", "-", stdin=text)
    done = playground("class-list", "-", "--given", 3, "--surname", 2, stdin=text)
    assert done.stdout.splitlines() == ["Ida Abel", "Bo Li"]


@pytest.mark.parametrize(
    ("file", "data", "cause"),
    [("absent.csv", b"", "cannot read"), ("-", b"1;2\n", "No names"), ("-", b"%PDF-1.4", "PDF")],
)
def test_bad_input_gets_one_line(file, data, cause):
    assert cause in refusal("class-list", file, stdin=data)


def test_a_list_is_read_without_django_or_numba():
    check = (
        "import sys; from playground.cli import app;"
        "app(['class-list', '-'], standalone_mode=False);"
        "print({'django', 'numba'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", check], input=b"Bo", cwd=ROOT)
    assert output.split() == [b"Bo", b"set()"]
