"""Starting, playing and ending attempts, and letting their answers out."""

from datetime import datetime
from random import Random

from django.db import transaction
from django.db.models import Q, QuerySet

from trainer.accounts.models import User
from trainer.charts.lookups import load_rules
from trainer.classes import standings
from trainer.classes.models import Assignment, Attempt, ClassTally, Enrolment, Extension
from trainer.practice import drills
from trainer.practice.models import RIGHT, WRONG, Drill, Exam, Learner
from trainer.practice.recording import locked, release
from trainer.practice.statements import add_to, update
from trainer.skills.focus import why_empty
from trainer.skills.registry import known_situations
from trainer.skills.skill import Situation


def start(*, student: Enrolment, assignment: Assignment, number: int, now: datetime) -> int | None:
    """The id of the student's open attempt, begun now if attempt `number` is theirs to begin."""
    why_empty(load_rules(assignment.rules), assignment.covers)
    with transaction.atomic():
        current = assignment.lock()
        with locked(student.user) as learner:
            if current is None or not Enrolment.objects.filter(pk=student.pk).exists():
                return None
            work = standings.work_of(student, current, now)
            if work.open_attempt:
                return work.open_attempt.pk
            # An old page's button must not use up another attempt.
            if not work.may_start or number != len(work.attempts) + 1:
                return None
            drill = drills.start(
                learner=learner,
                rules=load_rules(current.rules),
                focus=current.covers,
                plan=shuffled_plan(current),
                seconds_per_hand=work.seconds_per_hand,
                assigned=True,
                now=now,
            )
            return student.attempts.create(
                assignment=current, drill=drill, number=number, worked=now
            ).pk


def plan_of(exam: Assignment) -> list[Situation]:
    return known_situations(exam.plan.split())


def shuffled_plan(assignment: Assignment) -> list[Situation]:
    plan = plan_of(assignment)
    Random().shuffle(plan)
    return plan


class AssignedWork(drills.Activity):
    """An attempt's drill, whose answers count for the class too."""

    attempt: Attempt

    def taken(self, result: drills.Result, now: datetime) -> None:
        attempt, drill = self.attempt, result.drill
        attempt.drill, is_complete = drill, _count(attempt, drill.marks) or bool(drill.finished)
        if decision := result.decision:
            attempt.worked, attempt.is_finished = now, is_complete
            update(attempt, "answered", "right", "worked", "is_finished")
            key = {name: getattr(decision, name) for name in ClassTally.KEY[1:]}
            add_to(
                ClassTally, key={"assignment_id": attempt.assignment_id, **key}, add={"count": 1}
            )
        # A last hand that was wrong still gets its correction.
        if is_complete and not drill.correcting:
            drills.finish(drill=drill, now=now)


def _count(attempt: Attempt, marks: str) -> bool:
    """Set the attempt's counts from its marks, and say whether they complete it."""
    assignment = attempt.assignment
    attempt.answered = len(marks)
    attempt.right = marks[-assignment.scored_hands :].count(RIGHT)
    is_accurate = assignment.is_exam or attempt.right >= assignment.needed
    return attempt.answered >= assignment.hands and is_accurate


def hand_in(attempts: QuerySet[Attempt], *, now: datetime) -> None:
    """End open exams where they stand. The hands that were not reached score nothing."""
    exams = attempts.filter(is_finished=False, assignment__kind=Assignment.Kind.EXAM)
    for attempt in list(exams.select_related("student__user")):
        with locked(attempt.student.user):
            drills.finish(drill=attempt.drill, now=now)
            Attempt.objects.filter(pk=attempt.pk).update(is_finished=True)


def collect(exam: Assignment, *, now: datetime) -> None:
    hand_in(exam.attempts.all(), now=now)
    release_for_class(exam, now=now)


def give_up_retakes(*, student: Enrolment, assignment: Assignment, now: datetime) -> None:
    with locked(student.user):
        work = standings.work_of(student, assignment, now)
        if work.may_give_up_retakes:
            student.attempts.filter(pk=work.attempts[-1].pk).update(is_last=True)
    release_allowed(student.user, now=now)


def release_allowed(user: User, *, now: datetime) -> None:
    """Release each of the user's exams whose answers they may now see."""
    for works in standings.all_work(list(standings.enrolments_of(user)), now):
        for work in standings.with_answers_waiting(user, works):
            _release(work)


def release_for_class(assignment: Assignment, *, now: datetime) -> None:
    """Release the exam for each student who may now see its answers."""
    hidden = assignment.attempts.filter(drill__exam__answers_hidden=True)
    students = Enrolment.objects.filter(pk__in=hidden.values("student"))
    for [work] in standings.work_table(list(students), [assignment], now):
        if work.may_see_answers:
            _release(work)


def _release(work: standings.Work) -> None:
    theirs = Attempt.objects.filter(pk__in=[go.pk for go in work.attempts])
    # Or a later due time, or restoring the class, would give a retake with the answers in hand.
    if not work.may_start and work.assignment.answers != Assignment.Answers.EACH:
        theirs.update(is_last=True)
    let_go(theirs, now=work.now)


def let_go(attempts: QuerySet[Attempt], *, now: datetime) -> None:
    """End and release these attempts' drills, so that they are plain history of their students."""
    unsettled = attempts.filter(Q(drill__exam__answers_hidden=True) | Q(drill__finished=None))
    for attempt in list(unsettled.select_related("student__user", "assignment").order_by("pk")):
        with locked(attempt.student.user) as learner:
            for drill in Drill.objects.filter(pk=attempt.drill_id):
                drills.finish(drill=drill, now=now)
                release(learner=learner, drill=drill)


def extend(extension: Extension, *, now: datetime) -> None:
    """Save or clear a student's extra time. It applies to an open attempt too."""
    student, assignment = extension.student, extension.assignment
    given = {name: getattr(extension, name) for name in Extension.TERMS}
    with locked(student.user):
        student.extensions.filter(assignment=assignment).delete()
        if any(given.values()):
            student.extensions.create(assignment=assignment, **given)
        if extension.extra_attempts:
            student.attempts.filter(assignment=assignment).update(is_last=False)
        work = standings.work_of(student, assignment, now)
        if work.open_attempt:
            open_exam = Exam.objects.filter(drill__attempt=work.open_attempt.pk)
            open_exam.update(seconds_per_hand=work.seconds_per_hand)


def rebuild() -> None:
    """Derive every attempt's counts and every class tally afresh from the decisions."""
    for assignment in list(Assignment.objects.all()):
        with transaction.atomic():
            students = Learner.objects.filter(user__enrolments__classroom=assignment.classroom_id)
            list(students.select_for_update(of=["self"]).values_list("pk"))
            for attempt in list(assignment.attempts.select_related("drill")):
                _recount(attempt)
            assignment.tallies.all().delete()
            ClassTally.objects.bulk_create(
                ClassTally(count=count, **dict(zip(ClassTally.KEY, key, strict=True)))
                for *key, count in ClassTally.counted(assignment.attempts.all())
            )


def _recount(attempt: Attempt) -> None:
    drill = attempt.drill
    decisions = list(drill.decisions.order_by("turn").values_list("correct", "at"))
    is_complete = _count(attempt, "".join(RIGHT if right else WRONG for right, _ in decisions))
    attempt.worked = decisions[-1][1] if decisions else drill.started
    attempt.is_finished = is_complete or drill.finished is not None
    attempt.save()
