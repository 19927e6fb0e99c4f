"""Reads daily challenges and their archive, without revealing those of future days."""

from collections import Counter
from datetime import date

from django.db.models import Count, Min
from django.utils.translation import gettext as _

from accounts.models import Player
from daily import days
from daily.models import Attempt, AttemptQuerySet, Challenge
from daily.schemas import ArchiveDay, Day, DayMode, OwnAttempt
from daily.streaks import WON
from games.engine import MODES
from games.models import Game
from infra import clock
from infra.problems import Problem


def stored_challenge(day: date, mode: str) -> Challenge | None:
    """Finds a challenge, even one whose day has not begun."""
    return Challenge.objects.select_related("deal").filter(date=day, mode=mode).first()


def attempted_game(player_id: int, challenge_id: int) -> Game | None:
    return Game.objects.filter(attempt__player=player_id, attempt__challenge=challenge_id).first()


def find_challenge(day: date, mode: str) -> Challenge | None:
    return stored_challenge(day, mode) if day <= clock.today() else None


def opened_challenge(day: date, mode: str) -> Challenge:
    if challenge := find_challenge(day, mode):
        return challenge
    raise no_challenge(day)


def day_of(player: Player | None, day: date | None = None) -> Day:
    """Returns a day's challenges with the player's attempts. Today, the default, lists all six modes."""
    today = clock.today()
    day = day or today
    stored = Challenge.objects.filter(date=day).select_related("deal").defer("deal__position", "deal__line")
    challenges = {each.mode: each for each in stored} if day <= today else {}
    if day != today and not challenges:
        raise no_challenge(day)
    games: dict[str, Game] = {}
    if player:
        own = Game.objects.filter(attempt__player=player, attempt__challenge__in=challenges.values())
        games = {game.mode: game for game in own}
    modes = [mode for mode in MODES if day == today or mode in challenges]
    remaining = clock.ms_between(clock.now(), days.closes_at(day))
    return Day(day, remaining, [_day_mode(mode, challenges.get(mode), games.get(mode)) for mode in modes])


def _day_mode(mode: str, challenge: Challenge | None, game: Game | None) -> DayMode:
    if challenge is None:
        return DayMode(mode, MODES[mode].label, None, None, sealed=True, attempt=None)
    attempt = None
    if game:
        elapsed = game.time_on_clock(clock.now())
        attempt = OwnAttempt(
            game.pk, game.status, game.progress, game.moves, game.score, elapsed, game.voided
        )
    deal = challenge.deal
    return DayMode(mode, MODES[mode].label, deal.difficulty or None, deal.commitment, deal.sealed, attempt)


def attempts_in_grace(player: Player | None) -> list[Game]:
    """Returns the player's attempts from yesterday that can still be finished."""
    if player is None:
        return []
    games = Game.objects.unfinished().filter(player=player, deadline__gt=clock.now())
    return list(games.filter(attempt__challenge__date__lt=clock.today()).order_by("mode"))


def doubled_attempts(guest: Player, account: Player) -> AttemptQuerySet:
    """Returns the guest's attempts at challenges that the account has attempted too."""
    return Attempt.objects.filter(player=guest, challenge__in=account.attempts.values("challenge"))


def first_day() -> date:
    today = clock.today()
    return min(Challenge.objects.aggregate(first=Min("date"))["first"] or today, today)


def had_challenge(day: date) -> bool:
    return Challenge.objects.filter(date=day).exists()


def archive(player: Player | None, first: date, last: date) -> dict[date, ArchiveDay]:
    """Returns the days from `first` to `last` that had a challenge, with the player's totals for each."""
    challenges = Challenge.objects.filter(date__range=(first, min(last, clock.today())))
    attempts = Attempt.objects.filter(player=player, challenge__date__range=(first, last))
    counts = attempts.values_list("challenge__date").annotate(all=Count("pk"), won=Count("pk", filter=WON))
    own = {day: (attempted, won) for day, attempted, won in counts} if player else {}
    offered = Counter(challenges.values_list("date", flat=True))
    return {day: ArchiveDay(day, count, *own.get(day, (0, 0))) for day, count in sorted(offered.items())}


def no_challenge(day: date) -> Problem:
    future = day > clock.today()
    message = _("%(day)s has not begun yet.") if future else _("There is no such challenge on %(day)s.")
    return Problem("not_found", message % {"day": day}, status=404)
