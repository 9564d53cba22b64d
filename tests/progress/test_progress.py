import codecs
import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.playing import DEFAULT, Page
from tests.practice.answering import NOW, answer
from trainer.practice.recording import locked, rebuild, release

S17 = "6d-s17-das-ls"
RIGHT, WRONG = "Th 3s v 2d: stand", "Th 3s v 2d: hit"
NOTHING = dict.fromkeys(
    ["hard", "soft", "pairs", "insurance", "surrender", "double", "multi-card", "after-split"],
    (0, 0),
)
PAGES = [
    "/progress/",
    "/progress/cell/hard13-2/",
    "/progress/decisions.csv",
    "/mistakes/",
    "/mistakes/hard13-2-stand/",
]


@pytest.fixture(autouse=True)
def _logged_in(client, player, time_machine):
    time_machine.move_to(NOW + timedelta(hours=2))
    client.force_login(player)


def scores(client, query=""):
    rows = Page.open(client, f"/progress/{query}").html.select("[data-category]")
    assert len(rows) == len(NOTHING)
    return {row["data-category"]: (int(row["data-right"]), int(row["data-total"])) for row in rows}


def figure(client, name):
    return int(Page.open(client, "/progress/").html.select_one(f"[data-{name}]").contents[0])


def table(page):
    return [
        [cell.text for cell in row.select("th, td")] for row in page.html.select("#trend tbody tr")
    ]


def download(client):
    content = client.get("/progress/decisions.csv").getvalue().removeprefix(codecs.BOM_UTF8)
    return list(csv.DictReader(content.decode().splitlines()))


def test_a_visitor_with_no_row_sees_every_category_and_a_link_to_its_drill(client):
    client.logout()
    assert scores(client) == NOTHING
    for row in Page.open(client, "/progress/").html.select("[data-category]"):
        assert row.a["href"] == f"/drill/?rules={DEFAULT}&focus={row['data-category']}"


@pytest.mark.parametrize("url", PAGES)
@pytest.mark.parametrize("is_new", [True, False])
def test_reading_writes_nothing(client, player, url, is_new):
    answer(player, RIGHT, WRONG)
    if is_new:
        client.logout()
    with CaptureQueriesContext(connection) as queries:
        response = client.get(url)
        response.getvalue()
    assert response.status_code == 200
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []


def test_a_guests_drill_adds_up(client):
    client.logout()
    Page.open(client).play("1101110")
    found = scores(client)
    hand_types = [found[name] for name in ("hard", "soft", "pairs", "insurance")]
    assert tuple(map(sum, zip(*hand_types, strict=True))) == (5, 7)
    assert [row["result"][0] for row in download(client)] == list("ccmcccm")


def test_an_answer_counts_under_its_hand_type_and_each_of_its_spots(client, player, stranger):
    answer(stranger, RIGHT)
    answer(
        player,
        "Th 6s v Kd: hit",
        "Ah 2s 4c v 9d: hit",
        "8h 3s v 6d of 2: double",
        "9h 9s v 7d: split",
        "9h 7s v Ad insurance: decline",
    )
    assert scores(client) == {
        "hard": (1, 2),
        "soft": (1, 1),
        "pairs": (0, 1),
        "insurance": (1, 1),
        "surrender": (0, 1),
        "double": (1, 1),
        "multi-card": (1, 1),
        "after-split": (1, 1),
    }


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", (3, 5)),
        ("?period=today", (1, 2)),
        ("?period=30-days", (2, 4)),
        (f"?rules={S17}", (0, 1)),
        (f"?rules={DEFAULT}&period=Today", (1, 1)),
        ("?rules=&period=", (3, 5)),
    ],
)
def test_accuracy_is_for_the_period_and_rules_chosen(client, player, query, expected):
    answer(player, RIGHT, ago=30)
    answer(player, RIGHT, ago=29)
    answer(player, WRONG, ago=1)
    answer(player, RIGHT)
    answer(player, WRONG, rules=S17)
    assert scores(client, query)["hard"] == expected


