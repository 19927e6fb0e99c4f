from typing import Any

from django.db import migrations
from django.db.models import Count, Max


def count_rivals(apps: Any, schema_editor: Any) -> None:
    """So that those who have earned a place on the board keep it."""
    counted = apps.get_model("races", "RatingChange").objects.filter(
        counted=True, seat__race__seats__change__counted=True
    )
    figures = counted.values_list("seat__player", "seat__race__mode").annotate(
        Count("seat__race__seats__player", distinct=True), Max("seat__race__ended_at")
    )
    ratings = apps.get_model("races", "Rating").objects
    for player_id, mode, met, raced_at in list(figures):
        ratings.filter(player=player_id, mode=mode).update(rivals=min(met - 1, 15), raced_at=raced_at)


class Migration(migrations.Migration):
    dependencies = [("races", "0005_weighed_ratings_and_bots")]

    operations = [migrations.RunPython(count_rivals, migrations.RunPython.noop)]
