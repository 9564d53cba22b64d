"""Classes, their students, what is assigned to them and how it went."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from trainer.accounts.models import User
from trainer.classes import hooks
from trainer.practice.models import Decision, Drill
from trainer.rosters import MAX_IDENTIFIER, MAX_NAME
from trainer.skills.focus import Focus
from trainer.skills.registry import parse_question
from trainer.skills.skill import Question

Exported = Iterable[Mapping[str, object]]
_PARTS_LISTED = 12
# After this, a live round that the teacher did not end is over.
_LIVE_FOR = timedelta(hours=1)


class Classroom(models.Model):
    name = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64)
    # One of the teachers. The account cannot be deleted until the class is handed over or gone.
    owner = models.ForeignKey(User, models.PROTECT, related_name="owned_classes")
    teachers = models.ManyToManyField(User, related_name="taught_classes")
    # So that they can be told why the class no longer opens.
    former_teachers = models.ManyToManyField(User, related_name="+")
    code = models.CharField(max_length=8, unique=True)
    is_joinable = models.BooleanField(default=True)
    is_archived = models.BooleanField(default=False)
    sorts_by_family_name = models.BooleanField(default=False)
    # The form that made it, so that a double submit makes one.
    form_id = models.UUIDField(unique=True)

    class Meta:
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classes:gradebook", args=[self.pk])

    @classmethod
    def exported(cls, user: User) -> Exported:
        return user.taught_classes.values("name", "time_zone", "is_archived")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def zone_name(self) -> str:
        """Such as "Taipei time". A zone that is no place keeps its own name."""
        region, _, place = self.time_zone.rpartition("/")
        return self.time_zone if region in ("", "Etc") else f"{place.replace('_', ' ')} time"

    @property
    def real_students(self) -> "models.QuerySet[Enrolment]":
        return self.students.filter(is_test=False)

    @property
    def more_tabs(self) -> list[tuple[str, str]]:
        return hooks.class_tabs(self)

    def lock(self) -> None:
        """Inside a transaction: wait for others who are changing who is in the class."""
        Classroom.objects.select_for_update(no_key=True).filter(pk=self.pk).first()


class Invitee(models.Model):
    """An account that came in through a class, by its code or its roster."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return f"Invitee {self.pk}"


class CurrentStudents(models.Manager["Enrolment"]):
    def get_queryset(self) -> models.QuerySet["Enrolment"]:
        return super().get_queryset().filter(removed=None)


class Enrolment(models.Model):
    """A student in a class, under the name that the class knows them by."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="students")
    # None once the student has deleted their account. The class keeps their scores.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="enrolments")

    # As in `roster.Student`.
    name = models.CharField(max_length=MAX_NAME)
    given_name = models.CharField(max_length=MAX_NAME, blank=True)
    family_name = models.CharField(max_length=MAX_NAME, blank=True)
    email = models.CharField(max_length=MAX_IDENTIFIER, blank=True)
    username = models.CharField(max_length=MAX_IDENTIFIER, blank=True)
    id_number = models.CharField(max_length=MAX_IDENTIFIER, blank=True)
    canvas_id = models.CharField(max_length=MAX_IDENTIFIER, blank=True)
    section = models.CharField(max_length=MAX_IDENTIFIER, blank=True)

    # The class made the account, so its teachers may issue login codes. See `cards`.
    is_class_account = models.BooleanField(default=False)
    card_seed = models.CharField(max_length=32, blank=True)
    card_hash = models.CharField(max_length=64, blank=True, db_index=True)
    card_expires = models.DateTimeField(null=True)
    # Once the code is used: a hash that tells the browser that used it.
    card_browser = models.CharField(max_length=64, blank=True)

    # An LMS's pretend student. It can work, and is in none of the teacher's lists or figures.
    is_test = models.BooleanField(default=False)
    # Those that a merge took out of the class, so that they can be told which account to use.
    merged_accounts = models.ManyToManyField(User, related_name="+")

    # A removed student's work is kept, so that they can be restored.
    removed = models.DateTimeField(null=True)

    # `classroom.students` and `user.enrolments` leave out the removed too. A join does not.
    objects = CurrentStudents()
    everyone = models.Manager["Enrolment"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "user"], name="one_enrolment")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classes:student", args=[self.classroom_id, self.pk])

    @classmethod
    def exported(cls, user: User) -> Exported:
        return cls.everyone.filter(user=user).values(
            "classroom__name", "name", "email", "username", "id_number", "canvas_id", "section"
        )

    @property
    def login(self) -> str:
        """The username of the student's account, if they still have one."""
        return self.user.username if self.user else ""

    @classmethod
    def kept(cls, user: User) -> Iterable[str]:
        return [
            f"{name} keeps your name, any school identifiers and your scores, as its teacher’s "
            "record. Your answers are deleted."
            for name in cls.everyone.filter(user=user).values_list("classroom__name", flat=True)
        ]

    @classmethod
    def deleting(cls, user: User) -> None:
        from trainer.classes.membership import before_deletion

        before_deletion(user)


