"""The real settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["UPCARD_DATA"] = tempfile.mkdtemp(prefix="upcard-test-")
atexit.register(shutil.rmtree, os.environ["UPCARD_DATA"], ignore_errors=True)
# Playwright runs an event loop in the thread from which tests query the database.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from trainer.settings import *  # noqa: F403
