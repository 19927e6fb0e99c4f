"""What a win meant for its player."""

from itertools import count

from games.play.endings import mark_assisted
from tests import factories


def test_a_win_is_set_against_earlier_games_in_its_mode(api):
    player, minutes = factories.account(), count(100, -10)

    def milestones(game):
        told = api(player).get(f"/api/v1/games/{game.pk}/milestones/").json()
        return {name: value for name, value in told.items() if value}

    def game(**options):
        return factories.game(player, starts_at=factories.ago(minutes=next(minutes)), **options)

    def win(ms_each, **options):
        return factories.win(game(**options), ms_each)

    first = win(1000)
    assert milestones(first) == {"first_win": True, "wins_in_a_row": 1}
    assert milestones(win(2000)) == {"wins_in_a_row": 2}
    assert milestones(win(500)) == {"best_time": True, "wins_in_a_row": 3}
    assert milestones(factories.play(game(), ["deal", "resign"])) == {}
    assert milestones(win(500)) == {"wins_in_a_row": 1}
    assert milestones(win(500, mode="spiderette-2"))["first_win"]
    assert milestones(factories.win(mark_assisted(game()), 100)) == {}
    assert milestones(first) == {"first_win": True, "wins_in_a_row": 1}
