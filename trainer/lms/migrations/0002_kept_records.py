import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classes", "0002_kept_records"),
        ("lms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeptRecord",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lms_record",
                        serialize=False,
                        to="classes.enrolment",
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
    ]
