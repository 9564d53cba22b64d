"""A focus that a later release stored, read by this one."""

from tests.cast import assign, begin, client_of, enrol, new_class
from tests.playing import Page
from trainer.accounts.models import User
from trainer.classes.models import Assignment
from trainer.practice.models import Drill


def test_a_stored_focus_that_is_not_known_breaks_no_page(player):
    classroom, desk = new_class(player), client_of(player)
    phone, work = client_of(enrol(classroom, "Ana Silva").user), assign(classroom)
    begin(phone, work).play("1111")
    phone.post("/exam/", {"hands": 2})
    Drill.objects.update(finished="2026-01-01T00:00Z")
    for model in (User, Drill, Assignment):
        model.objects.update(focus="juggling")

    assert Page.open(phone).form["action"].endswith("focus=all")
    for url in ("/exam/", f"/classes/work/{work.pk}/"):
        assert "Hands no longer offered" in Page.open(phone, url).text
    for url in ("/classes/", "/learn/", "/progress/"):
        assert phone.get(url).status_code == 200
    for page in ("", "edit/", "preview/"):
        assert desk.get(work.get_absolute_url() + page).status_code == 200
