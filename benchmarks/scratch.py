"""Importing this starts Django in this process, on an empty site that is removed at exit."""

import atexit
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from benchmarks.site import Site
from trainer.cli import BLAS_THREADS

_folder = TemporaryDirectory(prefix="upcard-benchmark-")
atexit.register(_folder.cleanup)
_environment = Site(Path(_folder.name), dict.fromkeys(BLAS_THREADS, "1")).environment
os.environ.clear()
os.environ.update(_environment, DJANGO_SETTINGS_MODULE="trainer.settings")
django.setup()
call_command("migrate", verbosity=0)