class Assignment(models.Model):
    class Kind(models.TextChoices):
        PRACTICE = "practice"
        EXAM = "exam"

    class Answers(models.TextChoices):
        LAST = "last", "After their last attempt"
        EACH = "each", "After each attempt"
        DUE = "due", "After the due time"
        HELD = "held", "When I show them"

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=8, choices=Kind)
    title = models.CharField(max_length=80)
    instructions = models.TextField(max_length=2000, blank=True)
    opens = models.DateTimeField(null=True, blank=True)
    due = models.DateTimeField(null=True, blank=True)

    rules = models.CharField(max_length=64)
    focus = models.TextField()
    hands = models.PositiveSmallIntegerField()
    # In percent: an exam's pass mark, or the accuracy that practice has to reach, if any.
    target = models.PositiveSmallIntegerField(null=True, blank=True)
    # How many of the latest hands are scored. None is as many as `hands`.
    latest = models.PositiveSmallIntegerField(null=True, blank=True)
    # The slowest median, in seconds a hand, that the scored hands may have.
    pace = models.DecimalField(max_digits=3, decimal_places=1, null=True, blank=True)

    # An exam's situations, the same for every student.
    plan = models.TextField(blank=True)
    attempts_allowed = models.PositiveSmallIntegerField(default=1)
    seconds_per_hand = models.PositiveSmallIntegerField(null=True, blank=True)
    answers = models.CharField(max_length=4, choices=Answers, default=Answers.LAST)
    # The teacher has shown the answers, whatever the setting.
    answers_shown = models.BooleanField(default=False)

    form_id = models.UUIDField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["classroom", "form_id"], name="one_assignment")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:assignment", args=[self.classroom_id, self.pk])

    @property
    def is_exam(self) -> bool:
        return self.kind == self.Kind.EXAM

    @property
    def scored_hands(self) -> int:
        return self.latest or self.hands

    @property
    def needed(self) -> int:
        """How many of the scored hands have to be right."""
        return -(-self.scored_hands * (self.target or 0) // 100)

    @property
    def has_goal(self) -> bool:
        """Whether it is practice that runs on past its number of hands."""
        return not self.is_exam and bool(self.target or self.pace)

    @property
    def covers(self) -> Focus:
        return Focus.parse(self.focus)

    @property
    def covers_in_words(self) -> str:
        """The focus in full, unless it has too many parts to list."""
        labels = self.covers.labels
        return " · ".join(labels) if 0 < len(labels) <= _PARTS_LISTED else self.covers.label

    @property
    def has_begun(self) -> bool:
        return self.attempts.filter(student__is_test=False).exists()

    def has_opened(self, now: datetime) -> bool:
        return self.opens is None or self.opens <= now

    def lock(self) -> Self | None:
        """Inside a transaction: the row as it now stands. Take it before any student's lock."""
        return type(self).objects.select_for_update(no_key=True).filter(pk=self.pk).first()


class Extension(models.Model):
    """More time for one student."""

    TERMS = ("due", "seconds_per_hand", "extra_attempts")

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    student = models.ForeignKey(Enrolment, models.CASCADE, related_name="extensions")
    due = models.DateTimeField(null=True, blank=True)
    seconds_per_hand = models.PositiveSmallIntegerField(null=True, blank=True)
    extra_attempts = models.PositiveSmallIntegerField(null=True, blank=True)
    # The teacher gave the attempts knowing that the student would have the answers.
    retakes_with_answers = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_extension")
        ]

    def __str__(self) -> str:
        return f"More time for {self.student}"


