"""A club's tournaments, and what the home page says is waiting."""

from datetime import timedelta

import pytest

from accounts.models import Player
from clubs.actions import joining
from games.models import Game
from infra.clock import now
from races.ghosts import challenge_links
from tests import factories as make
from tests.clubs.scenes import called, club_of, people, read, send
from tests.daily.scenes import MODE
from tests.races.scenes import lobby
from tests.tournaments import scenes as cups
from tournaments.jobs import announce_tournaments
from tournaments.models import Tournament
from workflows.clubs import delete_club, remove_member

pytestmark = pytest.mark.django_db


def test_a_clubs_tournament_cannot_be_made_public():
    owner = make.account()
    club = club_of(owner)
    terms = {"name": "Cup", "format": "live", "modes": [MODE], "club": club.pk}
    made = send(owner, "tournaments/", **terms).json()
    assert (made["club"], [each["name"] for each in read(club, "today/")["tournaments"]]) == (
        club.pk,
        ["Cup"],
    )
    for refused in (
        send(owner, "tournaments/", **terms, public=True),
        send(owner, f"tournaments/{made['id']}/", "patch", public=True),
    ):
        assert (refused.status_code, "cannot be public" in refused.json()["message"]) == (400, True)


def test_a_removed_member_gets_no_further_round_and_keeps_nobody_waiting(clock):
    ann, bob, cy = people("ann", "bob", "cy")
    club = club_of(ann, bob, cy)
    cup = cups.begun(ann, bob, cy, organiser=ann, club_id=club.pk)
    clock.wait_for_cards(cup)
    cups.win(cup, ann)
    cups.give_up(cup, bob)
    remove_member(club.pk, ann, cy)
    assert cups.seen(cup).phase == "break"
    clock.wait(seconds=31)
    assert (cups.seen(cup).round, Game.objects.filter(player=cy).count()) == (2, 1)
    cups.assert_sound()


def test_deleting_a_club_cancels_its_tournaments_and_their_repeats(clock, django_capture_on_commit_callbacks):
    ann, bob = people("ann", "bob")
    club = club_of(ann, bob)
    soon = now() + timedelta(minutes=1)
    cup = cups.upcoming(ann, bob, organiser=ann, club_id=club.pk, starts_at=soon, repeat="daily")
    Player.objects.update(seen_at=soon)
    clock.wait(seconds=61)
    assert cups.seen(cup).phase == "countdown"
    with django_capture_on_commit_callbacks(execute=True):
        delete_club(club.pk, ann)
    assert list(Tournament.objects.values_list("cancelled", flat=True)) == [True, True]
    cups.assert_sound()


def test_standings_show_display_names_with_the_handle_where_two_look_alike():
    ann, bob, cy = people("ann", "bob", "cy")
    cup = cups.begun(called(ann, "Sam"), called(bob, "S\u0430m"), called(cy, "Cy Young"), format="open")
    assert [row.display_name for row in cups.standings(cup)] == ["Sam (ann)", "S\u0430m (bob)", "Cy Young"]


def test_the_inbox_lists_what_is_waiting_and_only_that(visit, clock):
    ann, bob, outsider = people("ann", "bob", "outsider")
    club = club_of(ann, bob, needs_approval=True)
    joining.join(club, outsider)
    room = lobby(bob, club_id=club.pk)
    soon, _later = (
        cups.upcoming(organiser=bob, club_id=club.pk, starts_at=now() + timedelta(minutes=minutes))
        for minutes in (20, 90)
    )
    link = challenge_links.link_to(make.win(make.game(ann)), ann)
    race = challenge_links.accept(link, bob)
    clock.wait(seconds=10)
    make.play(race.seats.get(player=bob).game, ["resign"])
    clock.wait(minutes=10)
    announce_tournaments()

    def waiting(player):
        return {item.url for item, _ in visit(player).get("/inbox/").context["items"]}

    anns_own = {room.get_absolute_url(), link.get_absolute_url(), f"/clubs/{club.pk}/manage/"}
    assert waiting(ann) == {soon.get_absolute_url(), *anns_own}
    assert (waiting(bob), waiting(outsider)) == ({soon.get_absolute_url()}, set())


def test_the_join_box_takes_a_clubs_code_or_link(client):
    club = club_of(make.account())
    for typed in (f" {club.code.lower()} ", f"cards.example{club.invitation_url}"):
        assert client.get("/join/", {"code": typed}).url == club.invitation_url
