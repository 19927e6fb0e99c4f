"""One damaged row stops no work on the others."""

import pytest

from games.deals.claiming import claim_practice_deal
from games.jobs import end_overdue_games
from games.models import Deal, Entry, Game
from races.actions.overdue import advance_and_view_all
from races.ghosts.actions import race_alone
from races.jobs import advance_races_in_play
from races.models import Race, Seat
from spiderette_site.audit import faults
from tests import factories as make
from tests.races.scenes import MODE, age, racing

pytestmark = pytest.mark.django_db


def test_a_game_whose_log_or_deal_cannot_be_read_still_expires():
    bad_log, bad_deal = make.play(make.game(), ["deal"]), make.game()
    Entry.objects.update(action="7-7x99")
    Deal.objects.filter(pk=bad_deal.deal_id).update(position={})
    Game.objects.update(deadline=make.ago(seconds=0))
    assert end_overdue_games()
    assert dict(Game.objects.values_list("pk", "status")) == {bad_log.pk: "expired", bad_deal.pk: "expired"}


def test_games_that_cannot_be_ended_are_named_and_passed_over(caplog, client):
    player = make.account()
    stuck = [make.game(player, deadline=make.ago(hours=1)) for _ in range(21)]
    Entry.objects.bulk_create(Entry(game=game, seq=1, action="deal", at_ms=0) for game in stuck)
    sound = make.game(deadline=make.ago(seconds=1))
    assert [end_overdue_games() for _ in range(3)] == [True, True, False]
    assert Game.objects.finished().get() == sound
    assert all(game.pk in caplog.text for game in stuck)
    client.force_login(player)
    assert client.get("/history/").status_code == 200


def test_a_damaged_race_stops_neither_the_reading_nor_the_ending_of_others(caplog):
    make.stock(MODE)
    damaged = race_alone(make.account(), MODE, bot=True)
    Seat.objects.filter(role="bot").update(recording=[[0]])
    sound = racing(make.account(), make.account())
    age(damaged, seconds=5)
    assert list(advance_and_view_all([damaged.pk, sound.pk])) == [sound.pk]
    for race in (damaged, sound):
        age(race, hours=1)
    advance_races_in_play()
    assert Race.objects.exclude(ended_at=None).get() == sound
    assert f"race {damaged.pk} failed" in caplog.text


@pytest.mark.parametrize("damage", [{"position": {}}, {"salt": "0"}])
def test_a_damaged_deal_in_the_pool_is_never_dealt_and_blocks_no_other(damage):
    damaged, sound = make.stock(), make.stock()
    Deal.objects.filter(pk=damaged.pk).update(**damage)
    assert claim_practice_deal(MODE, player_id=1) == sound
    assert [fault.partition(":")[0] for fault in faults()] == [f"Deal {damaged.pk}"]
