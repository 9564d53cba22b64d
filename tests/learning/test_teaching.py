"""The simulated learner behind the teaching benchmark, and one run of the schedule against it."""

import math
from random import Random

import pytest

from benchmarks.teaching import (
    Learner,
    cheap_mistakes,
    hands_needed,
    mastery,
    recall,
    shoebox,
    uniform,
    upcard,
)
from trainer.skills.strategy.situations import INSURANCE


def test_the_learner_follows_the_published_equations():
    learner = Learner([INSURANCE], rng=Random(0))
    assert not learner.answer(INSURANCE)
    learner.answer(INSURANCE)
    decay = 0.217 * 5**-0.177 + 0.177
    activation = math.log(10**-0.177 + 5**-decay)
    expected = 1 / (1 + math.exp((-0.704 - activation) / 0.255))
    assert recall(learner.strength(INSURANCE)) == pytest.approx(expected)


def test_a_rusty_player_needs_under_a_third_of_the_hands_of_uniform_dealing():
    ours, theirs = (hands_needed(each, mastery(), "rusty", seed=0) for each in (upcard, uniform))
    assert 3 * ours <= theirs


def test_a_dealers_habits_cost_what_the_trial_found():
    # From an independent trial of the same learner: 144 situations and 5.02%.
    weights = cheap_mistakes().weights
    assert (len(weights), sum(weights.values())) == (144, pytest.approx(5.02, abs=0.005))


def test_a_rusty_player_stops_losing_money_sooner_than_with_a_shoebox():
    ours, theirs = (hands_needed(each, cheap_mistakes(), "rusty", 0) for each in (upcard, shoebox))
    assert ours < theirs
