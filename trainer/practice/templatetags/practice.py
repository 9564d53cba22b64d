"""A skill's own parts of a page."""

from django import template

from trainer.skills.skill import Question

register = template.Library()


@register.filter
def template_for(question: Question, part: str) -> str:
    """`part` is `question` or `explanation`."""
    return f"skills/{question.skill.name}/{part}.html"


@register.filter
def name_of(question: Question, reply: str) -> str:
    return question.name_of(reply)


@register.filter
def explain(question: Question, reply: str) -> object:
    return question.explain(reply)
