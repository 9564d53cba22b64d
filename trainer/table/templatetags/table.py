"""Chips, drawn and written, and a round in words."""

from django import template

from trainer.blackjack.chips import format_chips
from trainer.table import chip_art, wording

register = template.Library()
register.filter(format_chips)
register.filter(wording.amount)
register.filter(wording.signed)
register.filter(wording.in_chips)
register.filter(wording.tone)
register.filter(wording.total)
register.filter(wording.outcome)
register.filter(wording.ranks_spoken)
register.simple_tag(chip_art.rack)
register.simple_tag(chip_art.chip_stack)
