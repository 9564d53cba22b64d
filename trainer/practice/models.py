"""Drills and decisions, which are the record, and the tables derived from them."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from functools import cached_property
from typing import Self

from django.db import models

from trainer.accounts.models import User
from trainer.blackjack.hands import Matchup
from trainer.learning.memory import Memory
from trainer.skills.strategy.situations import ChartSituation

RIGHT, WRONG = "1", "0"


class Learner(models.Model):
    """A user's memory. Whatever writes that user's practice locks this row first."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    stored_memory = models.TextField(blank=True)
    # How many decisions the memory and the tallies hold.
    answered = models.PositiveIntegerField(default=0)
    last_answered = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Learner {self.pk}"

    @classmethod
    def of(cls, user: User | None) -> Self:
        """For reading. Someone who has answered nothing gets a blank one, unsaved."""
        return (user and cls.objects.filter(user=user).first()) or cls(user=user)

    @cached_property
    def memory(self) -> Memory:
        return Memory.loads(self.stored_memory)


class Drill(models.Model):
    """One run of hands with one set of rules and one focus."""

    class Kind(models.TextChoices):
        DRILL = "drill"
        EXAM = "exam"
        TABLE = "table"

    user = models.ForeignKey(User, models.CASCADE, related_name="drills", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.DRILL)
    # Someone else set it, and it is played only through their pages.
    assigned = models.BooleanField(default=False)
    rules = models.CharField(max_length=64)
    focus = models.TextField()
    # None goes on until it is ended.
    length = models.PositiveIntegerField(null=True)
    # An exam's situations, as keys in the order they are asked.
    plan = models.TextField(blank=True)
    seconds_per_hand = models.PositiveSmallIntegerField(null=True)
    # While it is sealed, its grades show nowhere: not in the memory, the tallies or the review.
    sealed = models.BooleanField(default=False)
    started = models.DateTimeField()
    finished = models.DateTimeField(null=True)

    # A post names its turn, and every post that changes the drill ends that turn.
    turn = models.PositiveIntegerField(default=0)
    pending = models.CharField(max_length=100, blank=True)
    # None for the first hand of a drill, which is shown before there is a row.
    dealt = models.DateTimeField(null=True)
    # The wrong move, while its correction is on screen.
    correcting = models.CharField(max_length=10, blank=True)
    # RIGHT or WRONG for each answer, in order.
    marks = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["user", "finished"], name="drill_by_user")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @classmethod
    def exported(cls, user: User) -> Iterable[Mapping[str, object]]:
        # An exam's plan and marks hold its answers, so they stay out.
        return user.drills.order_by("pk").values(
            "id", "kind", "assigned", "rules", "focus", "length", "started", "finished"
        )

    @property
    def question(self) -> Matchup:
        return Matchup.parse(self.pending)

    @property
    def answered(self) -> int:
        return len(self.marks)

    @property
    def right(self) -> int:
        return self.marks.count(RIGHT)

    @property
    def streak(self) -> int:
        return len(self.marks.rpartition(WRONG)[2])

    @property
    def best_streak(self) -> int:
        return max(map(len, self.marks.split(WRONG)))

    @property
    def deadline(self) -> datetime | None:
        if self.seconds_per_hand is None or self.dealt is None:
            return None
        return self.dealt + timedelta(seconds=self.seconds_per_hand)


class DecisionQuerySet(models.QuerySet["Decision"]):
    def released(self) -> Self:
        """All but those of sealed exams."""
        return self.filter(place__isnull=False)

    def mistakes(self) -> Self:
        return self.filter(correct=False)


