import stat
import subprocess

import pytest

from benchmarks.site import Browser, Site
from tests.hosting.conftest import refusal

USERS = "print(*User.objects.order_by('pk').values_list('username', flat=True))"


def add_user(site, name):
    site.python(f"User.objects.create_user({name!r})")


def test_a_backup_of_a_live_site_restores_it_to_that_moment(sqlite_site, tmp_path):
    with sqlite_site.serving() as server:
        # With a connection open, the newest rows are only in the write-ahead log.
        Browser(server.port).get("/health/")
        add_user(sqlite_site, "ann")
        backup = tmp_path / "odd name #1?.sqlite3"
        assert sqlite_site.output("backup", backup) == str(backup)
        add_user(sqlite_site, "bob")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    sqlite_site.output("restore", backup)
    assert sqlite_site.python(USERS) == "ann"

    (replaced,) = (sqlite_site.folder / "backups").iterdir()
    elsewhere = Site(tmp_path / "elsewhere")
    elsewhere.output("restore", replaced)
    assert elsewhere.python(USERS) == "ann bob"


def test_the_live_database_is_neither_a_backups_target_nor_a_backup(sqlite_site):
    live = sqlite_site.folder / "upcard.sqlite3"
    assert "already exists" in refusal(sqlite_site.run("backup", live))
    assert "own database" in refusal(sqlite_site.run("restore", live))


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "There is no file"), ("", "holds no Upcard data"), ("a,b\n" * 99, "not a usable")],
)
def test_a_file_that_is_no_backup_changes_nothing(sqlite_site, tmp_path, content, words):
    file = tmp_path / "file"
    if content is not None:
        file.write_text(content)
    before = (sqlite_site.folder / "upcard.sqlite3").read_bytes()
    assert words in refusal(sqlite_site.run("restore", file))
    assert (sqlite_site.folder / "upcard.sqlite3").read_bytes() == before


def test_a_postgres_backup_restores_with_pg_restore(postgres_site):
    postgres_site.output("migrate")
    add_user(postgres_site, "ann")
    backup = postgres_site.output("backup")
    add_user(postgres_site, "bob")
    url = postgres_site.settings["DATABASE_URL"]
    subprocess.run(["pg_restore", "--clean", "--single-transaction", "-d", url, backup], check=True)
    assert postgres_site.python(USERS) == "ann"
