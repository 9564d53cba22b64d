import os
import shutil
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest

from benchmarks.site import Site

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


@pytest.fixture
def sqlite_site(empty_site, migrated_folder):
    shutil.copytree(migrated_folder, empty_site.folder)
    return empty_site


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


def refusal(result):
    """The one line with which a command failed."""
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line
