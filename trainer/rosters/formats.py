"""Numbers as a workbook shows them, where a cell's format pads or divides an ID."""

import re
from collections.abc import Mapping
from xml.etree import ElementTree

# A digit's place, or text: quoted, escaped or bare.
_PIECE = re.compile(r'([0#])|"([^"]*)"|\\(.)|([-+() /])')
_LOCALE = re.compile(r"\[[^\]]*\]")


def id_formats(styles: bytes) -> dict[str, str]:
    """Each format such as 0000000 or "S"000-000, by the number of the cell style that has it."""
    root = ElementTree.fromstring(styles)
    codes = {
        each.get("numFmtId"): _LOCALE.sub("", each.get("formatCode", "")).partition(";")[0]
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        str(number): code
        for number, style in enumerate(root.iterfind("{*}cellXfs/{*}xf"))
        if "0" in (code := codes.get(style.get("numFmtId"), ""))
        and len(code) < 40
        and not _PIECE.sub("", code)
    }


def with_ids_as_text(sheet: bytes, formats: Mapping[str, str]) -> bytes:
    """The sheet, in which each whole number with one of these formats is the text it shows."""
    root = ElementTree.fromstring(sheet)
    for cell in root.iterfind("{*}sheetData/{*}row/{*}c[@s]"):
        code, value = formats.get(cell.attrib["s"]), cell.find("{*}v")
        if code and value is not None and cell.get("t", "n") == "n":
            digits = (value.text or "").removesuffix(".0")
            if digits.isdecimal():
                value.text = _shown(digits, code)
                cell.set("t", "str")
    return bytes(ElementTree.tostring(root))


def _shown(digits: str, code: str) -> str:
    """Places are filled from the right, and the first takes all the digits that are left."""
    pieces = _PIECE.findall(code)
    places = [index for index, (place, *_) in enumerate(pieces) if place]
    shown = ["".join(piece).replace("#", "") if piece[0] else "".join(piece) for piece in pieces]
    for index in reversed(places):
        taken = digits if index == places[0] else digits[-1:]
        shown[index], digits = taken or shown[index], digits.removesuffix(taken)
    return "".join(shown)
