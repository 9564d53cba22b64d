from django.db import migrations, models
from django.db.models import F
from django.db.models.functions import Cast


def take_bets_as_equal(apps, schema_editor):
    wagered = Cast("wagered", models.FloatField())
    sittings = apps.get_model("table", "Sitting").objects.using(schema_editor.connection.alias)
    sittings.filter(rounds__gt=0).update(squared_bets=wagered * wagered / F("rounds"))


class Migration(migrations.Migration):
    dependencies = [("table", "0003_counting")]

    operations = [
        migrations.AddField(
            model_name="sitting", name="squared_bets", field=models.FloatField(default=0)
        ),
        migrations.RunPython(take_bets_as_equal, migrations.RunPython.noop),
    ]
