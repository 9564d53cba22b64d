from collections import defaultdict
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def note_seen_answers(apps: Any, editor: Any) -> None:
    """When answers were shown was not kept, so take the earliest time that it can have been."""
    attempts, extensions = (apps.get_model("classes", name) for name in ("Attempt", "Extension"))
    shown = defaultdict(list)
    released = attempts.objects.filter(drill__exam__answers_hidden=False)
    for attempt in released.select_related("assignment").order_by("number"):
        shown[attempt.assignment_id, attempt.student_id].append(attempt)
    for (assignment, student), theirs in shown.items():
        for attempt in theirs:
            is_at_once = attempt.assignment.answers == "each" or attempt.is_last
            attempt.answers_seen = attempt.worked if is_at_once else theirs[-1].worked
            attempt.save(update_fields=["answers_seen"])
        # Extra attempts that were still to be had stay.
        if not theirs[-1].is_last:
            extensions.objects.filter(
                assignment=assignment, student=student, extra_attempts__gt=0
            ).update(retakes_with_answers=True)
    if editor.connection.vendor == "postgresql":
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0001_initial"),
        ("practice", "0002_skills"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="answers_seen",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="classroom",
            name="former_teachers",
            field=models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="classroom",
            name="sorts_by_family_name",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="enrolment",
            name="removed",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="extension",
            name="retakes_with_answers",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="drill",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="attempt",
                to="practice.drill",
            ),
        ),
        migrations.AlterField(
            model_name="enrolment",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="enrolments",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(note_seen_answers),
        migrations.RemoveField(model_name="attempt", name="is_last"),
    ]
