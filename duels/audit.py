"""Checks each duel against its games."""

from collections.abc import Iterator

from duels.models import GAME_KIND, Duel, Phase


def check_duels() -> Iterator[str]:
    for duel in Duel.objects.with_sides().select_related("deal").order_by("pk").iterator(200):
        yield from (f"Duel {duel.pk}: {fault}" for fault in _faults(duel))


def _faults(duel: Duel) -> Iterator[str]:
    if duel.challenger == duel.opponent:
        yield "one player is on both sides."
    for player, game in duel.sides:
        due = player.pk, duel.deal_id, GAME_KIND, duel.pk
        if game and (game.player_id, game.deal_id, game.kind, game.competition) != due:
            yield f"game {game.pk} does not belong to it."
    outcome = duel.outcome_by_games() if duel.phase == Phase.FINISHED and duel.opponent else ""
    if duel.outcome != outcome:
        yield f"its outcome is recorded as {duel.outcome!r}, but its games give {outcome!r}."
    if duel.is_open and duel.is_accepted and all(side.is_done for side in duel.sides):
        yield "both have played, but it is still open."
    if duel.is_open and duel.deal and (duel.deal.sealed_until or duel.created_at) < duel.over_by:
        yield "it is open, but its deal is unsealed too soon."
