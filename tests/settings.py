"""The real settings at their defaults, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("UPCARD_")]:
    if name not in ("UPCARD_CHROMIUM", "UPCARD_OTHER_BROWSERS"):
        del os.environ[name]
os.environ["UPCARD_DATA"] = tempfile.mkdtemp(prefix="upcard-test-")
atexit.register(shutil.rmtree, os.environ["UPCARD_DATA"], ignore_errors=True)
# Playwright runs an event loop in the thread from which tests query the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from trainer.settings import *  # noqa: E402, F403

# A test's threads end without closing their connections, which would keep the database in use.
DATABASES["default"]["CONN_MAX_AGE"] = 0  # noqa: F405
