"""Compression of pages and static files."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # An answer's fragment is a few packets either way, so its CPU time matters more.
        is_answer = request.method == "POST" and "HTTP_HX_REQUEST" in request.META
        if is_answer or response.status_code != 200:
            return response
        if not response.get("Content-Type", "").startswith(TEXT):
            return response
        return super().process_response(request, response)
