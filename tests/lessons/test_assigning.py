from tests.cast import begin, client_of, enrol, new_class
from tests.classes.conftest import submit
from tests.playing import DEFAULT, Page
from trainer.accounts.models import User
from trainer.lessons.done import lessons_done


def assign_lesson(name, **changes):
    classroom = new_class(User.objects.create_user("teacher"))
    url = f"/classes/{classroom.pk}/assignments/new/practice/"
    form = Page.open(client_of(classroom.teachers.get()), url)
    return classroom, submit(form, title="Week 1", lessons=name, hands=10, **changes)


def test_an_assigned_lesson_is_linked_played_without_show_me_and_then_done(db):
    classroom, _ = assign_lesson("doubling")
    assignment, student = classroom.assignments.get(), enrol(classroom, "Ann Ash")
    assert assignment.focus == "lesson-doubling"
    client = client_of(student.user)
    work = Page.open(client, f"/classes/work/{assignment.pk}/")
    assert work.html.select_one(f"a[href='/learn/doubling/?rules={DEFAULT}']")

    page = begin(client, assignment)
    assert page.press("", show="1").moves == page.moves
    page.play("1" * 10)
    assert lessons_done(student.user) == {"doubling"}


def test_a_lesson_that_the_rules_lack_cannot_be_assigned(db):
    classroom, page = assign_lesson("surrender", **{"rules-surrender": "ns"})
    assert "These rules have no lesson" in page.text
    assert not classroom.assignments.exists()
