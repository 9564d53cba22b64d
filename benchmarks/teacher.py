"""A scripted teacher, whose class works on an assignment while the gradebook is open."""

import re
from collections.abc import Sequence

from benchmarks.site import Browser, Site
from benchmarks.students import PASSWORD, expect_ok

# As often as the gradebook asks for itself.
REFRESH_SECONDS = 4
# The class works on the last, and the others give the gradebook its usual width.
ASSIGNMENTS = 10

_SET_UP = """
from uuid import uuid4
from trainer.blackjack.rules import DEFAULT_RULES
from trainer.classes import enrolling, teaching

teacher = User.objects.create_user({name!r}, {password!r})
classroom = teaching.create_class(owner=teacher, name="Load", time_zone="UTC", form_id=uuid4())
for user in User.objects.filter(username__in={usernames!r}):
    enrolling.join(classroom=classroom, user=user, name=user.username)
for number in range({assignments}):
    assignment = classroom.assignments.create(
        kind="practice", title=f"Week {{number}}", rules=DEFAULT_RULES.key, focus="all",
        hands=1000, form_id=uuid4(),
    )
print(classroom.get_absolute_url(), reverse("classes:start", args=[assignment.pk, 1]))
"""


class Teacher:
    def __init__(self, site: Site, port: int, usernames: Sequence[str]) -> None:
        name = f"teacher-of-{usernames[0]}"
        code = _SET_UP.format(
            name=name, password=PASSWORD, usernames=usernames, assignments=ASSIGNMENTS
        )
        addresses = site.python(f"from django.urls import reverse\n{code}")
        self._gradebook, self.start_address = addresses.split()
        self._browser = Browser(port)
        expect_ok(self._browser.get("/login/"))
        expect_ok(self._browser.post("/login/", {"username": name, "password": PASSWORD}))

    def look(self) -> str:
        """The whole page, which costs a little more than the part that a browser refreshes."""
        return expect_ok(self._browser.get(self._gradebook)).text

    def hands_shown(self) -> int:
        return sum(map(int, re.findall(r"(\d+) of 1000 hands", self.look())))
