"""Adds what undoing needs to the log: the names that resets gave, and the bans that no act explains."""

import re

from django.db import migrations
from django.db.migrations.state import StateApps

RESETS = {
    "reset_handle": ("player", "username", r"Player-\w{8}", []),
    "reset_display_name": ("player", "display_name", "", ["supplied_name"]),
    "reset_club": ("club", "name", r"Club \w{4}", []),
    "reset_tournament": ("tournament", "name", r"Tournament \w{4}", ["public"]),
}


def note_names_that_resets_gave(apps: StateApps, schema_editor: object) -> None:
    for act in apps.get_model("moderation", "Act").objects.filter(kind__in=RESETS, undone_at=None):
        relation, field, neutral, others = RESETS[act.kind]
        subject = getattr(act, relation)
        if re.fullmatch(neutral, getattr(subject, field)):
            act.after = {name: getattr(subject, name) for name in (field, *others)}
            act.save(update_fields=["after"])


def log_unexplained_bans(apps: StateApps, schema_editor: object) -> None:
    acts = apps.get_model("moderation", "Act").objects
    for player in apps.get_model("accounts", "Player").objects.filter(is_active=False):
        bans = acts.filter(player=player, kind="ban")
        refund = acts.filter(player=player, kind="refund", undone_at=None).first()
        explained_by_refund = refund and (refund.before["is_active"] or bans.exists())
        if not (explained_by_refund or bans.filter(undone_at=None).exists()):
            acts.create(kind="ban", player=player)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_hide_class_sheet_names"),
        ("moderation", "0004_acts_outlive_their_subjects"),
    ]

    operations = [
        migrations.RunPython(note_names_that_resets_gave, migrations.RunPython.noop),
        migrations.RunPython(log_unexplained_bans, migrations.RunPython.noop),
    ]
