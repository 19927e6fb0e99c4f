import pytest
from django.db.models import F

from games.models import Game
from leaderboards.audit import check_boards, rebuild_boards
from leaderboards.models import POINTS, Board, Row, Section
from tests.daily.scenes import MODE, at, board, resigned, won
from tests.factories import account

pytestmark = pytest.mark.django_db

BOARDS = [
    *(f"daily/2026-03-02/{MODE}/?by={order}" for order in ("score", "time", "clean")),
    f"week/2026-03-02/{MODE}/",
    f"all-time/{MODE}/",
    "streaks/",
]
DAMAGE = {
    "a lost row": lambda: Row.objects.filter(board__kind="time").first().delete(),
    "wrong keys": lambda: Row.objects.filter(board__kind="score").update(key=-F("key")),
    "points paid twice": lambda: Row.objects.filter(board__kind="week").update(points=F("points") * 2),
    "a day's points": lambda: Row.objects.filter(board__kind="score").update(points=7),
    "a wrong streak": lambda: Row.objects.filter(board__kind="streaks").update(days=9),
    "wrong counts": lambda: Section.objects.filter(board__kind="clean").update(size=F("size") + 1),
    "no boards at all": lambda: Board.objects.all().delete(),
}


@pytest.fixture
def _two_days():
    players = [account() for _ in range(5)]
    with at("2026-03-02T12:00"):
        for hints, player in enumerate(players):
            won(player, hints=hints // 2)
    with at("2026-03-03T12:00"):
        resigned(players[0])
        won(players[1])
    POINTS.finish()


@pytest.mark.usefixtures("_two_days")
def test_each_kind_of_damage_is_found_and_mended():
    sound = [board(each) for each in BOARDS]
    assert check_boards() == rebuild_boards() == []
    for name, damage in DAMAGE.items():
        damage()
        rows = list(Row.objects.order_by("pk").values())
        assert check_boards(), name
        assert list(Row.objects.order_by("pk").values()) == rows, name
        assert rebuild_boards(), name
        assert check_boards() == [], name
        assert [board(each) for each in BOARDS] == sound, name


def test_the_games_are_the_truth_and_a_fault_names_its_board():
    with at("2026-03-02T12:00"):
        game = won(account(), hints=1)
        Game.objects.update(score=F("score") - 1)
        assert check_boards() == [
            f"The {MODE} score board from 2026-03-02 is wrong for 1 of its players, "
            f"such as player {game.player_id}."
        ]
