import pytest

from infra import clock


@pytest.fixture
def still_clock(db, time_machine):
    """Only `age` moves a race on, so a slow machine cannot run out a countdown."""
    time_machine.move_to(clock.now(), tick=False)
