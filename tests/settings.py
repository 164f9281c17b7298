"""The site's settings, with a data folder that is not the developer's own."""

import os
import tempfile

from playground.bench.server import SITE_VARIABLES

_folder = tempfile.TemporaryDirectory(prefix="playground-tests-", ignore_cleanup_errors=True)
os.environ["PLAYGROUND_DATA_DIR"] = _folder.name
# At a low priority, a server's worker would starve beside the other tests.
os.environ["PLAYGROUND_WORKER_YIELDS"] = "0"
for _variable in SITE_VARIABLES:
    os.environ.pop(_variable, None)

from playground.server.settings import *  # noqa: E402, F403
from playground.server.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
