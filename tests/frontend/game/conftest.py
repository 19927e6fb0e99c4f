import pytest

from tests.frontend.game.wire import Wire


@pytest.fixture
def wire(server):
    wire = Wire(server)
    yield wire
    wire.close()
