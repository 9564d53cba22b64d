"""How much longer a page takes with much data behind it than with little."""

from statistics import median
from time import process_time
from typing import NamedTuple

from django.test import Client

# A logged-in client, and the address that it asks for.
Visit = tuple[Client, str]


class Growth(NamedTuple):
    # Median CPU seconds.
    small: float
    large: float
    ratio: float


def growth(small: Visit, large: Visit, repeats: int) -> Growth:
    """The ratio is the median over pairs of requests made back to back.

    A ratio of two medians would swing with the machine's speed.
    """
    pairs = [(_seconds(*small), _seconds(*large)) for _ in range(repeats)]
    return Growth(
        median(before for before, _ in pairs),
        median(after for _, after in pairs),
        median(after / before for before, after in pairs),
    )


def _seconds(client: Client, path: str) -> float:
    started = process_time()
    response = client.get(path)
    taken = process_time() - started
    if response.status_code != 200:
        raise RuntimeError(f"{path} answered {response.status_code}.")
    return taken
