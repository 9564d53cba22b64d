"""The WSGI application, with what the first visitor needs already worked out."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from trainer.blackjack.rules import DEFAULT_RULES
from trainer.charts.warming import warm

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trainer.settings")
application = get_wsgi_application()

# This imports every view.
reverse("hosting:health")
warm(DEFAULT_RULES)
# All this lives as long as the worker. A full collection that walked it would stall every answer.
gc.freeze()
# A request makes thousands of objects, and nearly all are gone by its end.
gc.set_threshold(20_000)
