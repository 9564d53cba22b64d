"""Money on the pages of the course."""

from django import template

from trainer.lessons.money import Wager, in_dollars

register = template.Library()
register.filter("dollars", in_dollars)


@register.filter
def an_hour(percent: float, wager: Wager) -> str:
    return in_dollars(wager.an_hour(percent))
