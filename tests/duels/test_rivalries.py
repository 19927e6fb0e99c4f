"""The record of two players against each other."""

import pytest

from clubs.actions.joining import add_members
from daily.models import Attempt
from games.models import Game
from games.results import key_by_score, key_by_score_of
from tests.clubs.scenes import club_of, people, read
from tests.daily.scenes import resigned, won
from tests.duels.scenes import call, challenge, decided, win
from tests.races.scenes import finished


def test_a_rivalry_and_a_club_count_the_same_duels_races_and_dailies_from_before_it_was_founded(clock, visit):
    ada, bob, cy = people("ada", "bob", "cy")
    won(ada), resigned(bob), won(cy), won(ada, "spiderette-2")
    finished(bob, ada)
    decided(ada, bob), decided(ada, bob), decided(bob, ada), decided(cy, ada)
    win(challenge(bob, ada), bob)
    clock.wait(days=1)
    club = club_of(ada, bob)

    rivalry = call(ada, "me/rivals/BOB/", "get").json()
    records = {
        "duels": {"ahead": 2, "level": 0, "behind": 1},
        "races": {"ahead": 0, "level": 0, "behind": 1},
        "dailies": {"ahead": 1, "level": 0, "behind": 0},
    }
    (listed,) = (each for each in read(club, "members/")["results"] if each["player"] == "bob")
    for answer in (rivalry, read(club, "members/bob/"), listed):
        assert {kind: answer[kind] for kind in records} == records
    assert [len(rivalry[f"latest_{kind}"]) for kind in records] == [3, 1, 1]
    for path in ("/duels/rivals/bob/", f"/clubs/{club.pk}/members/bob/"):
        assert "2–1" in visit(ada).get(path).text


@pytest.mark.django_db
def test_the_database_works_out_the_same_keys_as_python():
    ada, bob = people("ada", "bob")
    won(ada, hints=1), resigned(bob, moves=20)
    keys = dict(Attempt.objects.values_list("game", key_by_score_of("game")))
    assert keys == {game.pk: key_by_score(game) for game in Game.objects.all()}


@pytest.mark.django_db
def test_a_clubs_list_counts_old_members_and_newcomers_alike(clock):
    ada, old, new = people("ada", "old", "new")
    club = club_of(ada, old)
    clock.wait(days=40)
    won(ada), resigned(old), resigned(new)
    clock.wait(days=1)
    add_members(club, new)
    listed = {row["player"]: row["dailies"] for row in read(club, "members/")["results"]}
    assert listed["old"] == listed["new"] == {"ahead": 1, "level": 0, "behind": 0}
