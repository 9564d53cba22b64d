"""The mock audition: a timed exam on all of the dealer's desk."""

from trainer.practice.models import Drill
from trainer.skills.desk import SUBJECT
from trainer.skills.focus import Focus
from trainer.skills.registry import CATEGORY_NAMED

TITLE = "Mock audition"
FOCUS = Focus.of(each for each in CATEGORY_NAMED.values() if each.skill.subject == SUBJECT)
HANDS = 40
SECONDS_PER_HAND = 12
# As the exam form takes them.
SETTINGS = {
    "hands": HANDS,
    "seconds": SECONDS_PER_HAND,
    "categories": [each.name for each in FOCUS.categories],
}


def is_audition(drill: Drill) -> bool:
    return drill.focus == FOCUS.key and bool(drill.seconds_per_hand)
