"""A time of day is shown in the reader's zone, and never without the zone's name."""

import re

from accounts.models import Player
from tests import factories
from tests.frontend.test_urls import ROOT


def test_no_template_gives_a_time_of_day_that_scripts_cannot_put_in_the_readers_zone():
    text = "\n".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    # A link's preview is shown where no script runs, so it names its zone.
    text = re.sub(r"{% block description %}.*", "", text)
    forms = re.findall(r"""\|(?:date|time):(?:_\()?(["'])(.*?)\1""", text)
    # This one fills a field that stands beside its zone's.
    assert {form for _, form in forms if "i" in form} == {r"Y-m-d\TH:i"}
    assert " midnight" not in text


def test_the_pages_and_the_admin_name_the_sites_zone(db, visit, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    operator = Player.objects.create_superuser("admin")
    game, browser = factories.game(operator), visit(operator)
    for path in ("/history/", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"):
        assert re.search(r"\d\d:\d\d JST", browser.get(path).text), path
    assert 'data-local="hour">00:00 JST' in browser.get("/daily/").text
