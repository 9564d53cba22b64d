from typing import Any

from django.core.management import CommandError, CommandParser

from trainer.blackjack.rules import Rules
from trainer.charts.management.base import RulesCommand
from trainer.strategy.course import course_for


class Command(RulesCommand):
    help = "Print the lessons as CSV, with what a player still loses after each."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--after", type=int, metavar="N", help="print the chart that is followed after lesson N"
        )

    def answer(self, rules: Rules, options: dict[str, Any]) -> str:
        course, number = course_for(rules), options["after"]
        if number is None:
            return course.csv()
        if not 0 <= number <= len(course.lessons):
            raise CommandError(
                f"--after takes a lesson from 0 to {len(course.lessons)} under these rules, "
                f"not {number}."
            )
        return course.after(number).csv()