def test_today_ends_at_the_users_own_midnight(client, player, time_machine):
    player.time_zone = "Asia/Taipei"
    player.save()
    answer(player, RIGHT)
    time_machine.move_to(NOW.replace(hour=15, minute=59))
    assert scores(client, "?period=today")["hard"] == (1, 1)
    time_machine.move_to(NOW.replace(hour=16, minute=1))
    assert scores(client, "?period=today")["hard"] == (0, 0)


@pytest.mark.parametrize(
    ("days_ago", "run"), [((4, 2, 1, 0), 3), ((2, 1), 2), ((3, 2), 0), ((0, 0), 1)]
)
def test_days_in_a_row_last_until_a_whole_day_is_missed(client, player, days_ago, run):
    for ago in days_ago:
        answer(player, RIGHT, ago=ago)
    assert figure(client, "days-in-a-row") == run


def test_days_are_plotted_and_given_as_text(client, player):
    answer(player, WRONG, RIGHT, ago=4, seconds=4)
    answer(player, WRONG, RIGHT, RIGHT, RIGHT, ago=3, seconds=3)
    answer(player, RIGHT, seconds=2)
    answer(player, RIGHT, seconds=600)
    page = Page.open(client, "/progress/")
    assert table(page) == [
        ["27 Mar", "1 of 2", "50%", "4.0 s"],
        ["28 Mar", "3 of 4", "75%", "3.0 s"],
        ["31 Mar", "2 of 2", "100%", "2.0 s"],
    ]
    assert [line["points"] for line in page.html.select(".plot polyline")] == [
        "0.0,50.0 25.0,25.0 100.0,0.0",
        "0.0,0.0 25.0,25.0 100.0,50.0",
    ]


def test_a_long_history_is_plotted_in_spans_that_lose_no_answer(client, player):
    for ago in range(100, -1, -2):
        answer(player, RIGHT, ago=ago)
    rows = table(Page.open(client, "/progress/"))
    assert len(rows) <= 30
    assert rows[-1][:2] == ["28 Mar 2026 to 31 Mar 2026", "2 of 2"]
    assert sum(int(row[1].split()[-1]) for row in rows) == 51


def test_a_first_day_is_plotted_drill_by_drill(client, player):
    answer(player, *[WRONG] * 10, *[RIGHT] * 35)
    assert [row[:3] for row in table(Page.open(client, "/progress/"))] == [
        ["1 to 20", "10 of 20", "50%"],
        ["21 to 40", "20 of 20", "100%"],
        ["41 to 45", "5 of 5", "100%"],
    ]


def test_with_no_timed_answer_only_accuracy_is_plotted(client, player):
    answer(player, *[WRONG] * 21, seconds=61)
    captions = Page.open(client, "/progress/").html.select(".plot figcaption")
    assert [caption.text for caption in captions] == ["Accuracy"]


def test_the_heat_map_tells_unseen_from_missed_and_known(client, player):
    answer(player, RIGHT, "Ah 7s v 4d: double", "Ah 2s 5c v 4d: hit", "Ah 2s 5c v 5d: stand")
    cells = Page.open(client, "/progress/").html.select("#mastery [data-cell]")
    assert len(cells) == 340
    assert {c["data-cell"]: c["class"][0] for c in cells if c["class"] != ["heat-unseen"]} == {
        "hard13-2": "heat-4",
        "soft18-4": "heat-1",
        "soft18-5": "heat-2",
    }


def test_a_cell_opens_its_whole_history_and_its_drill(client, player):
    answer(player, "Th 4s v 2d: stand", WRONG, *[RIGHT] * 21)
    link = Page.open(client, "/progress/").html.select_one("[data-cell=hard13-2] a")["href"]
    first = Page.open(client, link)
    assert "21 of 22" in first.text
    second = Page.open(client, link.partition("?")[0] + first.html.select_one("[rel=next]")["href"])
    marks = [
        li["data-answer"] for page in (first, second) for li in page.html.select(".history li")
    ]
    assert marks == ["right"] * 21 + ["wrong"]
    drill = Page.open(client, first.html.find("a", string="Drill this cell")["href"])
    assert (drill.upcard[0], drill.right_move()) == ("2", "stand")


