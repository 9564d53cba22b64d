"""A package's templates use only what its code may import."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
LAYERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
LEVEL = {
    name.strip(): level
    for level, names in enumerate(reversed(LAYERS[0]["layers"]))
    for name in names.split("|")
}
LIBRARIES = {path.stem: path.parts[-3] for path in ROOT.glob("trainer/*/templatetags/*.py")}
# The site's layout, form fields and the skills' own parts are drawn by `ui`.
DRAWN_BY_UI = ("", "forms", "skills")


def package_of(template):
    folder = template.rpartition("/")[0].partition("/")[0]
    return "ui" if folder in DRAWN_BY_UI else folder


def packages_used(text):
    loaded = " ".join(re.findall(r"{% load (.*?) %}", text)).split()
    return {
        *(LIBRARIES[name] for name in loaded if name in LIBRARIES),
        *map(package_of, re.findall(r"""{% (?:include|extends) ["'](.*?)["']""", text)),
        *re.findall(r"""{% url ["'](\w+):""", text),
    }


def test_tags_includes_and_links_are_all_seen():
    text = """{% load classes static %}{% include "table/felt.html" %}{% url 'progress:cell' %}"""
    assert packages_used(text) == {"classes", "table", "progress"}


def test_no_template_reaches_up_or_sideways():
    faults = []
    for path in (ROOT / "templates").rglob("*.*"):
        name = path.relative_to(ROOT / "templates").as_posix()
        own = package_of(name)
        used = packages_used(path.read_text()) - {own}
        faults += [f"{name} uses {other}" for other in used if LEVEL[other] >= LEVEL[own]]
    assert faults == []
