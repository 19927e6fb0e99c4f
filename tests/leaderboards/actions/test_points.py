import pytest

from games.jobs import end_overdue_games
from leaderboards.audit import check_boards
from leaderboards.models import POINTS
from tests import factories
from tests.daily.scenes import MODE, at, attempt, places, resigned, won
from tests.factories import account
from tests.threads import at_once
from workflows.voiding import set_voided

pytestmark = pytest.mark.django_db

ALL_TIME = f"all-time/{MODE}/"
SETTLED = [(1, "ada", 100), (2, "bob", 70), (2, "cy", 70), (4, "dee", 25), (5, "eve", 10)]


def play_a_day():
    """The tie falls across two slices."""
    with at("2026-03-02T12:00"):
        best = won(account("ada"))
        won(account("bob"), hints=1)
        won(account("cy"), hints=1)
        resigned(account("dee"), 20)
        resigned(account("eve"))
        won(factories.guest())
    return best


def test_points_reward_turning_up_winning_and_placing_once_the_day_is_unsealed():
    play_a_day()
    with at("2026-03-03T00:59:59"):
        assert not POINTS.do_next_slice()
    with at("2026-03-03T01:00"):
        POINTS.finish()
        assert not POINTS.do_next_slice()
    for board in (ALL_TIME, *(f"{kind}/2026-03-02/{MODE}/" for kind in ("daily", "week", "month"))):
        assert places(board, "points") == SETTLED
    assert places("all-time/spiderette-2/") == []


def test_weeks_begin_on_monday_and_months_on_the_first():
    ada = account("ada")
    for day in ("02-28", "03-01", "03-02", "03-08", "03-09"):
        with at(f"2026-{day}T12:00"):
            resigned(ada)
    POINTS.finish()
    boards = ["week/2026-03-01", "week/2026-03-04", "week/2026-03-15", "month/2026-02-01", "month/2026-03-31"]
    totals = [places(f"{board}/{MODE}/", "points", "days")[0][2:] for board in [*boards, "all-time"]]
    assert totals == [(20, 2), (20, 2), (10, 1), (10, 1), (40, 4), (50, 5)]


def test_settling_waits_for_attempts_that_have_yet_to_expire():
    with at("2026-03-02T12:00"):
        won(account("ada"))
        attempt(account("bob"))
    POINTS.finish()
    assert places(ALL_TIME) == []
    end_overdue_games()
    POINTS.finish()
    assert places(ALL_TIME, "points") == [(1, "ada", 100), (2, "bob", 10)]


@pytest.mark.parametrize("slices", [0, 1, 9])
def test_a_void_is_taken_back_at_once_and_the_day_is_settled_again(slices):
    best = play_a_day()
    for _ in range(slices):
        POINTS.do_next_slice()

    set_voided(best, True)
    assert "ada" not in str(places(ALL_TIME))
    assert check_boards() == []
    POINTS.finish()
    assert places(ALL_TIME, "points") == [(1, "bob", 80), (1, "cy", 80), (3, "dee", 30), (4, "eve", 10)]

    set_voided(best, False)
    POINTS.finish()
    assert places(ALL_TIME, "points") == SETTLED


@pytest.mark.django_db(transaction=True)
def test_competing_workers_pay_each_result_once():
    play_a_day()
    at_once(POINTS.finish, POINTS.finish, POINTS.finish)
    assert places(ALL_TIME, "points") == SETTLED
