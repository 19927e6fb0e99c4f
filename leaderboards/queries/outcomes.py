"""How a finished attempt compares with the rest of its day."""

from datetime import date

import msgspec
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from daily.models import Challenge
from daily.streaks import Streak, streak_of
from games.engine import MODES, Status
from games.results import FIRST_LOSS, share_beaten
from infra import clock
from leaderboards.boards import BoardName, Kind
from leaderboards.queries.club_places import ClubPlace, club_places
from leaderboards.queries.histogram import Spread, histogram_around
from leaderboards.queries.ranking import Ranking
from leaderboards.queries.standings import DailyStanding, daily_standing, own_line

_SHARED_SQUARES = 10


class Outcome(msgspec.Struct):
    """How your attempt compares. `players` includes you, and `percentile` is the share of others you beat."""

    date: date
    mode: str
    standing: DailyStanding
    players: int
    percentile: int | None
    chart: Spread
    streak: Streak
    share: str
    clubs: list[ClubPlace]


def outcome_of(challenge: Challenge, player: Player, site_url: str) -> Outcome | None:
    """Returns how the player's attempt compares, or None if it is missing, unfinished or voided."""
    own = own_line(challenge, player)
    if own is None:
        return None
    ranking = Ranking(BoardName(Kind.SCORE, challenge.mode, challenge.date, player.declared_bot))
    ahead = ranking.ahead_of([own.key, own.key + 1, FIRST_LOSS])
    players = ranking.size + player.is_guest
    percentile = share_beaten(100, ranking.size - ahead[own.key + 1], players) if players > 1 else None
    standing = daily_standing(own, ahead[own.key] + 1, sealed=challenge.deal.sealed)
    chart = histogram_around(own.key, ranking, winners=ahead[FIRST_LOSS], unlisted=player.is_guest)
    streak = streak_of(player, on=challenge.date)
    share = _share_text(challenge, standing, players, streak, site_url)
    clubs = club_places(challenge, player)
    return Outcome(challenge.date, challenge.mode, standing, players, percentile, chart, streak, share, clubs)


def _share_text(
    challenge: Challenge, standing: DailyStanding, players: int, streak: Streak, site_url: str
) -> str:
    """Returns the text that a player can share. It gives away nothing about the cards or the moves."""
    filled = standing.progress * _SHARED_SQUARES // 100
    if standing.status == Status.WON:
        moves = ngettext("%(count)s move", "%(count)s moves", standing.moves) % {"count": standing.moves}
        score = _("Score %(score)s") % {"score": standing.score}
        facts = [score, moves, clock.format_time(standing.elapsed_ms)]
        facts += [_("clean")] if standing.clean else []
    else:
        facts = [_("Reached %(progress)s%%") % {"progress": standing.progress}]
    place = []
    if players > 1:
        figures = {"rank": intcomma(standing.rank), "players": intcomma(players)}
        place.append(_("#%(rank)s of %(players)s") % figures)
    if (days := streak.current) > 1:
        place.append("🔥 " + ngettext("%(count)s day", "%(count)s days", days) % {"count": days})
    lines = [
        _("Daily %(mode)s") % {"mode": MODES[challenge.mode].label} + f" · {challenge.date}",
        "🟩" * filled + "⬜" * (_SHARED_SQUARES - filled),
        " · ".join(facts),
        " · ".join(place),
        site_url.rstrip("/") + challenge.get_absolute_url(),
    ]
    return "\n".join(filter(None, lines))
