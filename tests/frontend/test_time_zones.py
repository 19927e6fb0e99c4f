"""A time of day is never shown without its zone."""

import re

from accounts.models import Player
from tests import factories
from tests.frontend.test_urls import ROOT


def test_every_template_that_gives_a_time_of_day_names_its_zone():
    text = "\n".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    times = [form for _, form in re.findall(r"""\|(?:date|time):(["'])(.*?)\1""", text) if "i" in form]
    # The one other form fills a field that stands beside its zone's.
    assert {form[-1] for form in times if form != r"Y-m-d\TH:i"} == {"T"}
    assert set(re.findall(r" midnight(.{0,18})", text)) == {" ({{ site_zone }})"}


def test_the_pages_and_the_admin_name_the_sites_zone(db, visit, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    operator = Player.objects.create_superuser("admin")
    game, browser = factories.game(operator), visit(operator)
    for path in ("/history/", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"):
        assert re.search(r"\d\d:\d\d JST", browser.get(path).text), path
    assert "midnight (Asia/Tokyo)" in browser.get("/daily/").text
