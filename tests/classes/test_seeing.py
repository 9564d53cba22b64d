import csv
import io
from random import Random

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.cast import assign, begin, client_of, enrol, new_class
from tests.classes.conftest import gradebook, send, submit, words
from tests.conftest import PASSWORD
from tests.playing import Page
from trainer.classes import enrolling
from trainer.classes.models import Attempt, Classroom, ClassTally
from trainer.classes.sample import make_sample_class
from trainer.rosters import Student


def answer(student, assignment, *moves):
    page = begin(client_of(student.user), assignment)
    for move in moves:
        page = page.press(move)
        if page.verdict == "mistake":
            page = page.press(*page.moves)


def insights(desk, classroom, query=""):
    return Page.open(desk, f"/classes/{classroom.pk}/insights/{query}")


def most_missed(page):
    return [words(row) for row in page.html.select("[data-most-missed] tbody tr")]


@pytest.fixture
def twelves(classroom, ana, ben):
    """Hard 12 v 4 is a stand, and insurance is never taken."""
    twelves = assign(classroom, title="Twelves", focus="hard12-4")
    answer(ana, twelves, "hit", "stand", "hit", "stand")
    answer(ben, twelves, "stand", "hit")
    answer(ben, assign(classroom, "exam", focus="insurance", hands=1), "decline")
    return twelves


def test_insights_name_the_most_missed_and_the_move_chosen_instead(desk, classroom, twelves):
    page = insights(desk, classroom)
    assert most_missed(page) == ["Hard 12 v 4: stand Hit ×3 3 of 6"]
    assert page.html.select_one("[data-cell=hard12-4]")["title"] == "Hard 12 v 4: 3 of 6 right"
    rows = page.html.select("[data-category]")
    scores = {row["data-category"]: (row["data-right"], row["data-total"]) for row in rows}
    assert (scores["hard"], scores["insurance"]) == (("3", "6"), ("1", "1"))
    assert "Insurance" not in insights(desk, classroom, f"?assignment={twelves.pk}").text


def test_the_student_list_says_who_needs_help_with_what(desk, classroom, ana, ben):
    homework = assign(classroom, focus="hard12-4", hands=10, due=timezone.now())
    answer(ana, homework, *["hit"] * 3, *["stand"] * 7)
    answer(ben, homework, *["hit"] * 2, *["stand"] * 8)
    enrol(classroom, "Cy Young")
    rows = Page.open(desk, f"/classes/{classroom.pk}/students/").html.select("[data-concerns] li")
    assert [words(row) for row in rows] == [
        "Cy Young 1 overdue",
        "Ana Silva 70% right Most missed: Hard 12 v 4",
    ]


def test_one_button_assigns_the_most_missed(desk, classroom, twelves):
    page = insights(desk, classroom)
    for _ in range(2):
        submit(page)
    review = classroom.assignments.last()
    assert (classroom.assignments.count(), review.kind, review.focus) == (3, "practice", "hard12-4")


def test_a_students_page_has_each_wrong_answer_of_this_class_only(
    desk, ana, phone, stranger, twelves
):
    Page.open(phone).play("00")
    other = new_class(stranger)
    enrolling.join(classroom=other, user=ana.user, name="Ana")
    begin(phone, assign(other)).play("00")
    page = Page.open(desk, ana.get_absolute_url())
    misses = [words(miss) for miss in page.html.select(".miss-words .muted")]
    assert misses == ["Ana Silva chose hit"] * 2
    assert "50% right of 4 answers" in page.text


def test_removing_a_student_takes_their_answers_out_and_leaves_them_theirs(
    desk, classroom, ana, twelves
):
    for _ in range(2):
        assert send(desk, f"{ana.get_absolute_url()}remove/").response.status_code == 200
    assert most_missed(insights(desk, classroom)) == ["Hard 12 v 4: stand Hit ×1 1 of 2"]
    assert list(gradebook(desk, classroom)) == ["Ben Okafor"]
    assert ana.user.decisions.released().count() == 4


def test_deleting_an_account_takes_its_answers_out_unless_it_is_refused(
    desk, classroom, ana, phone, twelves
):
    own = new_class(ana.user)
    assert (
        "cannot be deleted"
        in send(phone, "/account/delete/", username="ana", password=PASSWORD).text
    )
    assert most_missed(insights(desk, classroom)) == ["Hard 12 v 4: stand Hit ×3 3 of 6"]
    own.delete()
    send(phone, "/account/delete/", username="ana", password=PASSWORD)
    assert most_missed(insights(desk, classroom)) == ["Hard 12 v 4: stand Hit ×1 1 of 2"]


