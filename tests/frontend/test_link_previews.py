"""What a chat program finds when it opens a pasted link."""

from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests import factories as make
from tests.clubs.scenes import club_of
from tests.duels import scenes as duels
from tests.puzzles.scenes import todays
from tests.races.scenes import lobby
from tests.tournaments.scenes import upcoming

pytestmark = pytest.mark.django_db

AWKWARD = 'Tom & "Jerry" <b>'


class Preview(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = {}
        self.feed(Client().get(path).text)

    def handle_starttag(self, tag, attrs):
        named = dict(attrs)
        if named.get("property", "").startswith("og:"):
            self.tags[named["property"].removeprefix("og:")] = named["content"]


def test_each_kind_of_link_has_its_own_title_sentence_and_picture_and_uses_nothing_up():
    host = make.account("host", supplied_name="Private Name")
    club = club_of(host, name=AWKWARD)
    expected = {
        lobby(host).get_absolute_url(): ("race", "Join this solitaire race", "the same cards for everyone"),
        duels.challenge(host).get_absolute_url(): (
            "duel",
            "host challenges you to a duel",
            "Spiderette, 1 suit",
        ),
        upcoming(name=AWKWARD, starts_at=make.ahead(days=1)).get_absolute_url(): (
            "tournament",
            AWKWARD,
            "Starts on",
        ),
        reverse("club-invitation", args=[club.code]): ("club", f"Join {AWKWARD}", "You are invited"),
        "/daily/": ("daily", "Daily challenge, ", "One deal a day"),
        f"/puzzles/{todays().id}/": ("puzzle", "Can you solve", f"within {todays().limit} moves"),
    }
    for path, (picture, title, sentence) in expected.items():
        with CaptureQueriesContext(connection) as queries:
            tags = Preview(path).tags
        assert tags["title"].startswith(title)
        assert sentence in tags["description"]
        name = tags["image"].removeprefix(f"http://testserver{settings.STATIC_URL}")
        assert name == f"frontend/img/previews/{picture}.jpg"
        assert finders.find(name)
        assert [
            each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
        ] == []


def test_a_private_link_shows_only_what_the_site_is(settings):
    host = make.account("host")
    club = club_of(host, name="Secret Circle")
    private = [
        club.get_absolute_url(),
        lobby(host, club=club).get_absolute_url(),
        upcoming(organiser=host, club=club, name="Secret Cup").get_absolute_url(),
        duels.challenge(host, make.account()).get_absolute_url(),
    ]
    previews = [Preview(path).tags for path in private]
    settings.ACCESS = "invitation"
    previews.append(Preview(reverse("club-invitation", args=[club.code])).tags)
    for tags in previews:
        assert tags["image"].endswith("/site.jpg")
        assert not any(word in str(tags) for word in ("Secret", "host"))
