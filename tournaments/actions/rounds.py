"""Begins and ends rounds, and with them the tournament. The caller holds the locks."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from games.deals.claiming import claim_fair_deal
from games.deals.stocks import Kind, Stock
from games.deals.waiting import Priority, Request, record_request
from games.models import Game
from games.play.endings import bring_deadline_forward, expire_together, seal_until
from games.play.log import GAMES_TOPIC
from games.play.start import create_games
from infra import clock
from infra.locks import lock
from infra.realtime.notify import notify
from tournaments.actions.rescoring import ask_for_rescoring, rescore
from tournaments.actions.viewers import notify_viewers
from tournaments.models import FEWEST_PLAYERS, GAME_KIND, Entrant, Result, Round, Tournament
from tournaments.news import announce_result
from tournaments.results import cut_as_it_stands, has_cut

COUNTDOWN = timedelta(seconds=5)
COUNTDOWN_FOR_EACH_PLAYER = timedelta(milliseconds=10)
"""A larger field gets a longer countdown, in which everyone opens their game's socket."""


def add_round(tournament: Tournament, number: int, starts_at: datetime, deadline: datetime) -> Round:
    """Claims a deal and creates a round on it. Raises `NoDealReady` if no deal is ready."""
    deal = claim_fair_deal(
        tournament.modes[number - 1],
        tournament.difficulty,
        priority=Priority.SCHEDULED,
        requester=_requester(tournament),
        sealed_until=deadline,
    )
    return tournament.rounds.create(number=number, deal=deal, starts_at=starts_at, deadline=deadline)


def ask_for_deal(tournament: Tournament, number: int) -> None:
    """Records that this round waits for a deal, so that the next one is made for it and kept for it."""
    stock = Stock(tournament.modes[number - 1], Kind.FAIR)
    record_request(Request(stock, Priority.SCHEDULED, _requester(tournament)))


def _requester(tournament: Tournament) -> str:
    return f"tournament {tournament.pk}"


def begin_round(tournament: Tournament, number: int) -> None:
    """Starts a round's countdown, with a game for everyone who is still in. May raise `NoDealReady`."""
    now, entrants = clock.now(), list(tournament.entrants.still_in().only("player", "tournament"))
    starts_at = now + COUNTDOWN + COUNTDOWN_FOR_EACH_PLAYER * len(entrants)
    begun = add_round(tournament, number, starts_at, starts_at + timedelta(seconds=tournament.round_seconds))
    deal_to(begun, entrants, begun.starts_at, begun.deadline)
    tournament.began_at, tournament.next_round_at = tournament.began_at or now, None
    tournament.save(update_fields=["began_at", "next_round_at"])
    if tournament.is_knockout:
        rescore(tournament)
    notify_viewers(tournament.pk)


def deal_to(
    round: Round, entrants: Sequence[Entrant], starts_at: datetime, deadline: datetime, *, shown: bool = True
) -> list[Game]:
    games = create_games(
        [entrant.player_id for entrant in entrants],
        round.deal,
        kind=GAME_KIND,
        competition=round.tournament_id,
        clean_play=round.tournament.clean_play,
        starts_at=starts_at,
        deadline=deadline,
        shown=shown,
    )
    Result.objects.bulk_create(
        Result(round=round, entrant=entrant, game=game) for entrant, game in zip(entrants, games, strict=True)
    )
    return games


def after_game_ended(game: Game) -> None:
    """Ends the round after its last game, or has an open tournament rescored. The deal is locked."""
    if Tournament.objects.filter(pk=game.competition, format=Tournament.Format.OPEN).exists():
        ask_for_rescoring(game.competition)
        return
    unfinished = Game.objects.unfinished().filter(deal=game.deal_id, competition=game.competition)
    if not unfinished.exists():
        tournament = Tournament.objects.lock(game.competition)
        running = tournament.rounds.filter(deal=game.deal_id, ended_at=None).first()
        # Somebody may have joined while we waited for the lock.
        if running and not unfinished.exists():
            end_round(tournament, running)


def end_round(tournament: Tournament, running: Round) -> None:
    """Ends a live round now, and begins the break or ends the tournament."""
    now = _stop_play(tournament)
    _close(tournament, running, now)
    rescore(tournament)
    if running.number < len(tournament.modes) and has_enough_players(tournament):
        tournament.next_round_at = now + timedelta(seconds=tournament.break_seconds)
        tournament.save(update_fields=["next_round_at"])
    else:
        _set_ended(tournament, now)


def has_enough_players(tournament: Tournament) -> bool:
    """Returns whether a next round can begin. Once a live tournament has begun, one player is enough."""
    alone = tournament.format == Tournament.Format.LIVE and tournament.began_at
    return tournament.entrants.still_in().count() >= (1 if alone else FEWEST_PLAYERS)


def end_tournament(tournament: Tournament, *, cancel_reason: Tournament.CancelReason | None = None) -> None:
    """Ends a tournament now, and places the games under way as they stand.

    It is cancelled if a reason is given, and also if it had too few players or no round.
    """
    now = _stop_play(tournament)
    for running in tournament.rounds.filter(ended_at=None):
        if now < running.starts_at and not tournament.is_open_format:
            _delete_unseen(running)
        else:
            _close(tournament, running, now)
    rescore(tournament)
    tournament.cancel_reason = cancel_reason or _why_not_held(tournament) or ""
    tournament.cancelled = bool(tournament.cancel_reason)
    _set_ended(tournament, min(now, tournament.closes_at or now))


def _why_not_held(tournament: Tournament) -> Tournament.CancelReason | None:
    """Returns why a tournament that ends now has no result, or `None` if it has one."""
    has_rounds = tournament.rounds.exists()
    # The last player in a knockout wins it, even if all the others were removed.
    needed = 1 if tournament.is_knockout and has_rounds else FEWEST_PLAYERS
    if tournament.entrants.counted().count() < needed:
        return Tournament.CancelReason.TOO_FEW_PLAYERS
    return None if has_rounds else Tournament.CancelReason.NOBODY_PLAYED


def _stop_play(tournament: Tournament) -> datetime:
    """Locks the games under way, so that no more moves are stored, and returns the time."""
    lock(tournament.games().unfinished())
    return clock.now()


def _close(tournament: Tournament, running: Round, now: datetime) -> None:
    running.ended_at = min(now, running.deadline)
    running.save(update_fields=["ended_at"])
    game_ids = list(running.games().values_list("pk", flat=True))
    bring_deadline_forward(game_ids, running.ended_at)
    expire_together(running.games().unfinished())
    seal_until(running.deal, running.ended_at, game_ids)
    if has_cut(tournament, running):
        running.cut_key = cut_as_it_stands(tournament, running)
        running.save(update_fields=["cut_key"])


def _delete_unseen(counting_down: Round) -> None:
    """Deletes a round that is still counting down, since nobody has seen its cards."""
    games = counting_down.games()
    notify(GAMES_TOPIC, *games.values_list("pk", flat=True))
    games.delete()
    counting_down.delete()


def _set_ended(tournament: Tournament, moment: datetime) -> None:
    tournament.ended_at, tournament.next_round_at = moment, None
    tournament.save(update_fields=["ended_at", "next_round_at", "cancelled", "cancel_reason"])
    announce_result(tournament)
    notify_viewers(tournament.pk)
