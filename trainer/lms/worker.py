"""The thread in each server process that sends grades and reads rosters.

All that it has to do is in the database, so it can die at any moment, and any number can run.
"""

import logging
import threading

from django.db import close_old_connections, connection, transaction

from trainer.lms.models import Course

# Between looks for retries and for other servers' work. New work here wakes it at once.
SECONDS = 2
SECONDS_WITH_NO_COURSE = 60

_woken = threading.Event()


def start() -> None:
    threading.Thread(target=_run, name="lms", daemon=True).start()


def wake() -> None:
    transaction.on_commit(_woken.set)


def work() -> None:
    """Do all that is due."""
    from trainer.lms import outbox, roster

    while outbox.send_next() | roster.read_next():
        pass


def _run() -> None:
    seconds = SECONDS
    while True:
        _woken.wait(seconds)
        _woken.clear()
        try:
            close_old_connections()
            if Course.objects.exists():
                seconds = SECONDS
                work()
                continue
        except Exception:
            logging.getLogger(__name__).exception("Sending to an LMS failed")
            seconds = 5 * SECONDS
        else:
            seconds = SECONDS_WITH_NO_COURSE
        connection.close()
