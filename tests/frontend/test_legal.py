"""The privacy, terms and contact pages."""

import pytest

from accounts.models import Player
from tests import factories as make
from tests.access.test_routes import TABLE, Scene, ask
from tests.frontend.accessibility import assert_accessible
from tests.spiderette_site.contents import contents

pytestmark = pytest.mark.django_db
ADMIN = "/admin/moderation/legalpage/"


def test_every_page_links_to_all_three(visit, quick_hashes):
    scene, unlinked = Scene(), {}
    owner = visit(scene.people[0])
    for row in (row for row in TABLE if row.method == "GET"):
        if (text := ask(owner, row, scene)[1]).startswith("<!doctype html>"):
            unlinked[row.route] = [
                name for name in ("privacy", "terms", "contact") if f'href="/{name}/"' not in text
            ]
    assert unlinked.keys() > {"/", "api/docs/", "games/<game_id>/"}
    assert {route: names for route, names in unlinked.items() if names} == {}


def test_the_operators_words_go_above_the_standard_text_or_in_its_place(visit):
    operator, standard = visit(Player.objects.create_superuser("admin")), "What is stored"
    assert f"{ADMIN}add/?name=privacy" in operator.get("/privacy/").text
    operator.post(f"{ADMIN}add/", {"name": "privacy", "text": "Run by **Ada**.", "keeps_standard": "on"})
    page = visit().get("/privacy/").text
    assert page.index("Run by <strong>Ada</strong>.") < page.index(standard)
    assert "Edit this page" not in page
    operator.post(f"{ADMIN}privacy/change/", {"text": "Only mine."})
    page = visit().get("/privacy/").text
    assert ("Only mine." in page, standard in page) == (True, False)
    operator.post(f"{ADMIN}privacy/delete/", {"post": "yes"})
    assert standard in visit().get("/privacy/").text


def test_a_page_holds_no_markup_but_markdowns_and_may_be_long_in_any_script(server, open_page):
    page = open_page(server, Player.objects.create_superuser("admin"))
    page.goto("/contact/")
    page.get_by_role("link", name="Edit this page").click()
    hostile = "<script>alert(1)</script> [run](javascript:alert(1)) ![x](/healthz) <ada@example.org> "
    page.get_by_label("Text:", exact=True).fill(hostile + "猫" * (20_000 - len(hostile)))
    with page.expect_navigation():
        page.locator("[name=_save]").click()
    page.goto("/contact/")
    assert "<script>alert(1)</script> [run](javascript:alert(1))" in page.locator("article").inner_text()
    assert page.locator("article :is(script, img, [href^=javascript])").count() == 0
    assert page.get_by_role("link", name="ada@example.org").get_attribute("href") == "mailto:ada@example.org"
    page.goto("/privacy/")
    assert_accessible(page)


def test_the_privacy_page_is_read_again_when_more_is_stored_about_a_player():
    """If this fails, make `legal/privacy.html` true, and then this list."""
    pointing = {
        link.related_model._meta.label
        for link in Player._meta.get_fields(include_hidden=True)
        if link.auto_created and link.is_relation
    }
    assert {label.partition(".")[0] for label in pointing} == {
        *("account", "accounts", "admin", "clubs", "daily", "games", "leaderboards", "races", "tournaments"),
        *("duels", "moderation", "notifications", "puzzles"),
    }
    assert {field.name for field in Player._meta.concrete_fields} == {
        *(
            "id",
            "username",
            "name_key",
            "name_shape",
            "display_name",
            "supplied_name",
            "kind",
            "email",
            "password",
            "invitation",
        ),
        *(
            "is_active",
            "is_staff",
            "is_superuser",
            "profile_private",
            "preferences",
            "cheated",
            "declared_bot",
        ),
        *("created_at", "seen_at", "last_login", "renamed_at"),
    }


def test_as_the_privacy_page_says_a_look_stores_nothing_and_a_guest_can_erase_themselves(visit):
    browser, before = visit(REMOTE_ADDR="192.0.2.7"), contents()
    assert "A guest is deleted after 180 days" in browser.get("/privacy/").text
    browser.get("/")
    assert contents() == before
    browser.post("/accounts/name/", {"display_name": "Ada Lovelace"})
    make.game(Player.objects.get())
    assert "192.0.2.7" not in str(contents())
    assert "You are a guest" in browser.get("/accounts/delete/").text
    browser.post("/accounts/delete/")
    assert not Player.objects.exists()
    assert "Lovelace" not in str(contents())
