"""The site's settings, with a data folder that is not the developer's own."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="playground-tests-", ignore_cleanup_errors=True)
os.environ["PLAYGROUND_DATA_DIR"] = _folder.name

from playground.settings import *  # noqa: E402, F403
from playground.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
