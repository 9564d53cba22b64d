"""What stands between the network and Django, so that no thread ever waits for a client.

A request is read whole before it gets a thread, and its response is made whole before it is sent.
Django's own ASGI handler would start a thread and a database connection for each request, and
has no deadlines.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import connection
from django.http import FileResponse, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone

from trainer.hosting.data import sync_log
from trainer.hosting.queueing import InOrder
from trainer.hosting.write_lock import LockSharing

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

# Enough that slow requests leave threads for the quick ones. More only cost memory.
THREADS = 5
OVERTAKE_SECONDS = 0.1
# How long a client may stall. An upload earns more time by keeping up `SLOWEST_RATE`.
PATIENCE_SECONDS = 20
SLOWEST_RATE = 5_000
DOWNLOADS_A_BROWSER = 20
# An upload or a download waits on disk if it is larger than this.
BLOCK_BYTES = 64 * 1024


class _Downloader:
    """One browser. However many it asks for, it is only ever one place ahead of anyone else."""

    def __init__(self) -> None:
        self.places = asyncio.Semaphore(DOWNLOADS_A_BROWSER)
        self.making = asyncio.Lock()


class Gateway:
    """An ASGI application. Reads, writes and downloads each queue apart from the others."""

    def __init__(self, handler: BaseHandler, *, sqlite: Path | None) -> None:
        self._handler = handler
        self._sqlite = sqlite
        overtake_after = OVERTAKE_SECONDS if sqlite else 0
        self._reads = ThreadPoolExecutor(THREADS), InOrder(overtake_after)
        self._writes = ThreadPoolExecutor(THREADS), InOrder(overtake_after)
        self._downloads = ThreadPoolExecutor(1)
        self._downloaders: WeakValueDictionary[bytes, _Downloader] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(BLOCK_BYTES) as body:
            if not await _read_body(scope, receive, body):
                return await _refuse(send, 408, "The request did not all arrive.")
            # An exam's clock must not count the wait for a thread.
            scope["arrived"] = timezone.now()
            threads, order = self._writes if scope["method"] == "POST" else self._reads
            response, content = await asyncio.get_running_loop().run_in_executor(
                threads, self._respond, scope, body, order
            )
        if content is None:
            return await self._download(scope, receive, send, cast(StreamingHttpResponse, response))
        return await _send_whole(send, response, content)

    def _respond(
        self, scope: Scope, body: IO[bytes], order: InOrder
    ) -> tuple[HttpResponseBase, bytes | None]:
        """The response, with its content unless that is a download still to be made."""
        # granian makes up an empty one for a monitor that speaks HTTP/1.0 and names no host.
        scope["headers"] = [each for each in scope["headers"] if tuple(each) != (b"host", b"")]
        content = None
        sharing = connection.execute_wrapper(LockSharing()) if self._sqlite else nullcontext()
        with order.next_in_line(), sharing:
            signals.request_started.send(sender=Gateway)
            response = self._handler.get_response(ASGIRequest(scope, body))
            if not response.streaming or isinstance(response, FileResponse):
                with closing(response):
                    content = b"".join(cast(HttpResponse, response))
        if self._sqlite and scope["method"] == "POST":
            sync_log(self._sqlite)
        return response, content

    async def _download(
        self, scope: Scope, receive: Receive, send: Send, response: StreamingHttpResponse
    ) -> None:
        cookies = dict(scope["headers"]).get(b"cookie", b"")
        browser = self._downloaders.setdefault(cookies, _Downloader())
        if browser.places.locked():
            return await _refuse(send, 429, "Too many downloads at once. Let the others finish.")
        left = asyncio.create_task(_until_gone(receive))
        with SpooledTemporaryFile(BLOCK_BYTES) as file, ExitStack() as afterwards:
            afterwards.callback(left.cancel)
            async with browser.places:
                async with browser.making:
                    await asyncio.get_running_loop().run_in_executor(
                        self._downloads, _make_download, response, file, left.done
                    )
                if not left.done():
                    await _send_file(send, response, file)
        return None


async def _read_body(scope: Scope, receive: Receive, body: IO[bytes]) -> bool:
    """False if the body stalled or was cut short. One past the limit is left for Django to refuse.

    Even that one is read, while it keeps coming: a browser shows no page until it has sent it all.
    """
    headers = dict(scope["headers"])
    declared, size = int(headers.get(b"content-length", 0)), 0
    is_chunked = b"transfer-encoding" in headers
    clock = asyncio.get_running_loop().time
    deadline = clock() + PATIENCE_SECONDS
    is_coming = is_chunked or declared > 0
    is_too_large = declared > settings.MAX_REQUEST_BYTES
    with suppress(TimeoutError):
        while is_coming:
            async with asyncio.timeout_at(min(deadline, clock() + 1) if is_too_large else deadline):
                message = await receive()
            if message["type"] == "http.disconnect":
                return False
            part, is_coming = message["body"], message["more_body"]
            size += len(part)
            is_too_large |= size > settings.MAX_REQUEST_BYTES
            if not is_too_large:
                body.write(part)
                deadline = min(deadline + len(part) / SLOWEST_RATE, clock() + PATIENCE_SECONDS)
    if is_chunked:
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*others, (b"content-length", b"%d" % size)]
    body.seek(0)
    return is_too_large or (not is_coming and size >= declared)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _make_download(
    response: StreamingHttpResponse, file: IO[bytes], is_unwanted: Callable[[], bool]
) -> None:
    signals.request_started.send(sender=Gateway)
    with closing(response):
        for part in response:
            if is_unwanted():
                break
            file.write(part)


async def _send_file(send: Send, response: HttpResponseBase, file: IO[bytes]) -> None:
    # With its length stated, a download that is dropped cannot pass for a whole one.
    response["Content-Length"] = file.tell()
    file.seek(0)
    await _send_head(send, response)
    with suppress(TimeoutError):
        while block := file.read(BLOCK_BYTES):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await send({"type": "http.response.body", "body": block, "more_body": True})
        await send({"type": "http.response.body"})


async def _refuse(send: Send, status: int, words: str) -> None:
    await _send_whole(send, HttpResponse(content_type="text/plain", status=status), words.encode())


async def _send_whole(send: Send, response: HttpResponseBase, content: bytes) -> None:
    await _send_head(send, response)
    await send({"type": "http.response.body", "body": content})


async def _send_head(send: Send, response: HttpResponseBase) -> None:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode("latin-1"), value.encode("latin-1"))
        for name, value in (*response.items(), *cookies)
    ]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