def test_rebuilding_the_sample_class_gives_the_same_rows(db):
    def rows():
        tallies = ClassTally.objects.values_list(*ClassTally.KEY, "count")
        return sorted(tallies), list(Attempt.objects.order_by("pk").values_list())

    lines = make_sample_class(now=timezone.now(), rng=Random(1))
    classroom = Classroom.objects.get()
    assert "Sample" in classroom.name
    assert classroom.owner.username in lines[0]
    send(client_of(classroom.owner), f"{classroom.students.first().get_absolute_url()}remove/")
    before = rows()
    ClassTally.objects.update(count=7)
    Attempt.objects.update(answered=0, right=0, is_finished=False, worked=timezone.now())
    call_command("rebuild", stdout=io.StringIO())
    assert rows() == before
    assert len(before[0]) > 100


def test_the_gradebook_refreshes_only_when_something_has_changed(desk, classroom, ben, twelves):
    url = Page.open(desk, classroom.get_absolute_url()).html.select_one("[data-gradebook]")[
        "hx-get"
    ]
    assert desk.get(url, headers={"HX-Request": "true"}).status_code == 204
    answer(ben, twelves, "stand")
    fragment = Page(desk, desk.get(url, headers={"HX-Request": "true"}))
    assert fragment.html.main is None
    assert "3 of 4 hands" in fragment.text


def test_the_first_steps_give_way_when_a_student_joins(desk, classroom):
    assign(classroom)
    url = Page.open(desk, classroom.get_absolute_url()).html.select_one("[hx-get]")["hx-get"]
    assert desk.get(url, headers={"HX-Request": "true"}).status_code == 204
    enrol(classroom, "Cy Young")
    assert desk.get(url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


@pytest.mark.parametrize("path", ["", "insights/"])
def test_class_pages_count_no_decisions_and_take_no_query_per_student(
    desk, classroom, twelves, path
):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(f"/classes/{classroom.pk}/{path}")
        return [query["sql"] for query in made]

    before = queries()
    answer(enrol(classroom, "Cy Young"), assign(classroom), "hit")
    assert len(queries()) == len(before)
    assert not [sql for sql in before if "practice_decision" in sql]


def download(desk, classroom, shape):
    return b"".join(desk.get(f"/classes/{classroom.pk}/export/{shape}.csv").streaming_content)


def table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture
def graded(classroom):
    rows = [
        Student("José Muñoz", "José", "Muñoz", "jm@example.org", "s1", "0017", "501", "A"),
        Student("=1+1"),
    ]
    enrolling.import_roster(classroom=classroom, rows=rows, now=timezone.now())
    jose = client_of(classroom.students.get(id_number="0017").user)
    begin(jose, assign(classroom, title="Final Score (2)", hands=3)).play("110")
    begin(jose, assign(classroom, title="Final Score (2)")).play("1")
    return classroom


def test_the_plain_export_opens_safely_in_excel(desk, graded):
    data = download(desk, graded, "plain")
    assert data.startswith(b"\xef\xbb\xbf")
    header, formula, jose = table(data)
    assert header[7:9] == ["Final Score (2): status", "Final Score (2): score"]
    assert formula[0] == "'=1+1"
    assert [jose[0], *jose[2:]] == [
        *("José Muñoz", "jm@example.org", "s1", "0017", "501", "A"),
        *("Done", "66.67", "3", "In progress", "", "1"),
    ]


def test_the_plain_export_says_who_did_not_pass(desk, classroom, phone):
    begin(phone, assign(classroom, "exam")).play("1100")
    assert table(download(desk, classroom, "plain"))[1][2:] == ["Done, not passed", "50.00", "4"]


def test_the_canvas_export_has_canvass_shape(desk, graded):
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert table(download(desk, graded, "canvas")) == [
        [*identity, "Final-Score [2]", "Final-Score [2] #2"],
        ["Points Possible", "", "", "", "", "100", "100"],
        ["'=1+1", "", "", "", "", "", ""],
        ["Muñoz, José", "501", "0017", "s1", "A", "66.67", ""],
    ]


def test_the_moodle_export_has_only_rows_that_moodle_can_place(desk, graded):
    assert table(download(desk, graded, "moodle")) == [
        ["Email address", "Final Score (2)", "Final Score (2) #2"],
        ["jm@example.org", "66.67", ""],
    ]
    assert "1 of 2 students lack" in Page.open(desk, f"/classes/{graded.pk}/export/").text


def test_markup_in_names_stays_text(teacher, desk):
    markup = '<i id="x">'
    classroom = new_class(teacher, markup)
    enrolling.import_roster(classroom=classroom, rows=[Student(markup)] * 2, now=timezone.now())
    student = classroom.students.first()
    phone, work = client_of(student.user), assign(classroom, title=markup, instructions=markup)
    pages = [begin(phone, work).play("0")]
    pages += [Page.open(phone, url) for url in ("/", "/classes/", f"/classes/work/{work.pk}/")]
    for path in ("", "students/", f"students/{student.pk}/", "students/cards/", "invite/"):
        pages.append(Page.open(desk, f"/classes/{classroom.pk}/{path}"))
    pages.append(Page.open(desk, work.get_absolute_url()))
    for page in pages:
        assert markup in page.text
        assert page.html.select("#x") == []
