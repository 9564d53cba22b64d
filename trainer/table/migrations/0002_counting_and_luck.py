from typing import Any

from django.db import migrations, models
from django.db.models import F
from django.db.models.functions import Cast


def take_bets_as_equal(apps: Any, schema_editor: Any) -> None:
    wagered = Cast("wagered", models.FloatField())
    sittings = apps.get_model("table", "Sitting").objects.using(schema_editor.connection.alias)
    sittings.filter(rounds__gt=0).update(squared_bets=wagered * wagered / F("rounds"))


class Migration(migrations.Migration):
    dependencies = [("table", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="sitting", name="asked", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="sitting", name="saved_counting", field=models.JSONField(default=dict)
        ),
        migrations.AddField(
            model_name="sitting", name="squared_bets", field=models.FloatField(default=0)
        ),
        migrations.RunPython(take_bets_as_equal, migrations.RunPython.noop),
    ]
