import subprocess
import sys

from tests.support.server import ROOT

# As on a Windows whose registry says that scripts are plain text.
PROGRAM = """
import mimetypes
mimetypes.add_type("text/plain", ".js")
from django.test import Client
from playground.play.twenty48 import contest_view
contest_view._make_server().server_close()
print(Client(SERVER_NAME="127.0.0.1").get("/static/play/twenty48/contest.js")["Content-Type"])
"""


def test_scripts_are_served_as_scripts_whatever_the_system_says():
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=ROOT, text=True)
    assert said.strip() == "text/javascript"
