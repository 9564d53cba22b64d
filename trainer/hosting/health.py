"""The route that a monitor or a load balancer polls."""

import logging

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from trainer.hosting.data import check_room
from trainer.hosting.models import ThrottleCount

logger = logging.getLogger(__name__)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        ThrottleCount.objects.exists()
        if connection.vendor == "sqlite":
            check_room(settings.DATA_DIR)
        else:
            # It matches no row, but a database that can only be read refuses it.
            ThrottleCount.objects.filter(key="").update(count=0)
    except (Error, ImproperlyConfigured) as error:
        logger.error("Answers cannot be saved: %s", error)
        return HttpResponse("unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