def test_the_download_has_each_decision_in_the_users_time(client, player, stranger):
    player.time_zone = "Asia/Taipei"
    player.save()
    answer(stranger, RIGHT)
    answer(player, "Th 6s v 6d: hit", seconds=2.5)
    exam = answer(player, "Th 6s v 6d: ", seconds=3, kind="exam")
    with locked(player) as learner:
        release(learner=learner, drill=exam)
    answer(player, "4h 5s 7c v Kd: stand", seconds=4, kind="table")
    first, *others = download(client)
    # Stand less hit, in the reference odds.
    assert float(first.pop("cost")) == pytest.approx(0.437508 - 0.124544, abs=3e-6)
    assert first == {
        "time": "2026-03-31T20:00:02+08:00",
        "mode": "drill",
        "rules": DEFAULT,
        "cards": "Th 6s",
        "upcard": "6d",
        "hands": "1",
        "situation": "hard16-6-stand",
        "categories": "hard",
        "offered": "hit stand double surrender",
        "move": "hit",
        "chart_move": "stand",
        "skill": "strategy",
        "question": "Th 6s v 6d",
        "result": "mistake",
        "seconds": "2.5",
    }
    assert [(row["mode"], row["result"]) for row in others] == [
        ("exam", "out of time"),
        ("table", "correct off chart"),
    ]


def test_a_download_of_several_batches_has_each_decision_once(client, player, monkeypatch):
    monkeypatch.setattr("trainer.progress.export._BATCH", 2)
    answer(player, RIGHT, WRONG, WRONG, RIGHT, WRONG)
    assert [row["move"] for row in download(client)] == ["stand", "hit", "hit", "stand", "hit"]


def shown(client):
    return [
        download(client) if url.endswith("csv") else str(Page.open(client, url).html.main)
        for url in PAGES
    ]


def test_an_exams_answers_show_nowhere_until_they_are_released(client, player):
    answer(player, RIGHT, WRONG, ago=1)
    before = shown(client)
    exam = answer(player, WRONG, "Th 3s v 2d: double", kind="exam")
    assert shown(client) == before
    with locked(player) as learner:
        release(learner=learner, drill=exam)
    assert all(now != then for now, then in zip(shown(client), before, strict=True))


def test_a_rebuild_changes_no_page(client, player):
    for ago in (3, 1, 0):
        answer(player, RIGHT, WRONG, "Ah 7s v 4d: hit", ago=ago)
    before = shown(client)
    rebuild(player)
    assert shown(client) == before


@pytest.mark.parametrize(
    ("url", "status", "words"),
    [
        ("/progress/?period=week", 400, "There is no period 'week'. Choose from today, 30-days"),
        ("/progress/?rules=9d", 400, "unknown part '9d'"),
        ("/progress/cell/hard22-2/", 404, "'hard22-2' is not a chart cell"),
        ("/mistakes/?sort=<b>", 400, "There is no sort '<b>'. Choose from cost, count, date"),
        ("/mistakes/?status=shut", 400, "There is no status 'shut'"),
        ("/mistakes/?category=odd", 400, "There is no category"),
        ("/mistakes/hard16-T/", 404, "'hard16-T' is not a situation"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_fault(client, url, status, words):
    page = Page.open(client, url)
    assert page.response.status_code == status
    assert words in page.text


def test_all_wrong_is_never_called_free_of_leaks(client, player):
    answer(player, "Th 6s v 6d: ", "Th 3s v 2d: ")
    page = Page.open(client, "/progress/")
    assert "No leaks" not in page.text
    assert len(page.html.select("#work li")) == 2


def test_nothing_due_is_not_called_caught_up_with_most_cells_unseen(client, player):
    answer(player, RIGHT)
    text = Page.open(client, "/progress/").text
    assert "caught up" not in text
    assert "Nothing is due among the 1 cell that you have seen" in text


def test_a_costly_open_mistake_that_is_due_is_listed_once_and_can_be_drilled(client, player):
    answer(player, WRONG, ago=1)
    work = Page.open(client, "/progress/").html.select_one("#work")
    assert len(work.select("li")) == 1
    assert Page.open(client, work.select_one(".primary")["href"]).upcard[0] == "2"
