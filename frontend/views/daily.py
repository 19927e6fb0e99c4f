"""A day's challenges, the calendar of past days, and their solutions."""

from calendar import Calendar

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.credentials.authentication import optional_player
from daily import days
from daily.queries import (
    archive,
    attempts_in_grace,
    day_of,
    first_day,
    had_challenge,
    no_challenge,
    opened_challenge,
)
from daily.schemas import Day, DayMode
from daily.streaks import streak_of
from frontend.views import live_page
from games.deals.proof import proof_of
from games.play.endings import expire_overdue_games
from games.queries import mode_named
from infra import clock
from leaderboards.queries.standings import LEADERS, daily_page


@live_page
def challenges(request: HttpRequest, day: str = "today", mode: str | None = None) -> HttpResponse:
    player, today = optional_player(request), clock.today()
    expire_overdue_games(player)
    shown = day_of(player, days.parse_day(day))
    chosen, day_before = _chosen(shown, mode), shown.date - days.DAY
    context = {
        "day": shown,
        "chosen": chosen,
        "is_today": shown.date == today,
        "day_before": day_before if had_challenge(day_before) else None,
        "page": daily_page(shown.date, chosen.mode, player, length=LEADERS),
        "streak": streak_of(player) if shown.date == today else None,
        "in_grace": attempts_in_grace(player) if shown.date == today else [],
    }
    return render(request, "daily/day.html", context)


def _chosen(day: Day, mode: str | None) -> DayMode:
    """Returns the named mode's challenge. By default: one to resume, else one played, else the first."""
    if mode is None:
        played = [each for each in day.challenges if each.attempt]
        unfinished = [each for each in played if each.attempt and each.attempt.status == "playing"]
        return (unfinished or played or day.challenges)[0]
    for each in day.challenges:
        if each.mode == mode_named(mode):
            return each
    raise no_challenge(day.date)


@live_page
def calendar(request: HttpRequest, month: str | None = None) -> HttpResponse:
    player, today = optional_player(request), clock.today()
    first = days.parse_month(month) if month else today.replace(day=1)
    last = days.month_end(first)
    played = archive(player, first, last)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    context = {
        "month": first,
        "today": today,
        "weeks": [[(day, played.get(day)) for day in week] for week in weeks],
        "earlier": first - days.DAY if first_day() < first else None,
        "later": last + days.DAY if last < today else None,
        "streak": streak_of(player),
    }
    return render(request, "daily/archive.html", context)


@live_page
def solution(request: HttpRequest, day: str, mode: str) -> HttpResponse:
    challenge = opened_challenge(days.parse_day(day), mode_named(mode))
    context = {"challenge": challenge, "proof": msgspec.to_builtins(proof_of(challenge.deal))}
    return render(request, "daily/solution.html", context)
