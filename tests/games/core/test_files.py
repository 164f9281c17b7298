import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.core.files import decode_text
from tests.support.fuzzing import fuzz


@fuzz(200)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=12))
@example("é")
@example("+AOQ-")
@example("GIF89a")
@example("# coding: cp1252\nÃ©")
def test_utf_8_is_never_misread(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Iñigo Muñoz", "O’Brien", "Søren", "Šárka"])
@pytest.mark.parametrize("lines_before", [0, 20_000])
def test_one_name_among_moves_keeps_its_letters(encoding, name, lines_before):
    text = "31: 8/5 6/5\r\n" * lines_before + f" {name} : 0     Bo : 0\r\n"
    assert decode_text(text.encode(encoding)) == text


def test_commands_start_without_the_detector():
    check = "import sys, playground.cli; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
