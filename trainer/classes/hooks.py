"""What a package above this one can opt in to, by a method of that name on its app config."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from django.apps import apps

if TYPE_CHECKING:
    from trainer.classes.models import Classroom, Enrolment


def _methods(name: str) -> list[Callable[..., Any]]:
    return [getattr(config, name) for config in apps.get_app_configs() if hasattr(config, name)]


def scores_changed(*, assignment_id: int, student_ids: Sequence[int], now: datetime) -> None:
    """Call it after the write and in its transaction, when a finished score may have changed."""
    for method in _methods("scores_changed"):
        method(assignment_id=assignment_id, student_ids=student_ids, now=now)


def is_linked(student: "Enrolment") -> bool:
    """Whether another site logs this student in, and says whether they are in the class."""
    return any(method(student) for method in _methods("is_linked"))


def class_tabs(classroom: "Classroom") -> list[tuple[str, str]]:
    """The label and address of each further page of a class."""
    return [tab for method in _methods("class_tabs") for tab in method(classroom)]
