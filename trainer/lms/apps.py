from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from django.apps import AppConfig

if TYPE_CHECKING:
    from trainer.classes.models import Classroom, Enrolment


class LmsConfig(AppConfig):
    """The hooks import late, since models cannot be imported while apps are loading."""

    name = "trainer.lms"

    def start_worker(self) -> None:
        from trainer.lms.worker import start

        start()

    def scores_changed(
        self, *, assignment_id: int, student_ids: Sequence[int], now: datetime
    ) -> None:
        from trainer.lms.outbox import note

        note(assignment_id=assignment_id, student_ids=student_ids, now=now)

    def is_linked(self, student: "Enrolment") -> bool:
        """A merge keeps their account: a launch must never open one that someone else made."""
        from trainer.lms.models import Identity

        linked = Identity.objects.filter(platform__courses__classroom=student.classroom_id)
        return not student.removed and linked.filter(user=student.user_id).exists()

    def class_tabs(self, classroom: "Classroom") -> list[tuple[str, str]]:
        from trainer.lms.models import Course

        courses = Course.objects.filter(classroom=classroom).select_related("platform")
        return [(c.platform.name.removeprefix("your "), c.get_absolute_url()) for c in courses]
