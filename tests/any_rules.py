"""Any table's rules, for property tests."""

from hypothesis import strategies as st

from trainer.blackjack.rules import Doubling, Rules, Surrender


def any_rules(**fixed):
    fields = {
        "decks": st.integers(1, 8),
        "hits_soft_17": st.booleans(),
        "double_after_split": st.booleans(),
        "surrender": st.sampled_from(Surrender),
        "peek": st.booleans(),
        "six_to_five": st.booleans(),
        "doubling": st.sampled_from(Doubling),
        "max_hands": st.integers(2, 4),
        "resplit_aces": st.booleans(),
        "hit_split_aces": st.booleans(),
        "surrender_after_split": st.booleans(),
    }
    return st.builds(Rules, **(fields | fixed))
