"""What a race is worth depends on the rival, and on how often the two have just met."""

from itertools import pairwise

import pytest

from races.audit import check_races
from races.models import Rating, RatingChange
from races.ratings.model import FIRST_SKILL, Reputation, skills_after, weighed, work_out_changes
from races.ratings.queries import changes_in, leaderboard, rating_of
from tests.factories import account, ago
from tests.races.scenes import MODE, age, short_race
from workflows.voiding import set_race_voided

pytestmark = pytest.mark.django_db
VETERAN = Reputation(1500, newcomer=False, rivals=15, repeats={})


def gain(winner, loser):
    change = RatingChange.objects.get(seat__race=short_race(winner, loser), seat__player=winner)
    return change.mu - change.mu_before


def with_record(*, races, days):
    player = account(created_at=ago(days=days))
    Rating.objects.create(player=player, mode=MODE, mu=1500, sigma=250, races=races)
    return player


def test_beating_a_new_or_a_provisional_account_is_worth_little():
    full = gain(account(), with_record(races=5, days=3))
    assert gain(account(), with_record(races=4, days=300)) == pytest.approx(full / 4)
    assert gain(account(), with_record(races=50, days=1)) == pytest.approx(full / 4)


def test_the_same_rival_is_worth_less_and_less_until_the_next_day():
    ann, bob = account(), account()
    gains = [gain(ann, bob) for _ in range(4)]
    assert all(later < 0.75 * earlier for earlier, later in pairwise(gains))
    assert gain(ann, account()) > 2 * gains[-1]
    for change in RatingChange.objects.filter(seat__player=bob):
        age(change.seat.race, hours=25)
    assert gain(ann, bob) > 2 * gains[-1]


def test_two_accounts_that_trade_races_reach_no_board_and_a_third_rival_lists_them():
    ann, bob, cat, dan = (account() for _ in range(4))
    for rival in (bob, bob, bob, bob, bob, cat):
        short_race(ann, rival)
    assert (list(leaderboard(MODE)), rating_of(ann, MODE).rounded < 1600) == ([], True)
    third = short_race(ann, dan)
    assert [each.player for each in leaderboard(MODE)] == [ann]
    set_race_voided(third, True)
    assert list(leaderboard(MODE)) == list(check_races()) == []


@pytest.mark.parametrize(
    ("mu", "after", "rival", "expected"),
    [
        (1500, 1560, VETERAN, 1560),
        (1600, 1660, VETERAN._replace(rivals=10), 1625),
        (1700, 1740, VETERAN._replace(rivals=10), 1700),
        (1700, 1640, VETERAN._replace(rivals=10), 1640),
        (1851, 1870, VETERAN, 1851),
        (1851, 1780, VETERAN, 1851),
    ],
)
def test_a_win_lifts_a_rating_only_as_far_as_the_rival_can_vouch(mu, after, rival, expected):
    assert weighed((mu, 100), (after, 100), VETERAN, {2: rival}) == (expected, 100)


def test_a_race_from_before_rivals_were_weighed_keeps_its_whole_change():
    short_race(account(), account())
    RatingChange.objects.update(newcomer=None, rivals=None, repeats=None)
    changes = list(changes_in(MODE))
    work_out_changes(changes, {change.seat.player_id: FIRST_SKILL for change in changes})
    assert [(each.mu, each.sigma) for each in changes] == skills_after([FIRST_SKILL] * 2, [1, 2])
