from datetime import timedelta

import pytest

from games.engine import Status
from games.models import Game
from infra import clock
from infra.prepared import COUNT, Prepared, save_each
from tests import factories

pytestmark = pytest.mark.django_db


def whole(row):
    if not isinstance(row, Game):
        return row
    return [{k: v for k, v in vars(each).items() if k != "_state"} for each in (row, row.deal, row.player)]


@pytest.mark.parametrize(
    "shaped",
    [
        lambda games: games.select_related("deal", "player"),
        lambda games: games.values_list("voided", "deal__position", "ended_at", "pk", "luck"),
        lambda games: games.values_list("starts_at", flat=True),
    ],
)
def test_each_call_gives_what_the_orm_would(shaped):
    games = [
        factories.game(),
        factories.win(factories.game()),
        factories.game(starts_at=factories.ago(days=2)),
    ]

    def build(ids, status, since):
        found = Game.objects.filter(player__among=ids, status=status, starts_at__gt=since)
        return shaped(found.order_by("starts_at"))

    prepared, sizes = Prepared(build), []
    for some, status, days in (
        (games, Status.PLAYING, 3),
        (games, Status.WON, 1),
        (games[2:], "playing", 1),
        ([], "won", 3),
    ):
        ids, since = {game.player_id for game in some}, factories.ago(days=days)
        plain = Game.objects.filter(player__in=ids, status=str(status), starts_at__gt=since).order_by(
            "starts_at"
        )
        rows = prepared(ids, status, since)
        assert list(map(whole, rows)) == list(map(whole, shaped(plain)))
        sizes.append(len(rows))
    assert sizes == [2, 1, 0, 0]


def test_a_value_stays_a_value():
    factories.game()
    count = Prepared(
        lambda pk, pks: (Game.objects.filter(pk=pk) | Game.objects.filter(pk__among=pks)).values_list(
            COUNT, flat=True
        )
    )
    assert count.first("' OR ''='", ['"', "%s", "a,b"]) == 0


def test_a_query_that_would_freeze_the_time_is_refused():
    with pytest.raises(TypeError, match="reads the clock"):
        Prepared(lambda: Game.objects.overdue())()


def test_rows_are_saved_each_with_its_own_values_and_no_others():
    games, now = [factories.game(), factories.game()], clock.now()
    for days, game in enumerate(games):
        game.ended_at, game.moves = now + timedelta(days=days), 9
    save_each(games, ["ended_at"])
    assert set(Game.objects.values_list("pk", "ended_at", "moves")) == {(g.pk, g.ended_at, 0) for g in games}
