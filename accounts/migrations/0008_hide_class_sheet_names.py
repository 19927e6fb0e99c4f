"""Takes pupils' names out of public view. Slips keep working, since a code does not depend on the handle."""

import re
from typing import Any

from django.db import migrations

from accounts.confusables import caseless
from infra.ids import new_code

_ROW_NUMBER = re.compile(r"^\d{1,3}([.、)]\s*|\s+)(?=\D)")
_ADDRESS_OR_DATE = re.compile(r"[^\s,;]+@[^\s,;]+|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}")


def hide_names(apps: Any, schema_editor: Any) -> None:
    for link in apps.get_model("accounts", "LoginLink").objects.select_related("player"):
        _mark_name_as_supplied(apps, link)
        _replace_handle(apps, link)
        link.player.save()


def _mark_name_as_supplied(apps: Any, link: Any) -> None:
    """The display name stays public only if the pupil chose it."""
    player, supplied = link.player, link.name
    edits_by_staff = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__model="player", object_id=str(player.pk), change_message__contains="Display name"
    )
    if player.display_name and (player.display_name == link.name or edits_by_staff.exists()):
        supplied, player.display_name = player.display_name, ""
    # Undoing a moderator's reset would bring the name back as one that the pupil chose.
    for act in apps.get_model("moderation", "Act").objects.filter(player=player, kind="reset_display_name"):
        if act.before.get("display_name") == link.name or edits_by_staff.exists():
            act.before["display_name"] = ""
            act.save()
    # Lists used to be read line by line, so their other columns became part of the name.
    name_alone = _ADDRESS_OR_DATE.sub("", _ROW_NUMBER.sub("", supplied))
    player.supplied_name = " ".join(name_alone.split()).strip(",; ")


def _replace_handle(apps: Any, link: Any) -> None:
    player = link.player
    first_word = link.name.split()[0].strip(",").replace("'", "").replace("’", "")[:20]
    from_the_sheet = re.compile(re.escape(caseless(first_word)) + r"-\d{3}")

    for former in player.former_names.all():
        if from_the_sheet.fullmatch(former.name_key):
            former.login_only = True
            former.save()
    # Undoing a moderator's reset would bring the old handle back.
    for act in apps.get_model("moderation", "Act").objects.filter(player=player, kind="reset_handle"):
        if from_the_sheet.fullmatch(caseless(act.before.get("username", ""))):
            act.before["username"] = f"Player-{new_code(8)}"
            act.save()
    if from_the_sheet.fullmatch(player.name_key):
        if not player.password.startswith("!"):
            # They have been given a password, and type this handle with it.
            player.former_names.create(username=player.username, login_only=True)
        player.username = f"Player-{new_code(8)}"


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_supplied_names"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("moderation", "0003_cases_and_acts"),
    ]

    operations = [migrations.RunPython(hide_names, migrations.RunPython.noop)]
