from django.db import migrations, models


def keep_accounts_zones(apps, schema_editor):
    """An account's zone may have been chosen, so it stays. A guest could not choose one."""
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    users.filter(is_guest=False).exclude(time_zone="").update(is_zone_chosen=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField("user", "is_zone_chosen", models.BooleanField(default=False)),
        migrations.AddField("user", "offered_guest", models.UUIDField(editable=False, null=True)),
        migrations.RunPython(keep_accounts_zones, migrations.RunPython.noop),
    ]
