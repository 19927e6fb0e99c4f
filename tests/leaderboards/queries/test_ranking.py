from datetime import date
from itertools import pairwise

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Player
from leaderboards import sections
from leaderboards.boards import BoardName, lock_boards
from leaderboards.models import Row, Section
from leaderboards.queries.ranking import Ranking, ranks_from
from leaderboards.sections import replace_rows
from tests.positions import quick

PLAYERS = 30
NAMES = [BoardName("week", mode, date(2026, 3, 2)) for mode in ("spider-1", "spider-2")]
# Few values, so that ties run across sections.
keys = st.integers(-3, 3) | st.sampled_from([-(1 << 45), 1 << 60])
places = st.tuples(st.sampled_from(NAMES), st.integers(0, PLAYERS - 1))
batches = st.dictionaries(places, st.none() | keys, max_size=40)
pages = st.tuples(st.integers(0, PLAYERS), st.integers(1, 9))


@pytest.fixture
def players(db):
    return [each.pk for each in Player.objects.bulk_create(Player(username=f"p{n}x") for n in range(PLAYERS))]


def write(batch):
    ids = lock_boards(NAMES)
    changes = {(ids[name], player): key for (name, player), key in batch.items()}
    old = [row for row in Row.objects.all() if (row.board_id, row.player_id) in changes]
    new = [Row(board_id=b, player_id=p, key=key) for (b, p), key in changes.items() if key is not None]
    replace_rows(old, new)


def assert_sorted_like(name, naive, start, count):
    order = sorted(
        (key, player) for (board, player), key in naive.items() if board == name and key is not None
    )
    asked = {key + step for key, _ in order for step in (0, 1)} | {0}
    ahead = {key: sum(other < key for other, _ in order) for key in asked}
    ranking = Ranking(name)
    assert ranking.size == len(order)
    assert ranking.ahead_of(asked) == ahead
    page = list(ranking.rows(start, count).values_list("key", "player"))
    assert page == order[start : start + count]
    if page:
        ranks = ranks_from([key for key, _ in page], start, ahead[page[0][0]] + 1)
        assert ranks == [ahead[key] + 1 for key, _ in page]


def test_any_history_of_changes_ranks_and_pages_like_a_plain_sort(players):
    @quick(25)
    @given(st.lists(st.tuples(batches, pages), min_size=1, max_size=6))
    def check(history):
        naive = {}
        with transaction.atomic():
            for batch, page in history:
                batch = {(name, players[index]): key for (name, index), key in batch.items()}
                write(batch)
                naive |= batch
                for name in NAMES:
                    assert_sorted_like(name, naive, *page)
                assert not Section.objects.filter(size__gt=sections.LARGEST).exists()
            transaction.set_rollback(True)

    check()


def test_sections_that_rows_have_left_are_joined(players):
    write({(NAMES[0], player): 0 for player in players})
    write({(NAMES[0], player): None for player in players[1:-2]})
    sizes = list(Section.objects.order_by("pk").values_list("size", flat=True))
    assert sum(sizes) == 3
    assert all(first + second > sections.LARGEST // 2 for first, second in pairwise(sizes))
