import pytest

from tests.notifications.stand_ins import StandIn
from tests.tournaments.conftest import clock

__all__ = ["clock"]


@pytest.fixture
def stand_in(settings, transactional_db):
    settings.PRIVATE_HOSTS = {"127.0.0.1"}
    with StandIn() as server:
        yield server
