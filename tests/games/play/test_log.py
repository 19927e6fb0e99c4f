import pytest
from django.db import transaction

from games.engine import Command
from games.models import Entry, Game
from games.play import log
from games.play.state import state_of
from games.policies import Policy
from tests import factories as make

pytestmark = pytest.mark.django_db


def dealing(game):
    return log.Step(game, "deal", state_of(game).after(Command.DEAL, 1000))


def test_a_step_that_lost_its_place_does_not_fail_its_batch():
    fine, taken, late = make.game(), make.game(), make.game(deadline=make.ago(seconds=1))
    steps = [dealing(game) for game in (taken, fine, late)]
    make.play(taken, ["hint"])
    with transaction.atomic():
        assert log.append(steps) == {fine.pk}
    assert set(Entry.objects.values_list("game", "action")) == {(fine.pk, "deal"), (taken.pk, "hint")}


def test_the_figures_on_the_row_are_those_of_the_log():
    game = make.game()
    game = make.play(game, [*game.deal.line[:40], "hint", "restart"], ms_each=60_000_000)
    assert tuple(getattr(game, name) for name in log.FIGURES) == log.figures(state_of(game))
    assert (game.moves, game.is_clean, game.elapsed_ms) == (41, False, 42 * 60_000_000)
    assert 0 < game.progress_ms <= 40 * 60_000_000


def test_a_win_and_its_result_commit_together(monkeypatch):
    def refuse(policy, game):
        raise RuntimeError("The board cannot be written.")

    game = make.game()
    monkeypatch.setattr(Policy, "after_endings", refuse)
    with pytest.raises(RuntimeError):
        make.win(game)
    assert Game.objects.values_list("status", "seq", "ended_at").get() == ("playing", 53, None)
    assert Entry.objects.count() == 53
