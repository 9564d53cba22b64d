from tests.playing import DEFAULT, Page
from trainer.practice.models import Decision

LESSON = f"/drill/?rules={DEFAULT}&focus=lesson-doubling"


def test_show_me_gives_the_move_and_scores_nothing(db, client):
    page = Page.open(client, LESSON)
    shown = page.press("", show="1")
    assert (shown.hand, shown.moves, shown.verdict) == (page.hand, [page.right_move()], None)
    assert page.press("", show="1").moves == shown.moves

    following = shown.press(*shown.moves)
    assert not Decision.objects.exists()
    assert following.hand != page.hand
    assert following.press(following.right_move()).verdict == "correct"


def test_a_lesson_shows_totals(db, client):
    assert Page.open(client, LESSON).form.select_one(".seat strong")


def test_only_a_lesson_can_be_shown(db, client):
    page = Page.open(client, f"/drill/?rules={DEFAULT}&focus=hard")
    assert not page.form.select("[name=show]")
    assert page.press("", show="1").moves == page.moves
