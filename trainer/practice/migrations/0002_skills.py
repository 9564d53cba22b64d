"""Decisions name their skill, an exam's terms leave the drill, and the table needs no drill."""

from itertools import islice
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Count, Q, Sum

CATEGORIES = (
    *("hard", "soft", "pairs", "insurance", "surrender", "double", "multi_card", "after_split"),
)


def move_data(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    drills, decisions, exams, tallies = (
        apps.get_model("practice", name).objects.using(alias)
        for name in ("Drill", "Decision", "Exam", "DayTally")
    )
    if schema_editor.connection.vendor == "postgresql":
        # A table cannot be altered while checks of its changed rows are pending.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")

    terms = drills.filter(kind="exam").values_list("pk", "plan", "seconds_per_hand", "sealed")
    exams.bulk_create(
        exams.model(drill_id=pk, plan=plan, seconds_per_hand=seconds, answers_hidden=sealed)
        for pk, plan, seconds, sealed in terms
    )
    decisions.filter(place=None).update(is_hidden=True)
    decisions.filter(drill__kind="table").update(drill=None)
    drills.filter(kind="table").delete()

    is_timed = Q(milliseconds__lte=60_000)
    days = decisions.filter(is_hidden=False).values("user_id", "day", "rules", "categories")
    rows = days.annotate(
        total=Count("pk"),
        right=Count("pk", filter=Q(correct=True)),
        timed=Count("pk", filter=is_timed),
        taken=Sum("milliseconds", filter=is_timed, default=0),
    ).iterator()
    tallies.all().delete()
    while batch := list(islice(rows, 2000)):
        tallies.bulk_create(
            tallies.model(skill="strategy", milliseconds=row.pop("taken"), **row) for row in batch
        )


class Migration(migrations.Migration):
    dependencies = [("practice", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Exam",
            fields=[
                (
                    "drill",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="practice.drill",
                    ),
                ),
                ("plan", models.TextField()),
                ("seconds_per_hand", models.PositiveSmallIntegerField(null=True)),
                ("answers_hidden", models.BooleanField(default=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="daytally",
            name="one_day_tally",
        ),
        migrations.RemoveIndex(
            model_name="decision",
            name="decision_by_user",
        ),
        migrations.RemoveIndex(
            model_name="decision",
            name="decision_by_situation",
        ),
        migrations.RemoveIndex(
            model_name="decision",
            name="mistake_by_situation",
        ),
        *(
            migrations.RemoveField("daytally", f"{category}_{count}")
            for category in CATEGORIES
            for count in ("right", "total")
        ),
        migrations.AddField(
            model_name="daytally",
            name="categories",
            field=models.PositiveSmallIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="daytally",
            name="skill",
            field=models.CharField(default="strategy", max_length=32),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="decision",
            name="is_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="decision",
            name="skill",
            field=models.CharField(default="strategy", max_length=32),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="learner",
            name="unsorted",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="decision",
            name="cards",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="decision",
            name="drill",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="decisions",
                to="practice.drill",
            ),
        ),
        migrations.AlterField(
            model_name="drill",
            name="kind",
            field=models.CharField(
                choices=[
                    ("drill", "Drill"),
                    ("exam", "Exam"),
                    ("once", "Once"),
                    ("sprint", "Sprint"),
                    ("today", "Today"),
                    ("check", "Check"),
                ],
                default="drill",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="drill",
            name="pending",
            field=models.TextField(blank=True),
        ),
        migrations.RunPython(move_data),
        migrations.RemoveField(
            model_name="decision",
            name="place",
        ),
        migrations.RemoveField(
            model_name="drill",
            name="plan",
        ),
        migrations.RemoveField(
            model_name="drill",
            name="sealed",
        ),
        migrations.RemoveField(
            model_name="drill",
            name="seconds_per_hand",
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(fields=["user", "at"], name="decision_by_user"),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                fields=["user", "situation_key", "at"], name="decision_by_situation"
            ),
        ),
        migrations.AddIndex(
            model_name="decision",
            index=models.Index(
                condition=models.Q(("correct", False)),
                fields=["user", "situation_key", "at"],
                name="mistake_by_situation",
            ),
        ),
        migrations.AddConstraint(
            model_name="daytally",
            constraint=models.UniqueConstraint(
                fields=("user", "day", "rules", "skill", "categories"), name="one_day_tally"
            ),
        ),
    ]
