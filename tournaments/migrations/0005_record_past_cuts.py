"""Records what release 1.1 worked out afresh each time, so that its tournaments keep their results."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Max

MISSED = 1 << 62


def key_of(result: Any) -> int:
    """Returns a result's key, as `games.results.key_by_time` makes it. Lower is better."""
    game = result.game
    if result.voided or game.voided or not game.moves:
        return MISSED
    if game.status == "won":
        return int(-(1 << 61) + (game.elapsed_ms << 32) + game.moves)
    return int(((100 - game.progress) << 32) + game.progress_ms)


def record_cuts(apps: Any, schema_editor: Any) -> None:
    """Stores each ended round's cut by the old rule: the middle result, even if that missed the round."""
    rounds = apps.get_model("tournaments", "Round").objects
    for round in (
        rounds.filter(tournament__format="knockout").exclude(ended_at=None).select_related("tournament")
    ):
        if round.number < len(round.tournament.modes):
            counted = round.results.filter(entrant__removed=False, entrant__player__is_active=True)
            keys = sorted(map(key_of, counted.select_related("game")))
            round.cut_key = keys[(len(keys) - 1) // 2] if keys else MISSED
            round.save(update_fields=["cut_key"])


def record_leavers(apps: Any, schema_editor: Any) -> None:
    """Puts out those who have left a knockout that is still under way. Finished ones stay as they are."""
    knockouts = apps.get_model("tournaments", "Tournament").objects.filter(format="knockout", ended_at=None)
    for tournament in knockouts.exclude(began_at=None):
        ended = tournament.rounds.exclude(ended_at=None).count()
        leavers = tournament.entrants.filter(withdrawn=True).annotate(
            reached=Max("results__round__number", default=0)
        )
        for entrant in leavers:
            entrant.left_after_rounds, entrant.leaving_order = min(entrant.reached, ended), 1
            entrant.save(update_fields=["left_after_rounds", "leaving_order"])
        apps.get_model("backlog", "Task").objects.create(chore="rescoring", subject=tournament.pk)


def record_cancel_reasons(apps: Any, schema_editor: Any) -> None:
    """Stores why each tournament was cancelled, where that can still be told."""
    unexplained = apps.get_model("tournaments", "Tournament").objects.filter(cancelled=True, cancel_reason="")
    unexplained.filter(notices__kind="cancelled").update(cancel_reason="organiser")
    unexplained.filter(club=None, starts_at=None).update(cancel_reason="never_started")
    unexplained.filter(club=None).alias(players=Count("entrants")).filter(players__lt=2).update(
        cancel_reason="too_few_players"
    )


class Migration(migrations.Migration):
    dependencies = [("backlog", "0001_initial"), ("tournaments", "0004_cuts_and_leaving")]

    operations = [
        migrations.RunPython(record_cuts, migrations.RunPython.noop),
        migrations.RunPython(record_leavers, migrations.RunPython.noop),
        migrations.RunPython(record_cancel_reasons, migrations.RunPython.noop),
    ]
