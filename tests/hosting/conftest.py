import os
import shutil
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest

from benchmarks.site import Site
from benchmarks.students import Student

POSTGRES = os.environ.get("DATABASE_URL")


@pytest.fixture
def empty_site(tmp_path):
    """A site that has never run, on SQLite."""
    return Site(tmp_path / "data")


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"))
    site.output("migrate")
    return site.folder


def migrated_site(folder, migrated_folder):
    return Site(shutil.copytree(migrated_folder, folder))


@pytest.fixture
def sqlite_site(tmp_path, migrated_folder):
    return migrated_site(tmp_path / "data", migrated_folder)


@pytest.fixture
def postgres_site(tmp_path):
    """A site on an empty database of its own."""
    if not POSTGRES:
        pytest.skip("runs under scripts/test --postgres")
    name = f"test_{uuid.uuid4().hex}"
    url = urlsplit(POSTGRES)._replace(path=name).geturl()
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield Site(tmp_path / "postgres", {"DATABASE_URL": url})
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def site(request):
    """A site that is set up, on the kind of database that the suite runs on."""
    if not POSTGRES:
        return request.getfixturevalue("sqlite_site")
    site = request.getfixturevalue("postgres_site")
    site.output("migrate")
    return site


def logged_in(username, port, **options):
    student = Student(username, port, **options)
    student.open_login_page()
    student.log_in()
    return student


def refusal(result):
    """The one line with which a command failed."""
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line
