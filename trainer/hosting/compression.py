"""Compression of pages and static files."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
FEW_PACKETS = 14_000


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A reply to an answer is a few packets either way, so its CPU time matters more, unless
        # it brings hands ahead.
        is_answer = request.method == "POST" and "HTTP_HX_REQUEST" in request.META
        is_short = int(response.get("Content-Length") or 0) < FEW_PACKETS
        if (is_answer and is_short) or response.status_code != 200:
            return response
        if not response.get("Content-Type", "").startswith(TEXT):
            return response
        return super().process_response(request, response)
