"""Filling the site's database, of either kind, from an SQLite backup."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from trainer.hosting.backups import back_up, check_intact, dated_path
from trainer.hosting.schema import migrate, migration_state

BACKUP = "backup"
# `migrate` fills these apps' tables itself, and nothing of ours points at them.
FILLED_BY_MIGRATE = ("auth", "contenttypes")


def restore(path: Path, *, report: Callable[[str], object]) -> None:
    live = Path(connection.settings_dict["NAME"])
    if connection.vendor == "sqlite" and path.resolve() == live:
        raise CommandError(f"{path} is the site's own database. Name a backup of it.")
    with _opened(path) as backup:
        is_set_up, is_behind = migration_state(backup)
        if not is_set_up:
            raise CommandError(f"{path} holds no Upcard data.")
        if connection.vendor == "sqlite":
            _replace_sqlite(backup, report)
        elif is_behind:
            raise CommandError(
                f"{path} is from an older release. Run this release on the SQLite site once, "
                "and back it up again."
            )
        else:
            migrate(report=report)
            _fill_postgres()


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    connections.settings[BACKUP] = connection.settings_dict | {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": f"{path.resolve().as_uri()}?mode=ro",
        "OPTIONS": {},
    }
    backup = connections[BACKUP]
    try:
        backup.ensure_connection()
        check_intact(backup.connection)
    except (sqlite3.Error, DatabaseError) as error:
        raise CommandError(f"{path} is not a usable SQLite backup: {error}.") from error
    try:
        yield backup
    finally:
        backup.close()


def _replace_sqlite(backup: BaseDatabaseWrapper, report: Callable[[str], object]) -> None:
    if Path(connection.settings_dict["NAME"]).exists():
        path = dated_path("before-restore")
        try:
            back_up(path)
        except (CommandError, DatabaseError) as error:
            raise CommandError(
                f"The present data could not be saved first ({error}). If it is damaged, move "
                f"{connection.settings_dict['NAME']} and its -wal and -shm files aside."
            ) from error
        report(f"Saved the present data to {path}.")
    connection.ensure_connection()
    # Through SQLite and not by copying the file, which a leftover log would then corrupt.
    backup.connection.backup(connection.connection)


def _fill_postgres() -> None:
    if get_user_model().objects.exists():
        raise CommandError("That PostgreSQL database already has users. Use an empty one.")
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in FILLED_BY_MIGRATE and not model._meta.proxy
    ]
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the tables can come in any order.
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_rows(model)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model]) -> None:
    """Value by value: `dumpdata` would round times to milliseconds, and `save` restamp them."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(BACKUP).values_list(*(field.attname for field in fields))
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.order_by().iterator():
            copy.write_row(
                [
                    field.get_db_prep_save(value, connection)
                    for field, value in zip(fields, row, strict=True)
                ]
            )
