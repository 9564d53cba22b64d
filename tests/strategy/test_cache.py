from concurrent.futures import ThreadPoolExecutor
from threading import Event

from trainer.blackjack.rules import DECKS, DEFAULT_RULES, Rules
from trainer.strategy.cache import RulesCache

TABLES = [Rules(decks=decks, peek=False) for decks in DECKS]


def test_a_result_is_worked_out_once():
    asked = []
    cache = RulesCache(asked.append, size=2)
    cache(Rules(decks=2))
    cache(Rules(decks=2))
    assert asked == [Rules(decks=2)]


def test_the_least_recently_used_rules_go_first():
    cache = RulesCache(str, size=2)
    for number in (0, 1, 0, 2):
        cache(TABLES[number])
    assert [rules in cache for rules in TABLES[:3]] == [True, False, True]


def test_the_default_rules_are_never_dropped():
    cache = RulesCache(str, size=2)
    for rules in [DEFAULT_RULES, *TABLES]:
        cache(rules)
    assert DEFAULT_RULES in cache
    assert [rules for rules in TABLES if rules in cache] == TABLES[-1:]


def test_many_threads_get_the_right_results_and_keep_the_bound():
    cache = RulesCache(str, size=3)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(cache, TABLES * 200)) == [rules.key for rules in TABLES] * 200
    assert sum(rules in cache for rules in TABLES) == 3


def test_working_out_new_rules_holds_up_no_look_up():
    started, looked_up = Event(), Event()

    def compute(rules):
        if rules == DEFAULT_RULES:
            return "warm"
        started.set()
        return looked_up.wait(timeout=10)

    cache = RulesCache(compute, size=2)
    cache(DEFAULT_RULES)
    with ThreadPoolExecutor(1) as pool:
        cold = pool.submit(cache, TABLES[0])
        started.wait(timeout=10)
        assert cache(DEFAULT_RULES) == "warm"
        looked_up.set()
        assert cold.result()
