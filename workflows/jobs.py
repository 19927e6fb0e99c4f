from django.contrib.sessions.models import Session

from accounts.guests import STALE_AFTER
from accounts.models import Player
from infra import clock
from infra.jobs import BREATHER_SECONDS, periodic_job
from infra.quarantine import Quarantine
from moderation.models import Sweep
from workflows.deleting import delete_account
from workflows.refunding import sweep_a_slice

_deleting = Quarantine[int]("Deleting guest")
_sweeping = Quarantine[int]("Carrying out act")


@periodic_job(every=2, between=BREATHER_SECONDS)
def carry_out_refunds() -> bool:
    acts = list(Sweep.objects.order_by("pk").values_list("act", flat=True))
    return any(_sweeping.attempt(act_id, sweep_a_slice, act_id) for act_id in acts)


@periodic_job(every=3600)
def delete_stale_guests() -> bool:
    guests = Player.objects.filter(kind=Player.Kind.GUEST).exclude(pk__in=_deleting.held())
    stale = list(guests.filter(seen_at__lt=clock.now() - STALE_AFTER)[:10])
    for guest in stale:
        _deleting.attempt(guest.pk, delete_account, guest)
    return bool(stale)


@periodic_job(every=3600)
def delete_expired_sessions() -> bool:
    keys = list(Session.objects.filter(expire_date__lt=clock.now()).values_list("pk", flat=True)[:500])
    Session.objects.filter(pk__in=keys).delete()
    return bool(keys)
