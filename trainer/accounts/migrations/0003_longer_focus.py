from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_chosen_zone_and_offered_guest")]

    operations = [migrations.AlterField("user", "focus", models.TextField(blank=True))]
