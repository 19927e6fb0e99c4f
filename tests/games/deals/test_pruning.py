import pytest

from daily.actions.challenges import prepare_challenge
from games import jobs
from games.deals import pruning
from games.models import Deal
from infra import clock
from tests import factories as make

pytestmark = pytest.mark.django_db


def test_only_deals_that_nothing_uses_any_more_are_deleted(monkeypatch):
    monkeypatch.setattr(pruning, "AT_A_TIME", 2)
    make.stock()
    unplayed_daily = prepare_challenge(clock.today(), "spiderette-1").deal
    played, sealed = make.game().deal, make.dealt()
    make.game().delete()
    Deal.objects.update(claimed_at=make.ago(days=2), sealed_until=None)
    Deal.objects.filter(pk=sealed.pk).update(sealed_until=make.ahead(hours=1))
    kept = {unplayed_daily, played, sealed, make.dealt(), make.stock()}
    assert [jobs.delete_unused_deals() for _ in range(4)] == [True, True, True, False]
    assert set(Deal.objects.all()) == kept
