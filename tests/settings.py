"""The site's settings, with a data folder that is not the developer's own."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="playground-tests-", ignore_cleanup_errors=True)
os.environ["PLAYGROUND_DATA_DIR"] = _folder.name
for _variable in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_variable, None)

from playground.settings import *  # noqa: E402, F403
from playground.settings import STATIC_ROOT  # noqa: E402

STATIC_ROOT.mkdir()
