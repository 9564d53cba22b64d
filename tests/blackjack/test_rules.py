import pytest
from hypothesis import given

from tests.any_rules import any_rules
from trainer.blackjack.rules import DEFAULT_RULES, Doubling, Rules, RulesError, Surrender


def test_the_default_is_a_six_deck_shoe():
    assert DEFAULT_RULES.key == "6d-h17-das-ls"


def test_every_part_sets_its_rule():
    assert Rules.parse("2d-s17-ndas-es10-enhc-6to5-d9-sp3-rsa-hsa-sas") == Rules(
        decks=2,
        hits_soft_17=False,
        double_after_split=False,
        surrender=Surrender.EARLY_EXCEPT_ACE,
        peek=False,
        six_to_five=True,
        doubling=Doubling.NINE_TO_ELEVEN,
        max_hands=3,
        resplit_aces=True,
        hit_split_aces=True,
        surrender_after_split=True,
    )


@given(any_rules())
def test_keys_round_trip(rules):
    assert Rules.parse(rules.key) == rules


def test_case_and_outer_spaces_are_forgiven():
    assert Rules.parse(" 6D-H17-DAS-LS ") == DEFAULT_RULES


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("", "empty"),
        ("9d-h17-das-ls", "unknown part '9d'"),
        ("6d-h17-das-ls-", "unknown part ''"),
        ("6d-h17-das", "lacks the surrender rule"),
        ("6d-h17-s17-das-ls", "both h17 and s17"),
        ("6d-h17-das-ls-rsa-d9", "Write 6d-h17-das-ls-d9-rsa"),
    ],
)
def test_a_bad_key_names_its_fault(key, message):
    with pytest.raises(RulesError, match=message):
        Rules.parse(key)
