"""Firefox and WebKit, each through its own remote protocol, with no more than two commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection


def eventually(attempt, seconds=60):
    """Its first result that is true."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except ConnectionRefusedError:
            pass
        time.sleep(0.1)
    raise TimeoutError


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(*command, home):
    environment = os.environ | {"HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Browser:
    def __init__(self, go, execute):
        self.go = go
        self._execute = execute

    def value(self, expression):
        return self._execute({"script": f"return {expression}", "args": []})


@contextmanager
def firefox(home):
    port = _free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with (
        _running("firefox-esr", "--headless", "--marionette", "--profile", home, home=home),
        eventually(lambda: socket.create_connection(("127.0.0.1", port), timeout=90)) as link,
        link.makefile("rb") as replies,
    ):

        def read():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def ask(name, fields):
            message = json.dumps([0, 1, f"WebDriver:{name}", fields]).encode()
            link.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = read()
            assert error is None, error
            return result.get("value")

        read()
        ask("NewSession", {})
        yield Browser(
            lambda url: ask("Navigate", {"url": url}), lambda js: ask("ExecuteScript", js)
        )


@contextmanager
def webkit(home):
    port = _free_port()

    def ask(path, fields):
        link = HTTPConnection("127.0.0.1", port, timeout=90)
        link.request("POST", f"/session{path}", json.dumps(fields))
        response = link.getresponse()
        value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running("xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}", home=home):
        session = eventually(lambda: ask("", {"capabilities": {}}))["sessionId"]
        yield Browser(
            lambda url: ask(f"/{session}/url", {"url": url}),
            lambda js: ask(f"/{session}/execute/sync", js),
        )
