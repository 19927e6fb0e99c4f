import io

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.models import Deal, Entry, Game
from games.play import log
from games.play.endings import expire_if_overdue, mark_assisted
from spiderette_site.audit import faults
from tests import factories
from tests.daily import scenes as daily
from tests.races import scenes as races

pytestmark = pytest.mark.django_db


def test_honest_games_of_every_kind_pass(capsys):
    factories.game()
    factories.play(mark_assisted(factories.game()), ["hint", "deal", "undo", "resign"])
    expire_if_overdue(factories.game(starts_at=factories.ago(hours=2), deadline=factories.ago(hours=1)))
    daily.won(factories.account())
    races.finished(factories.account(), factories.account())
    call_command("audit")
    assert capsys.readouterr().out == "Games: 6. Deals: 5. No faults.\n"


def test_each_figure_that_the_log_does_not_bear_out_is_named():
    game = factories.win(factories.game())
    lies = {name: F(name) + 1 for name in log.FIGURES} | {
        "status": "resigned",
        "is_clean": False,
        "assisted": True,
    }
    Game.objects.update(**lies, ended_at=factories.ago(days=1))
    with pytest.raises(CommandError, match=f"Faults: {len(lies) + 1}"):
        call_command("audit", stdout=(printed := io.StringIO()))
    for name in [*lies, "ended_at"]:
        assert f"Game {game.pk}: {name} is recorded as" in printed.getvalue()


TAMPERING = {
    "entry 3 is missing": lambda game: Entry.objects.filter(seq=3).delete(),
    "Entry 3, '1-1'": lambda game: Entry.objects.filter(seq=3).update(action="1-1"),
    "comes after the end": lambda game: game.entries.create(seq=game.seq + 1, action="assist", at_ms=10**6),
    "entry 3 is timed before": lambda game: Entry.objects.filter(seq=3).update(at_ms=0),
    "entry 1 came after the deadline": lambda game: Game.objects.update(deadline=F("starts_at")),
    "but its deal is of": lambda game: Game.objects.update(mode="spider-4"),
    "but its cards are of": lambda game: Deal.objects.update(mode="spider-4"),
    "commitment does not match": lambda game: Deal.objects.update(salt="0" * 32),
    "line does not win": lambda game: Deal.objects.update(line=game.deal.line[:-1]),
    "line breaks the rules": lambda game: Deal.objects.update(line=["1-1"]),
    "position cannot be read": lambda game: Deal.objects.update(position={"mode": "spiderette-1"}),
}


@pytest.mark.parametrize("fault", TAMPERING)
def test_tampering_is_named(fault):
    TAMPERING[fault](factories.win(factories.game()))
    assert fault in "\n".join(faults())


def test_a_race_whose_places_its_games_do_not_bear_out_is_named():
    race = races.finished(factories.account(), factories.account())
    race.seats.update(rank=1)
    assert list(faults()) == [f"Race {race.pk}: seat 2 is ranked 1, but the games give 2."]


def test_a_board_that_keeps_a_voided_result_is_named_and_mended_on_request(capsys):
    daily.won(factories.account())
    Game.objects.update(voided=True)
    assert "The spiderette-1 score board" in "\n".join(faults())
    call_command("audit", "--mend-boards")
    assert capsys.readouterr().out.startswith("Mended: The ")
    assert list(faults()) == []
