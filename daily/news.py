"""Words the daily reminder. It is only pushed, and is in no inbox."""

from datetime import timedelta

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from daily.streaks import streak_of
from infra import clock
from notifications.kinds import Words

GOOD_FOR = timedelta(hours=2)


def reminder_for(player: Player) -> Words | None:
    """Returns None if the player has begun any of today's challenges."""
    if player.attempts.filter(challenge__date=clock.today()).exists():
        return None
    text = _("Today's challenge is waiting for you.")
    if current := streak_of(player).current:
        text += " " + _("Win to keep your %(current)s-day streak.") % {"current": current}
    return Words(text, reverse("daily"), good_for=GOOD_FOR)
