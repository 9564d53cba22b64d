"""Links to drills."""

from functools import lru_cache
from urllib.parse import urlencode

from django.urls import reverse


@lru_cache(maxsize=256)
def drill_url(rules: str, focus: str) -> str:
    return f"{reverse('practice:drill')}?{urlencode({'rules': rules, 'focus': focus}, safe=',')}"
