"""Describes duels to a viewer. Everything that a player learns of the other's game passes through here."""

from collections.abc import Sequence

from accounts.models import Player
from accounts.naming.display_names import HasNames, Names, shown_names
from duels.models import Duel, Phase, Side
from duels.queries import tallies_of
from duels.schemas import DuelResult, SeenDuel, Tally
from infra import clock


def seen_duels(duels: Sequence[Duel], viewer: Player | None, *, tallied: bool = True) -> list[SeenDuel]:
    """Describes duels. Without `tallied` every tally is 0, which saves counting the viewer's past duels."""
    rivals = [rival.pk if (rival := duel.rival_of(viewer)) else 0 for duel in duels]
    tallies = tallies_of(viewer.pk, set(rivals)) if viewer and duels and tallied else {}
    met = _past_pairs(duels)
    return [
        _seen(duel, viewer, tallies.get(rival, Tally()), _names(duel, met))
        for duel, rival in zip(duels, rivals, strict=True)
    ]


def seen_duel(duel: Duel, viewer: Player | None) -> SeenDuel:
    return seen_duels([duel], viewer)[0]


def _seen(duel: Duel, viewer: Player | None, tally: Tally, names: dict[int, str]) -> SeenDuel:
    now, own = clock.now(), duel.side_of(viewer)
    rival = duel.rival_of(viewer) if own else None
    can_play = not own.is_done if own and own.game else now < duel.deadline
    return SeenDuel(
        id=duel.pk,
        mode=duel.mode,
        by=duel.by,
        offer=duel.offer,
        phase=duel.phase,
        challenger=duel.challenger.username,
        opponent=duel.opponent.username if duel.opponent else None,
        accepted=duel.is_accepted,
        your_turn=duel.is_open and can_play,
        created_at=duel.created_at,
        deadline=duel.deadline,
        remaining_ms=clock.ms_between(now, duel.deadline) if duel.is_open else None,
        time_limit=duel.time_limit.seconds,
        winner=duel.winner.username if duel.winner else None,
        results=[_result(duel, side, own, names[side.player.pk]) for side in duel.sides],
        tally=tally,
        can_meet_again=rival is not None and rival.takes_duels,
    )


def _past_pairs(duels: Sequence[Duel]) -> set[frozenset[int]]:
    """Finds who has played whom before, among the players whose names depend on it. It takes one query."""
    unanswered = [
        each for each in duels if not each.is_accepted and each.opponent and each.opponent.display_name
    ]
    players = {side.player.pk for duel in unanswered for side in duel.sides}
    played = Duel.objects.filter(challenger__in=players, opponent__in=players).exclude(opponent_game=None)
    return set(map(frozenset, played.values_list("challenger", "opponent").distinct())) if players else set()


def _names(duel: Duel, met: set[frozenset[int]]) -> dict[int, str]:
    """Names the players. An opponent who has never played the challenger goes by their handle."""
    players: list[HasNames] = [duel.challenger]
    if opponent := duel.opponent:
        is_known = duel.is_accepted or {duel.challenger_id, opponent.pk} in met
        players.append(opponent if is_known else Names(opponent.pk, opponent.username, ""))
    return shown_names(players)


def _result(duel: Duel, side: Side, own: Side | None, name: str) -> DuelResult:
    result, game = DuelResult(side.player.username, name, side.has_played), side.game
    may_open = side == own or duel.phase == Phase.FINISHED
    if game and (may_open or (own and own.is_done)):
        result.game = game.pk if may_open else None
        result.status = "waiting" if game.awaits_showing else game.status
        result.progress, result.moves, result.score = game.progress, game.moves, game.score
        result.elapsed_ms, result.voided = game.time_on_clock(clock.now()), game.voided
    return result
