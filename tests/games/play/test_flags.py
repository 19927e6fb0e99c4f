import pytest

from accounts.models import Player
from games.models import Deal
from tests.factories import game, play, win

pytestmark = pytest.mark.django_db
FUMBLE = ["deal", "undo"]


def test_an_ordinary_win_is_not_flagged():
    played = game()
    assert play(played, FUMBLE + played.deal.line).suspicion == ""


def test_a_burst_after_a_stall_is_ordinary():
    played = game()
    play(played, FUMBLE, ms_each=30_000)
    won = play(played, played.deal.line, ms_each=0)
    assert (won.status, won.suspicion) == ("won", "")


def test_a_held_undo_key_is_ordinary():
    played = game()
    play(played, FUMBLE * 50, ms_each=30)
    assert play(played, played.deal.line).suspicion == ""


def test_a_win_too_fast_for_hands_is_flagged_and_still_stands():
    played = game()
    won = play(played, FUMBLE + played.deal.line, ms_each=100)
    assert (won.suspicion, won.status, won.voided) == ("Fast: 56 moves in 5.6 s.", "won", False)


def test_the_servers_own_line_is_flagged_at_any_pace():
    assert "own line" in win(game(), ms_each=5000).suspicion


@pytest.mark.parametrize("shortened", [True, False])
def test_beating_par_is_flagged_once_the_solver_has_done_its_best(shortened):
    played = game()
    Deal.objects.update(line=FUMBLE + played.deal.line, shortened=shortened)
    assert ("Perfect" in play(played, played.deal.line).suspicion) is shortened


def test_bots_studied_deals_and_losses_are_not_flagged():
    games = [
        win(game(Player.objects.create_bot("Ada")), ms_each=1),
        win(game(known_deal=True), ms_each=1),
        play(game(), ["deal", "resign"], ms_each=1),
    ]
    assert [each.suspicion for each in games] == ["", "", ""]
