"""Safari 16.0 is the oldest browser supported. It cannot be run here, so what it lacks is listed.

The list is from recall of the public support tables, and is not complete.
"""

import re

import pytest
from django.conf import settings

STATIC = settings.ASSETS_DIR / "static"
# Each pattern, with a line that it must catch.
TOO_NEW = {
    "css": {
        r"@(media|container)[^{]*[<>]": "@media (width < 30rem) {",
        r"(?m)(^|[{;])\s*&": ".a { &:hover { top: 0; } }",
        r"color-mix\(|light-dark\(|\(from ": "color: color-mix(in srgb, red, blue);",
        r"@(property|scope|starting-style|import)\b": "@scope (.a) {",
        r":(user-valid|user-invalid|dir\(|state\()": "input:user-invalid {",
        r"\dr?lh\b": "height: 2lh;",
        r"(?<![\w-])(round|mod|rem|pow|sqrt|abs)\(": "width: round(10px, 3px);",
        r"field-sizing|anchor-name|content-visibility": "field-sizing: content;",
        # It drops the whole rule, so the stand-in's must not share one with it.
        r",[^{},]*:popover-open|:popover-open\)?\s*,": ".is-open, :popover-open {",
        r"(?<!select: none;\n  )(?<!select: none; )(?<!-)user-select": "user-select: none;",
        r"(?<!-)backdrop-filter": "backdrop-filter: blur(2px);",
    },
    "js": {
        r"\(\?<[=!]": "/(?<=a)b/",
        r"\.(groupBy|withResolvers|fromAsync|canParse|checkVisibility)\(": "Object.groupBy(a, b)",
        r"\.(union|intersection|difference|isSubsetOf)\(": "one.union(other)",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|toArray)\(": "seen.keys().map(f)",
        r"(show|hide|toggle)Popover|:popover-open": "menu.showPopover()",
        r"requestIdleCallback|startViewTransition|AbortSignal\.any": "requestIdleCallback(f)",
        r"\bstatic \{|\bwith \{ ?type": "class A { static {} }",
        # These need HTTPS, which a classroom may lack.
        r"randomUUID|crypto\.subtle|navigator\.locks": "crypto.randomUUID()",
    },
}


def code_of(path):
    """Without comments, or the lines that ask first whether the browser has a feature."""
    text = re.sub(r"(?s)/\*.*?\*/", "", path.read_text())
    return re.sub(r"(?m)^(\s*//|@supports ).*|.*\bisNative \?.*", "", text)


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_newer_than_safari_16(kind):
    assert all(re.search(pattern, example) for pattern, example in TOO_NEW[kind].items())
    found = [
        f"{path.name}: {match[0]}"
        for path in (STATIC / kind).glob(f"*.{kind}")
        for pattern in TOO_NEW[kind]
        for match in re.finditer(pattern, code_of(path))
    ]
    assert found == []
