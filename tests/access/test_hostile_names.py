"""Whatever a player, a club or the site is called, it stays text."""

import csv
import json
from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect

from accounts.entry.invitations import create_invitation
from accounts.models import Player
from clubs.actions.joining import found_club
from races.actions import lobbies
from races.ghosts.challenge_links import link_to
from tests import factories as make
from tests.access.test_routes import TABLE, Scene, ask
from tests.factories import class_sheet
from tests.frontend.table import Table
from tests.names import HOSTILE, MARKUP
from tests.races import scenes as races
from workflows.naming import set_display_name

ALL_AT_ONCE = "'\"></title></script><b id=x>{{7}}"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, *sorted(name for name, _ in attrs)))
        self.text += " ".join(value or "" for _, value in attrs)

    def handle_data(self, data):
        self.text += data


def call_everyone(name, settings):
    for player in Player.objects.all():
        set_display_name(player, name)
    settings.SITE_NAME = f"Site {name}"


def test_no_route_is_changed_by_a_hostile_name_except_in_its_text(db, quick_hashes, visit, settings):
    scene = Scene()
    owner, rows = visit(scene.people[0]), [row for row in TABLE if row.method == "GET"]
    call_everyone("Plain and simple", settings)
    plain = [ask(owner, row, scene) for row in rows]
    call_everyone(ALL_AT_ONCE, settings)
    pages, answers = set(), set()
    for row, (status_before, before) in zip(rows, plain, strict=True):
        status, text = ask(owner, row, scene)
        assert status == status_before, row.route
        if text.startswith("<!doctype html>"):
            assert Page(text).elements == Page(before).elements, row.route
            assert f"Site {ALL_AT_ONCE}" in Page(text).text, row.route
            pages.add(row.route)
        elif "Plain" in before and row.route.endswith(".csv"):
            assert any(ALL_AT_ONCE in cell for line in csv.reader(text.splitlines()) for cell in line)
        elif "Plain" in before:
            assert json.dumps(ALL_AT_ONCE)[1:-1] in json.dumps(json.loads(text)), row.route
            answers.add(row.route)
    assert pages > {"/", "races/<race_id>/", "accounts/settings/", "games/<game_id>/"}
    assert answers >= {"api/v1/me/", "api/v1/races/<race_id>/", "manifest.webmanifest"}


@pytest.mark.parametrize("name", HOSTILE)
def test_the_admin_and_the_sheet_show_a_hostile_name_as_text(db, visit, name):
    operator = Player.objects.create_superuser("admin")
    (link,) = class_sheet(found_club(operator, name).club, [name])
    invitation = create_invitation(note=name)
    for path in (
        *(
            "player/",
            f"player/{link.player_id}/change/",
            "invitation/",
            f"invitation/{invitation.pk}/change/",
        ),
        *(
            "loginlink/",
            "loginlink/add/",
            f"loginlink/{link.pk}/delete/",
            f"loginlink/sheet/?links={link.pk}",
        ),
    ):
        html = visit(operator).get(f"/admin/accounts/{path}").text
        assert name in Page(html).text, path
        assert name not in html or not set(name) & set("<'\""), path


def test_scripts_draw_a_hostile_name_as_text(server, open_page):
    host, friend = make.account(display_name=MARKUP), make.account(display_name="Sam")
    make.stock()
    race, page = races.lobby(host, friend), open_page(server, friend)

    def shows_text(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        assert page.locator("[onerror]").count() == 0

    page.goto(f"/races/{race.pk}/")
    shows_text("h1")
    shows_text("#standings")
    page.get_by_label("Your name, as the others see it").fill(f"{MARKUP} 2")
    page.get_by_role("button", name="Save").click()
    shows_text("#toasts")
    shows_text("#standings .own")
    lobbies.start(race.pk, host)
    Table(page)
    shows_text(".lane:not(.own)")
    won = make.win(make.game(host))
    page.goto(f"/races/challenges/{link_to(won, host).pk}/")
    shows_text("h1")
