"""Moves the work that waits in five apps' own tables into the backlog. Each app then drops its table."""

from datetime import date
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def move_waiting_work(apps: Any, schema_editor: object) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects

    def ask(chore: str, subject: object, **details: object) -> None:
        rows("backlog.Task").create(chore=chore, subject=str(subject), details=details)

    for tournament_id in rows("tournaments.Rescoring").values_list("tournament", flat=True).distinct():
        ask("rescoring", tournament_id)
    for each in rows("clubs.Recount").order_by("pk"):
        ask("recount", each.club_id, player=each.player_id, since=str(each.since), until=str(date.max))
    for board in rows("leaderboards.Board").exclude(unpaid_from=None).order_by("start"):
        ask("points", board.pk, start=board.unpaid_from)
    for each in rows("races.Rerating").all():
        # A pass that had begun held back the ratings that it had reached, so it starts from the first race.
        ask("rerating", each.mode, start=0 if each.corrected else each.next_change)
    for sweep in rows("moderation.Sweep").select_related("act").order_by("pk"):
        ask("refund", sweep.act_id, after=dict.fromkeys(("daily", "race", "tournament"), sweep.last_game))
        if sweep.act.player_id:
            ask("placing", sweep.act.player_id)
        rows("moderation.Rival").filter(sweep=sweep).update(act=sweep.act_id)


def link_changes_to_ratings(apps: Any, schema_editor: object) -> None:
    seat = apps.get_model("races.Seat").objects.filter(pk=OuterRef("seat"))
    rating = seat.filter(player__ratings__mode=F("race__mode")).values("player__ratings")
    apps.get_model("races.RatingChange").objects.update(rating=Subquery(rating))


class Migration(migrations.Migration):
    dependencies = [
        ("backlog", "0001_initial"),
        ("clubs", "0003_enrolment"),
        ("leaderboards", "0003_boards_of_bots"),
        ("moderation", "0006_act_of_a_rival"),
        ("races", "0009_rating_of_a_change"),
        ("tournaments", "0005_record_past_cuts"),
    ]

    operations = [migrations.RunPython(move_waiting_work), migrations.RunPython(link_changes_to_ratings)]