# The first migration names it.
withdraw = models.CASCADE


class Attempt(models.Model):
    """One student's try at an assignment. Its counts are derived from the drill's decisions."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="attempts")
    student = models.ForeignKey(Enrolment, models.CASCADE, related_name="attempts")
    # It is the history of the account that played it, and goes with that account.
    drill = models.OneToOneField(Drill, models.SET_NULL, null=True, related_name="attempt")
    number = models.PositiveSmallIntegerField()

    answered = models.PositiveIntegerField(default=0)
    # Among the scored hands.
    right = models.PositiveIntegerField(default=0)
    # Their median time in tenths of a second, where the assignment sets a pace.
    pace_tenths = models.PositiveSmallIntegerField(null=True)
    # The latest answer, or the start. This is the time that is on time or late.
    worked = models.DateTimeField()
    is_finished = models.BooleanField(default=False)
    # When an exam's answers were opened to the student.
    answers_seen = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student", "number"], name="one_attempt")
        ]

    def __str__(self) -> str:
        return f"Attempt {self.number} at {self.assignment_id}"

    @classmethod
    def exported(cls, user: User) -> Exported:
        # An open exam's count of right answers would mark each hand as it is played.
        return cls.objects.filter(student__user=user, is_finished=True).values(
            "assignment__classroom__name",
            "assignment__title",
            "number",
            "answered",
            "right",
            "pace_tenths",
            "worked",
        )


class ClassTally(models.Model):
    """How often the class made one move in one situation. Its rows do not grow with the class."""

    KEY = ("assignment_id", "situation_key", "categories", "move", "correct")

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="tallies", db_index=False
    )
    situation_key = models.CharField(max_length=32)
    categories = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=10, blank=True)
    correct = models.BooleanField()
    count = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "situation_key", "categories", "move", "correct"],
                name="one_class_tally",
            )
        ]

    def __str__(self) -> str:
        return f"{self.situation_key}: {self.move} x {self.count}"

    @classmethod
    def counted(cls, attempts: models.QuerySet[Attempt]) -> Iterable[tuple[Any, ...]]:
        """Each `KEY` among current students' decisions in these attempts, and its count."""
        counting = attempts.filter(student__removed=None, student__is_test=False)
        return (
            Decision.objects.filter(drill__attempt__in=counting)
            .values_list("drill__attempt__assignment_id", *cls.KEY[1:])
            .annotate(models.Count("pk"))
        )


class LiveRoundQuerySet(models.QuerySet["LiveRound"]):
    def open_to(self, user: User, now: datetime) -> Self:
        """Those with a question up, in the user's classes."""
        classes = user.enrolments.filter(classroom__is_archived=False).values("classroom")
        return self.filter(classroom__in=classes, asked__gt=now - _LIVE_FOR)


class LiveRound(models.Model):
    """The question on a class's projector, if there is one."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, primary_key=True)
    # Random, and new at each of the teacher's steps. Polls and posts name the one that they saw.
    stage = models.CharField(max_length=16, blank=True)
    rules = models.CharField(max_length=64)
    focus = models.TextField()
    pending = models.TextField(blank=True)
    asked = models.DateTimeField(null=True)
    is_revealed = models.BooleanField(default=False)

    objects = LiveRoundQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Live round {self.pk}"

    @property
    def question(self) -> Question | None:
        return parse_question(self.pending, self.rules) if self.pending else None

    def is_on(self, now: datetime) -> bool:
        return self.asked is not None and self.asked > now - _LIVE_FOR


class LiveReply(models.Model):
    """It is shown only to the student who gave it, and goes at the next question or the end."""

    round = models.ForeignKey(LiveRound, models.CASCADE, related_name="replies", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    reply = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "user"], name="one_live_reply")]

    def __str__(self) -> str:
        return self.reply

    @classmethod
    def exported(cls, user: User) -> Exported:
        return cls.objects.filter(user=user).values("round__pending", "reply")
