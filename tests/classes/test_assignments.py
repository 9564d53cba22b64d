from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.cast import assign, begin, new_class
from tests.classes.conftest import submit
from tests.playing import Page
from trainer.classes import teaching
from trainer.classes.models import Assignment, Attempt, ClassTally


def blank(desk, classroom, kind="practice"):
    return Page.open(desk, f"/classes/{classroom.pk}/assignments/new/{kind}/")


def editing(desk, assignment):
    return Page.open(desk, f"{assignment.get_absolute_url()}edit/")


@pytest.mark.parametrize("kind", ["practice", "exam"])
def test_a_title_is_all_that_it_takes_and_a_double_submit_makes_one(desk, classroom, kind):
    form = blank(desk, classroom, kind)
    for _ in range(2):
        submit(form, title="Week 1")
    made = classroom.assignments.get()
    assert (made.kind, made.hands, made.focus, made.rules) == (kind, 30, "all", "6d-h17-das-ls")


def test_cells_and_rules_can_be_picked(desk, classroom):
    changes = {"rules-decks": "2d", "rules-soft_17": "s17", "cells": ["hard16-T", "soft18-9"]}
    page = submit(blank(desk, classroom), title="Two cells", categories="insurance", **changes)
    assert "Hard 16 v 10 · Soft 18 v 9 · Insurance" in page.text
    made = classroom.assignments.get()
    assert (made.rules, made.focus) == ("2d-s17-das-ls", "hard16-T,soft18-9,insurance")
    submit(editing(desk, made))
    assert classroom.assignments.values_list("rules", "focus").get() == (made.rules, made.focus)


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        ("practice", {"title": " \u200b "}, "This field is required"),
        ("practice", {"hands": 0}, "greater than or equal to 1"),
        ("exam", {"hands": 201}, "less than or equal to 200"),
        ("exam", {"target": ""}, "This field is required"),
        ("exam", {"answers": "due"}, "so set one"),
        ("practice", {"target": 80, "latest": 31}, "more than the number of hands"),
        ("practice", {"latest": 10}, "Set an accuracy to reach"),
        ("practice", {"opens": "2030-01-02T10:00", "due": "2030-01-01T10:00"}, "after it opens"),
        ("practice", {"due": "03/04/2027"}, "such as 2027-03-04 16:00"),
        ("practice", {"due": "9999-12-31T23:59"}, "Choose a year"),
        ("practice", {"opens": "0001-01-01T00:00"}, "Choose a year"),
        ("practice", {"due": "2027-03-28T02:30"}, "The clocks change"),
        ("practice", {"categories": "soft", "cells": "hard16-T"}, "categories or chart cells"),
        ("exam", {"categories": "surrender", "rules-surrender": "ns"}, "do not offer surrender"),
        ("practice", {"rules-decks": "9d"}, "Check the table’s rules"),
    ],
)
def test_a_bad_form_names_its_fault_and_keeps_what_was_typed(teacher, desk, kind, changes, message):
    form = blank(desk, new_class(teacher, time_zone="Europe/Berlin"), kind)
    page = submit(form, **{"title": "Week 1", "instructions": "Keep me"} | changes)
    assert message in page.text
    assert "Keep me" in page.text
    assert not Assignment.objects.exists()


def test_an_exam_is_drawn_afresh_only_when_what_it_covers_changes(desk, classroom):
    exam = assign(classroom, "exam")
    submit(editing(desk, exam), title="Renamed", target=50)
    assert Assignment.objects.get().plan == exam.plan
    submit(editing(desk, exam), hands=6, categories="soft")
    assert [key[:4] for key in Assignment.objects.get().plan.split()] == ["soft"] * 6


def test_what_grades_rest_on_is_locked_once_work_has_begun(desk, classroom, phone):
    exam = assign(classroom, "exam")
    opened_earlier = editing(desk, exam)
    begin(phone, exam)
    assert editing(desk, exam).html.select("[name=hands], [name=target], [name=cells]") == []
    page = submit(opened_earlier, title="Renamed", hands=9, target=1, **{"rules-decks": "1d"})
    assert "were not saved" in page.text
    saved = Assignment.objects.get()
    assert (saved.title, saved.hands, saved.target) == ("Renamed", 4, 75)
    assert (saved.rules, saved.plan) == (exam.rules, exam.plan)


def test_a_copy_has_the_terms_and_none_of_the_work_or_past_dates(teacher, desk, classroom, phone):
    past = timezone.now() - timedelta(days=1)
    exam = assign(classroom, "exam", focus="pair8,hard4-2", seconds_per_hand=9, due=past)
    begin(phone, exam).play("1")
    other = new_class(teacher, "Period 2")
    link = Page.open(desk, exam.get_absolute_url()).html.find("a", string="Period 2")
    submit(Page.open(desk, link["href"]))
    copy = other.assignments.get()
    assert (copy.title, copy.covers, copy.seconds_per_hand) == ("Exam", exam.covers, 9)
    assert (copy.due, copy.attempts.count()) == (None, 0)


def test_another_teachers_assignment_cannot_be_copied(desk, classroom, stranger):
    theirs = assign(new_class(stranger), "exam")
    assert desk.get(f"/classes/{classroom.pk}/assignments/copy/{theirs.pk}/").status_code == 404


@pytest.mark.parametrize("kind", ["practice", "exam"])
def test_a_preview_plays_the_hands_and_leaves_the_class_alone(teacher, desk, classroom, kind):
    assignment = assign(classroom, kind, focus="pair8", opens=timezone.now() + timedelta(days=1))
    preview = Page.open(desk, f"{assignment.get_absolute_url()}preview/")
    submit(preview)
    page = submit(preview)
    assert [card[0] for card in page.cards] == ["8", "8"]
    page.play("1")
    assert (teacher.drills.count(), Attempt.objects.count(), ClassTally.objects.count()) == (
        1,
        0,
        0,
    )


def test_a_class_has_a_limit_on_assignments(desk, classroom, monkeypatch):
    monkeypatch.setattr(teaching, "MAX_ASSIGNMENTS", 1)
    assign(classroom)
    assert "too many assignments" in submit(blank(desk, classroom), title="Second").text


def test_work_that_has_begun_cannot_be_set_to_open_later(classroom, desk, phone):
    practice = assign(classroom)
    begin(phone, practice)
    page = submit(Page.open(desk, f"{practice.get_absolute_url()}edit/"), opens="2099-01-01T09:00")
    assert "it has opened already" in page.text
    assert Assignment.objects.get().opens is None


@pytest.mark.parametrize(("year", "is_warned"), [(2020, True), (2099, False)])
def test_a_due_time_in_the_past_is_pointed_out(classroom, desk, year, is_warned):
    form = Page.open(desk, f"/classes/{classroom.pk}/assignments/new/practice/")
    page = submit(form, title="Week 1", due=f"{year}-01-01T16:00")
    assert ("all work on it will be late" in page.text) == is_warned


def test_a_new_time_zone_moves_no_deadline_and_says_so(classroom, desk):
    practice = assign(classroom, due=datetime(2099, 1, 1, 8, tzinfo=UTC))
    page = submit(Page.open(desk, f"/classes/{classroom.pk}/settings/"), time_zone="Asia/Taipei")
    assert "have not moved" in page.text
    assert "1 Jan 2099, 16:00, Taipei time" in Page.open(desk, practice.get_absolute_url()).text
