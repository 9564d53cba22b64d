import pytest
from hypothesis import settings

from trainer.accounts.models import User

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

PASSWORD = "split aces and eights"


@pytest.fixture
def player(db):
    return User.objects.create_user("player", PASSWORD)


@pytest.fixture
def stranger(db):
    return User.objects.create_user("stranger", PASSWORD)
