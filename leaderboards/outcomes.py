"""How a finished attempt compares with the rest of its day."""

from datetime import date

import msgspec

from accounts.models import Player
from daily.models import Challenge
from daily.streaks import Streak, streak_of
from games.engine import MODES, Status
from leaderboards.boards import FIRST_LOSS, BoardName, Kind, first_key_scoring, score_of
from leaderboards.points import share_beaten
from leaderboards.ranking import Ranking
from leaderboards.standings import DailyStanding, daily_standing, own_row

BARS = 10
_BAR_WIDTHS = (5, 10, 20, 25, 50, 100, 200)
_CHARTED = 0.95
"""The share of winners that the scale must fit. The rest join the lowest bar."""
_SHARED_SQUARES = 10


class ScoreBar(msgspec.Struct):
    """Winners who scored from `low` to `high`. Both are null for those who did not win."""

    low: int | None
    high: int | None
    players: int
    own: bool


class Outcome(msgspec.Struct):
    """`players` and `chart` count the caller, even a guest. `percentile` is the share of others beaten."""

    date: date
    mode: str
    standing: DailyStanding
    players: int
    percentile: int | None
    chart: list[ScoreBar]
    streak: Streak
    share: str


def outcome_of(challenge: Challenge, player: Player, site_url: str) -> Outcome | None:
    """`None` unless the player has a result that stands."""
    row = own_row(challenge, player)
    if row is None:
        return None
    ranking = Ranking(BoardName(Kind.SCORE, challenge.mode, challenge.date))
    ahead = ranking.ahead_of([row.key, row.key + 1, FIRST_LOSS])
    players = ranking.size + player.is_guest
    percentile = share_beaten(100, ranking.size - ahead[row.key + 1], players) if players > 1 else None
    standing = daily_standing(row, ahead[row.key] + 1, sealed=challenge.sealed)
    chart = _chart(ranking, ahead[FIRST_LOSS], row.key, unlisted=player.is_guest)
    streak = streak_of(player)
    share = _share_text(challenge, standing, players, streak, site_url)
    return Outcome(challenge.date, challenge.mode, standing, players, percentile, chart, streak, share)


def _chart(ranking: Ranking, winners: int, own_key: int, *, unlisted: bool) -> list[ScoreBar]:
    """From worst to best."""
    won = own_key < FIRST_LOSS
    keys = [own_key] if won else []
    if winners:
        for position in (0, int(winners * _CHARTED)):
            keys += ranking.rows(position, 1).filter(key__lt=FIRST_LOSS).values_list("key", flat=True)
    ranges = _ranges([score_of(key) for key in keys]) if keys else []
    edges = {(low, high): (first_key_scoring(high), first_key_scoring(low - 1)) for low, high in ranges}
    ahead = ranking.ahead_of(key for pair in edges.values() for key in pair)
    bars = [ScoreBar(None, None, ranking.size - winners, own=not won)] + [
        ScoreBar(low, high, ahead[after] - ahead[first], own=first <= own_key < after)
        for (low, high), (first, after) in edges.items()
    ]
    for bar in bars:
        bar.players += unlisted and bar.own
    return bars


def _ranges(scores: list[int]) -> list[tuple[int, int]]:
    """Even, round ranges that hold these scores, with the lowest stretched down to 0."""
    best, worst = max(scores), min(scores)
    width = next(width for width in _BAR_WIDTHS if best // width - worst // width < BARS - 1)
    lows = range(max(0, best // width - BARS + 1) * width, best + 1, width)
    return [(low if index else 0, low + width - 1) for index, low in enumerate(lows)]


def _share_text(
    challenge: Challenge, standing: DailyStanding, players: int, streak: Streak, site_url: str
) -> str:
    """Figures only: nothing of the cards or the moves."""
    filled = standing.progress * _SHARED_SQUARES // 100
    if standing.status == Status.WON:
        minutes, seconds = divmod(standing.elapsed_ms // 1000, 60)
        facts = [f"Score {standing.score}", f"{standing.moves} moves", f"{minutes}:{seconds:02}"]
        facts += ["clean"] if standing.clean else []
    else:
        facts = [f"Reached {standing.progress}%"]
    place = [f"#{standing.rank:,} of {players:,}"] if players > 1 else []
    place += [f"🔥 {streak.current} days"] if streak.current > 1 else []
    lines = [
        f"Daily {MODES[challenge.mode].label} · {challenge.date}",
        "🟩" * filled + "⬜" * (_SHARED_SQUARES - filled),
        " · ".join(facts),
        " · ".join(place),
        site_url.rstrip("/") + challenge.get_absolute_url(),
    ]
    return "\n".join(filter(None, lines))
