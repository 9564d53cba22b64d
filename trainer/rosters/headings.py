"""The headings that class tools and teachers use, and the search for the row that has them."""

import re
from collections.abc import Sequence

from trainer.rosters.values import NAME_COLUMNS, Column, Record
from trainer.rosters.words import EMAIL, fold

# How far down a header is looked for. A single known word is weak evidence, so it must be higher.
HEADER_ROWS = 30
_WEAK_HEADER_ROWS = 6

# Headings as `fold` leaves them.
_HEADINGS = {
    Column.NAME: """name names fullname student students pupil pupils learner participant
        displayname lastfirst lastnamefirstname namelastfirst firstnamelastname firstandlastname
        firstlast firstnamesurname nameemail nom nomcomplet eleve etudiant nombre nombrecompleto
        alumno estudiante nome naam schuler""",
    Column.GIVEN_NAME: """firstname firstnames first givenname givennames given forename forenames
        fname prenom vorname voornaam nombres""",
    Column.FAMILY_NAME: """lastname last surname familyname lname nomdefamille nachname familienname
        achternaam apellido apellidos cognome sobrenome""",
    Column.EMAIL: """email emails emailaddress mail schoolemail primaryemail courriel
        adressedecourriel correo correoelectronico emailadresse""",
    Column.USERNAME: "username login loginid sisloginid netid benutzername",
    Column.ID_NUMBER: """idnumber studentid studentnumber studentno sisid sisuserid identifier
        matrikelnummer orgdefinedid""",
    Column.CANVAS_ID: "canvasid canvasuserid",
    Column.SECTION: "section",
}
# These count only where no heading above does.
_VAGUE_HEADINGS = {
    Column.ID_NUMBER: "id idno userid sourcedid studentnum bannerid emplid",
    Column.SECTION: "class period group groups",
}
_EXACT = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_VAGUE = {word: column for column, words in _VAGUE_HEADINGS.items() for word in words.split()}
_PREFERRED = {
    Column.GIVEN_NAME: re.compile(
        r"(?:pref(?:erred)?|chosen|lived|nick)(?:first|given|fore|full|f)?(?:name)?"
        r"|(?:first)?name(?:inuse|used|preferred)|goesby|knownas|called|rufname"
    ),
    Column.FAMILY_NAME: re.compile(r"(?:pref(?:erred)?|chosen|lived)(?:last|family|sur)(?:name)?"),
}
_OWNER = re.compile(r"^(?:student|pupil|learner|legal)s?")
_REMARK = re.compile(r"\([^()]*\)$")
_PASSWORD = re.compile(r"passwor[dt]|passcode|passphrase|kennwort|motdepasse|contrasena")
# These are names and grades too, so they count only in a row that is known to be the header.
_SHORT_FOR_PASSWORD = ("pw", "pwd", "passwd", "pass", "pin")


def _exact(heading: str) -> Column | None:
    # "Student #" is a number, where "Student" is a name.
    word = fold(re.sub(r"(?i)(?<=student) ?#$", " number", _REMARK.sub("", heading)))
    return _EXACT.get(word) or _EXACT.get(_OWNER.sub("", word))


def column_for(heading: str) -> Column | None:
    return _exact(heading) or _VAGUE.get(fold(heading))


def preferred_places(header: Record) -> dict[Column, int]:
    """Where a roster has the part of a name that a student goes by."""
    return {
        part: place
        for place, heading in enumerate(header.cells)
        for part, words in _PREFERRED.items()
        if words.fullmatch(_OWNER.sub("", fold(_REMARK.sub("", heading))))
    }


def is_secret(cell: str, *, in_header: bool) -> bool:
    word = _OWNER.sub("", fold(cell))
    return bool(_PASSWORD.search(word)) or (in_header and word in _SHORT_FOR_PASSWORD)


def is_canvas(header: Record) -> bool:
    words = [fold(cell) for cell in header.cells if cell]
    canvas_only = {"sisuserid", "sisloginid"} & set(words)
    return "id" in words and (bool(canvas_only) or words[:3] == ["student", "id", "section"])


def candidates(header: Record) -> dict[Column, list[int]]:
    """The places whose headings name each column."""
    exact: dict[Column, list[int]] = {}
    vague: dict[Column, list[int]] = {}
    canvas = is_canvas(header)
    for place, heading in enumerate(header.cells):
        if column := (Column.CANVAS_ID if canvas and fold(heading) == "id" else _exact(heading)):
            exact.setdefault(column, []).append(place)
        elif column := column_for(heading):
            vague.setdefault(column, [place])
    return vague | exact


def strength(row: Record) -> tuple[int, int]:
    """How much a row looks like a header, for sorting. It is (0, 0) for one that cannot be."""
    found = candidates(row)
    if not found or any(EMAIL.search(cell) for cell in row.cells):
        return (0, 0)
    return (len(found) + bool(NAME_COLUMNS & found.keys()), row.filled)


def find_header(rows: Sequence[Record]) -> int | None:
    """The index of the header among the rows, if they have one."""
    top = rows[:HEADER_ROWS]
    for index in sorted(range(len(top)), key=lambda index: strength(top[index]), reverse=True):
        row = top[index]
        if not strength(row)[0]:
            break
        if len(found := candidates(row)) > 1:
            return index
        # A lone known word may be a value, as in a column that says "Student" all the way down,
        # or a title above a wider table.
        [[place, *_]] = found.values()
        others = [other for other in top if other.cells != row.cells]
        is_value = any(other.at(place) == row.at(place) for other in others)
        is_title = row.filled == 1 and 2 * sum(other.filled > 1 for other in others) > len(others)
        above_are_narrower = all(other.filled < row.filled for other in top[:index])
        if not (is_value or is_title) and (index < _WEAK_HEADER_ROWS or above_are_narrower):
            return index
    return None