class Decision(models.Model):
    """One graded answer. It keeps all that the grade rests on, and the grade never changes."""

    user = models.ForeignKey(User, models.CASCADE, related_name="decisions", db_index=False)
    drill = models.ForeignKey(Drill, models.CASCADE, related_name="decisions", db_index=False)
    turn = models.PositiveIntegerField()
    # Its place in the order in which the user's memory took decisions in. None while sealed.
    place = models.PositiveIntegerField(null=True)
    at = models.DateTimeField()
    # The date where the user was.
    day = models.DateField()

    rules = models.CharField(max_length=64)
    cards = models.CharField(max_length=100)
    offered = models.CharField(max_length=40)
    # Blank when time ran out.
    move = models.CharField(max_length=10, blank=True)
    chart_move = models.CharField(max_length=10)
    correct = models.BooleanField()
    # In initial bets. Running out of time is wrong, but has no cost.
    cost = models.FloatField()
    milliseconds = models.PositiveIntegerField(null=True)
    situation_key = models.CharField(max_length=32)
    # The sum of the bits of its categories.
    categories = models.PositiveSmallIntegerField()

    objects = DecisionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["drill", "turn"], name="one_per_turn")]
        indexes = [
            models.Index(fields=["user", "place"], name="decision_by_user"),
            models.Index(fields=["user", "situation_key", "place"], name="decision_by_situation"),
            models.Index(
                fields=["user", "situation_key", "place"],
                condition=models.Q(correct=False),
                name="mistake_by_situation",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.cards}: {self.move}"

    @classmethod
    def exported(cls, user: User) -> Iterable[Mapping[str, object]]:
        released = cls.objects.released().filter(user=user).order_by("place")
        return released.values(
            "drill_id",
            "at",
            "day",
            "rules",
            "cards",
            "offered",
            "move",
            "chart_move",
            "correct",
            "cost",
            "milliseconds",
        )

    @cached_property
    def question(self) -> Matchup:
        return Matchup.parse(self.cards)

    @property
    def situation(self) -> ChartSituation:
        return ChartSituation.parse(self.situation_key)

    @property
    def is_off_chart(self) -> bool:
        """Right but not the chart's move: as good for these cards, or made short of chips."""
        return self.correct and self.move != self.chart_move


class Tally(models.Model):
    """How often a user made one move in one situation. Its rows do not grow with time."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tallies", db_index=False)
    rules = models.CharField(max_length=64)
    situation_key = models.CharField(max_length=32)
    categories = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=10, blank=True)
    correct = models.BooleanField()

    count = models.PositiveIntegerField()
    cost = models.FloatField()
    last_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "rules", "situation_key", "categories", "move", "correct"],
                name="one_tally",
            )
        ]

    def __str__(self) -> str:
        return f"{self.situation_key}: {self.move} x {self.count}"


class DayTally(models.Model):
    """A user's accuracy and pace on one day."""

    user = models.ForeignKey(User, models.CASCADE, related_name="day_tallies", db_index=False)
    day = models.DateField()
    rules = models.CharField(max_length=64)

    total = models.PositiveIntegerField()
    right = models.PositiveIntegerField()
    # How many of them count towards the pace, and their time in all.
    timed = models.PositiveIntegerField()
    milliseconds = models.PositiveBigIntegerField()

    # Columns rather than rows, which would give a page fifteen times as many to add up.
    hard_total = models.PositiveIntegerField()
    hard_right = models.PositiveIntegerField()
    soft_total = models.PositiveIntegerField()
    soft_right = models.PositiveIntegerField()
    pairs_total = models.PositiveIntegerField()
    pairs_right = models.PositiveIntegerField()
    insurance_total = models.PositiveIntegerField()
    insurance_right = models.PositiveIntegerField()
    surrender_total = models.PositiveIntegerField()
    surrender_right = models.PositiveIntegerField()
    double_total = models.PositiveIntegerField()
    double_right = models.PositiveIntegerField()
    multi_card_total = models.PositiveIntegerField()
    multi_card_right = models.PositiveIntegerField()
    after_split_total = models.PositiveIntegerField()
    after_split_right = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "day", "rules"], name="one_day_tally")
        ]

    def __str__(self) -> str:
        return f"{self.day}: {self.right} of {self.total}"
