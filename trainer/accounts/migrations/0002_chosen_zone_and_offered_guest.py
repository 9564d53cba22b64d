from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_accounts_zones(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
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
