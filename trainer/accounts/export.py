"""Everything that the site holds about one user, as JSON.

A model takes part by having a class method `exported(user)`, which returns that user's rows as
dictionaries: usually `cls.objects.filter(...).values(...)`. Nothing leaves by default, so the
model decides what is other people's or still secret.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from trainer.accounts.models import User

ROWS_PER_CHUNK = 500


def export(user: User) -> Iterator[str]:
    """One object with a list for each model, in chunks, so that a long history fits in memory."""
    before = "{"
    for model in apps.get_models():
        if hasattr(model, "exported"):
            yield f"{before}\n{json.dumps(model._meta.label_lower)}: ["
            yield from _chunks(model.exported(user))
            before = "\n],"
    yield "\n]\n}\n"


def _chunks(rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    remaining = rows.iterator() if isinstance(rows, QuerySet) else iter(rows)
    before = "\n"
    while chunk := list(islice(remaining, ROWS_PER_CHUNK)):
        yield before + ",\n".join(map(encode, chunk))
        before = ",\n"
