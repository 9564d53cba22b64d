"""The simulated learner behind the teaching benchmark, and one run of the schedule against it."""

import math
from random import Random

import pytest

from benchmarks.teaching import Learner, hands_to_mastery, recall, uniform, upcard
from trainer.skills.strategy.situations import INSURANCE


def test_the_learner_follows_the_published_equations():
    learner = Learner([INSURANCE], known=0, rng=Random(0))
    assert not learner.answer(INSURANCE)
    learner.answer(INSURANCE)
    decay = 0.217 * 5**-0.177 + 0.177
    activation = math.log(10**-0.177 + 5**-decay)
    expected = 1 / (1 + math.exp((-0.704 - activation) / 0.255))
    assert recall(learner.strength(INSURANCE)) == pytest.approx(expected)


def test_a_rusty_player_needs_under_a_third_of_the_hands_of_uniform_dealing():
    ours, theirs = (hands_to_mastery(each, known=0.85, seed=0) for each in (upcard, uniform))
    assert 3 * ours <= theirs
