"""The upgrade that takes pupils' names out of public view, run on a throw-away site."""

import json

from tests.accounts.passwords import PASSWORD
from tests.processes import spiderette

SITE_OF_1_1 = f"""
import json
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from accounts.entry.login_links import code_of
from accounts.models import LoginLink, Player

old = [("accounts", "0006_player_preferences"), ("moderation", "0003_cases_and_acts")]
old += [("admin", "0003_logentry_add_action_flag_choices"), ("contenttypes", "0002_remove_content_type_name")]
old += [("clubs", "0002_recount")]
model = MigrationExecutor(connection).migrate(old).apps.get_model
codes = {{}}

def pupil(handle, listed, shown=None, password=None):
    player = model("accounts.Player").objects.create(
        username=handle, display_name=listed if shown is None else shown, password=make_password(password)
    )
    key = f"AAAAA{{player.pk + 1}}"
    model("accounts.LoginLink").objects.create(player=player, name=listed, key=key)
    codes[handle] = code_of(LoginLink(player=Player(pk=player.pk, password="!"), key=key))
    return player

model("clubs.Club").objects.create(name="4B", code="AAAAAAAA").memberships.create(
    player=pupil("Okafor-490", "Okafor, Chidi"), joined_on="2020-01-01"
)
pupil("林晓雯-566", "林晓雯", shown="Little Fox")
row = "1 Ada ada@example.org 01/02/2015"
model("moderation.Act").objects.create(
    kind="reset_display_name", player=pupil("1-415", row, shown=""), before={{"display_name": row}}
)
pupil("ONeill-123", "O’Neill", password="{PASSWORD}")
pupil("spider-fan", "Sam Lee").former_names.create(username="Sam-777")
corrected = pupil("Player-22222222", "Cy Muler", shown="Cy Müller")
model("moderation.Act").objects.create(kind="reset_handle", player=corrected, before={{"username": "Cy-100"}})
players = model("contenttypes.ContentType").objects.create(app_label="accounts", model="player")
model("admin.LogEntry").objects.create(
    user=model("accounts.Player").objects.create(username="Ann-123", display_name="Ann"),
    content_type=players, object_id=corrected.pk, action_flag=2,
    change_message='[{{"changed": {{"fields": ["Display name"]}}}}]',
)

from django.core.management import call_command
call_command("migrate", verbosity=0)

from accounts.entry.login_links import use_link
from accounts.passwords import check_login
from moderation.models import Act
from workflows.name_resets import restore_names
restore_names(Act.objects.get(kind="reset_display_name"))
print(json.dumps({{
    "players": list(Player.objects.order_by("pk").values_list("username", "display_name", "supplied_name")),
    "slips": [use_link(code).pk for handle, code in codes.items() if handle != "ONeill-123"],
    "logs in": check_login("oneill-123", "{PASSWORD}", "").pk,
    "old addresses": [Player.objects.formerly(name).count() for name in (*codes, "Sam-777")],
    "enrolled": list(LoginLink.objects.filter(enrolments__club__name="4B").values_list("name", flat=True)),
    "undo": Act.objects.get(kind="reset_handle").before["username"],
}}))
"""


def test_class_sheet_handles_are_replaced_while_slips_and_passwords_keep_working(tmp_path):
    done = spiderette("shell", "-v0", "-c", SITE_OF_1_1, SPIDERETTE_DATA_DIR=tmp_path, DATABASE_URL="")
    assert done.returncode == 0, done.stderr
    site = json.loads(done.stdout)
    assert [(handle.split("-")[0], *names) for handle, *names in site["players"]] == [
        ("Player", "", "Okafor, Chidi"),
        ("Player", "Little Fox", "林晓雯"),
        ("Player", "", "Ada"),
        ("Player", "", "O’Neill"),
        ("spider", "", "Sam Lee"),
        ("Player", "", "Cy Müller"),
        ("Ann", "Ann", ""),
    ]
    assert (site["slips"], site["logs in"]) == ([1, 2, 3, 5, 6], 4)
    assert site["enrolled"] == ["Okafor, Chidi"]
    assert not any(site["old addresses"])
    assert site["undo"].startswith("Player-")
