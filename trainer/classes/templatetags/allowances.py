"""Who needed the network's allowance in a timed exam."""

from typing import Any

from django import template

from trainer.classes.models import Assignment
from trainer.learning import clock

register = template.Library()


@register.inclusion_tag("classes/allowances.html")
def allowances(assignment: Assignment, works: list[Any]) -> dict[str, Any]:
    helped = (
        assignment.attempts.filter(student__in=[work.student.pk for work in works])
        .filter(drill__exam__isnull=False)
        .exclude(drill__exam__overruns="", drill__exam__unseen=0)
        .select_related("student", "drill__exam")
    )
    rows = [
        (attempt, attempt.drill.exam, sum(attempt.drill.exam.seconds_over)) for attempt in helped
    ]
    return {"rows": sorted(rows, key=lambda row: -row[2]), "clock": clock}
