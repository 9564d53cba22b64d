"""Whether a row is of a current student, by what its other columns say."""

import re
from collections.abc import Mapping

from trainer.rosters.values import Record
from trainer.rosters.words import fold, has_digit

# Headings and values are as `fold` leaves them.
_ROLE = re.compile(r"(?:course|user|class|enroll?ment)?roles?(?:name)?|(?:user|enroll?ment)type")
_STAFF = re.compile(
    r"teacher|instructor|admin|aide|assistant|guardian|parent|proctor|relative|observer|designer"
    r"|manager|staff|grader|counselor|principal|professor|lecturer|faculty|builder|librarian"
    r"|tutor|mentor|coach|facilitator|owner|^guest$|^ta(?:enrollment)?$"
)
_STATUS = re.compile(
    r"(?:student|course|class|roster|user|account|current|enroll?(?:ment|ed)?|reg(?:istration)?)?"
    r"(?:status(?:code|note|description)?|statut|estado)|(?:enroll?ment|workflow)state"
    r"|enroll?ment|availability|adddrop"
)
_GONE = re.compile(
    r"drop|withdr|inactive|deleted|suspended|waitlist|waiting|cancel|removed|concluded|graduated"
    r"|expelled|noshow|archived|disabled|deactivated|rejected|unavailable|exited|former"
    r"|alumn|deceased|deferred|terminated|expired|prospective|onleave|leaveof|movedaway"
    r"|transferred(?!in)|transferout"
    r"|(?:un|de|dis|not|nolonger)(?:enrol|regist|current|active|attend)"
    r"|^(?:w|wd|left|leftschool|moved|no)$"
)
# Columns that may hold anything, such as WD for a ward, so only a plain word there counts.
_VAGUE = re.compile(r"type|state|notes?|comments?|remarks?")
_PLAINLY_NO_STUDENT = re.compile(
    r"dropped|withdrawn|withdrew|inactive|deleted|suspended|waitlist(?:ed)?|unenrolled"
    r"|teacher|instructor|staff|ta|teachingassistant|observer"
)
_HERE = re.compile(r"^(?:web|re)?(?:active|enrol|regist|current|audit|add|invited|yes)|^$")
# Columns of yes and no, or of the date on which a student went.
_IS_HERE = re.compile(r"(?:is|currently)?(?:active|enrolled|enabled(?:user)?|available)")
_HAS_GONE = re.compile(
    r"(?:is|date)?(?:drop(?:ped)?|withdr(?:awn?|awal|ew)|suspended|inactive|waitlisted)(?:date|on)?"
    r"|archived|deleted"
)
_YES = ("yes", "y", "true", "x")
_NO = ("no", "n", "false", "0")
_REMARK = re.compile(r"[(\[]([^()\[\]]{4,30})[)\]]$")
_SHOWN_LENGTH = 40


class Statuses:
    """The columns of a roster that say who is a current student."""

    def __init__(self, header: Record | None) -> None:
        cells = header.cells if header else []
        self._headings: Mapping[int, tuple[str, str]] = {
            place: (heading[:_SHOWN_LENGTH], word)
            for place, heading in enumerate(cells)
            for word in [fold(heading)]
            if any(kind.fullmatch(word) for kind in (_ROLE, _STATUS, _IS_HERE, _HAS_GONE, _VAGUE))
        }

    def why_not_current(self, row: Record, name: str) -> str | None:
        if (remark := _REMARK.search(name)) and _GONE.search(fold(remark[1])):
            return f"The name is marked {remark[1]}"
        for place, (heading, word) in self._headings.items():
            cell = row.at(place)
            value, shown = fold(cell), cell[:_SHOWN_LENGTH]
            if _ROLE.fullmatch(word):
                if _STAFF.search(value) and "student" not in re.split(r"[ ,]", cell.lower()):
                    return f"The role is {shown}"
            elif _says_gone(word, value):
                return f"Not a current student ({heading}: {shown})"
        return None

    def unknown(self, row: Record) -> list[str]:
        """Statuses that say neither that the student is here nor that they have gone."""
        return [
            row.at(place)[:_SHOWN_LENGTH]
            for place, (_, word) in self._headings.items()
            if _STATUS.fullmatch(word) and not _HERE.search(fold(row.at(place)))
        ]


def _says_gone(heading: str, value: str) -> bool:
    if _VAGUE.fullmatch(heading):
        return bool(_PLAINLY_NO_STUDENT.fullmatch(value))
    if _IS_HERE.fullmatch(heading) and value in _NO:
        return True
    if _HAS_GONE.fullmatch(heading) and (value in _YES or (has_digit(value) and value.strip("0"))):
        return True
    return bool(_GONE.search(value)) and not (value == "no" and _HAS_GONE.fullmatch(heading))
