"""How a server process collects its garbage."""

import gc


def collect_seldom() -> None:
    """Call it once the process has loaded what it needs."""
    # All that lives as long as the worker. A collection that walked it would stall every answer.
    gc.freeze()
    # A request makes thousands of objects, and nearly all are gone by its end.
    gc.set_threshold(20_000)
