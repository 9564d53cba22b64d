"""Standings, times and codes as they are shown."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from html import escape

import segno
from django import template
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from trainer.classes import codes
from trainer.classes.models import Classroom, Enrolment
from trainer.classes.standings import Standing, State
from trainer.skills.focus import Focus
from trainer.ui.templatetags.ui import percent

register = template.Library()
register.filter(codes.spaced)

_CELLS_LISTED = 12
_TONES = {State.DONE: "good", State.LATE: "warn", State.IN_PROGRESS: "busy"}


@register.filter
def when(moment: datetime, classroom: Classroom) -> str:
    """On the class's clock. The year is given only where it is not this one."""
    local = moment.astimezone(classroom.zone)
    year = "" if local.year == timezone.now().astimezone(classroom.zone).year else " Y"
    return dateformat.format(local, f"D j M{year}, H:i")


@register.filter
def zone_name(classroom: Classroom) -> str:
    """Such as "Taipei time". A zone that is no place keeps its own name."""
    region, _, place = classroom.time_zone.rpartition("/")
    return classroom.time_zone if region in ("", "Etc") else f"{place.replace('_', ' ')} time"


@register.filter
def covered(focus: Focus) -> str:
    """A focus in full, unless it has too many cells to list."""
    return " · ".join(focus.labels) if 0 < len(focus.labels) <= _CELLS_LISTED else focus.label


@register.filter
def to_type(address: str) -> str:
    """An address as one would type it."""
    return address.partition("://")[2].removesuffix("/")


@register.simple_tag
def qr_code(text: str, label: str) -> SafeString:
    # One fixed mask: trying all eight takes several times as long, and any of them scans.
    code = segno.make_qr(text, error="m", mask=2)
    drawing = code.svg_inline(omitsize=True, svgclass=None, lineclass=None, light="#fff", border=3)
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(drawing)
    )


@register.filter
@lru_cache(maxsize=4096)
def mark(standing: Standing) -> SafeString:
    """A standing, the same on the teacher's pages and the student's."""
    state, answered, hands, right, out_of, is_overdue, is_below_mark = standing
    notes = []
    if state is State.IN_PROGRESS:
        notes.append(f"{answered} of {hands} hands" if answered < hands else f"{answered} hands")
    elif standing.is_finished:
        notes.append(f"{right} of {out_of}")
    if is_overdue or is_below_mark:
        notes.append("<em>overdue</em>" if is_overdue else "<em>not passed</em>")
    score = f"<b>{percent(right, out_of)}</b>" if out_of else ""
    note = f"<small>{' · '.join(notes)}</small>" if notes else ""
    tone = "" if is_below_mark and state is State.DONE else _TONES.get(state, "")
    return mark_safe(
        f'<span class="mark" data-state="{state}">'
        f'<span class="badge {tone}">{state.label}</span> {score} {note}</span>'
    )


def gradebook_rows(marks: Sequence[tuple[Enrolment, Sequence[Standing]]]) -> SafeString:
    """A template loop over thousands of cells would take several times as long."""
    if not marks:
        return SafeString()
    address = reverse("classes:students", args=[marks[0][0].classroom_id])
    names = Counter(student.name for student, _ in marks)
    rows = []
    for student, row in marks:
        username = escape(student.user.username)
        told_apart = f" <small>{username}</small>" if names[student.name] > 1 else ""
        link = f'<a id="s{student.pk}" href="{address}{student.pk}/">{escape(student.name)}</a>'
        cells = "".join(f"<td>{mark(standing)}</td>" for standing in row)
        rows.append(f'<tr><th scope="row">{link}{told_apart}</th>{cells}</tr>')
    return mark_safe("\n".join(rows))
