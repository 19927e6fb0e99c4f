import pytest

from accounts.models import Player
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import frame, give_up, players, seen
from tournaments import standings
from tournaments.actions import organising
from tournaments.queries import trophies_of


def test_turning_guests_off_takes_out_those_who_have_joined(clock):
    guest, (ann, bob) = make.guest(), players("ann", "bob")
    cup = scenes.upcoming(guest, ann, bob)
    organising.edit(cup.pk, cup.organiser, name="Renamed")
    assert seen(cup, guest).part == "in"
    organising.edit(cup.pk, cup.organiser, guests=False)
    organising.start(cup.pk, cup.organiser)
    assert (seen(cup).players, seen(cup, guest).part, seen(cup, guest).game) == (2, None, None)


def cancel(cup, clock):
    organising.end_early(cup.pk, cup.organiser, cancel=True)


def end_before_the_start(cup, clock):
    organising.end_early(cup.pk, cup.organiser, cancel=False)


def cancel_as_staff(cup, clock):
    organising.cancel_series(cup, Player.objects.create_superuser("keeper"))


def wait(cup, clock):
    clock.wait(days=30)
    seen(cup)


@pytest.mark.parametrize(
    ("terms", "field", "act", "reason"),
    [
        ({}, 1, cancel, "organiser"),
        ({}, 1, end_before_the_start, "organiser"),
        ({}, 2, cancel_as_staff, "staff"),
        ({}, 1, wait, "never_started"),
        ({"scheduled": True}, 1, wait, "too_few_players"),
        ({"scheduled": True, "format": "open"}, 2, wait, "nobody_played"),
    ],
)
def test_a_cancellation_names_its_real_cause(clock, terms, field, act, reason):
    starts_at = make.ahead(hours=1) if terms.get("scheduled") else None
    entrants = (make.account() for _ in range(field))
    cup = scenes.upcoming(*entrants, starts_at=starts_at, format=terms.get("format", "live"))
    act(cup, clock)
    assert (seen(cup).phase, seen(cup).cancel_reason) == ("cancelled", reason)


def test_a_wide_tie_is_all_on_the_podium_and_all_get_a_trophy(clock, monkeypatch):
    field = [make.account() for _ in range(13)]
    cup = scenes.begun(*field, rounds=1)
    clock.wait_for_cards(cup)
    for player in field:
        give_up(cup, player, after=0 if player == field[-1] else 3)
    (step,) = frame(cup).podium
    assert (step.rank, step.players, len(step.standings)) == (1, 12, 12)
    assert [len(trophies_of(player)) for player in field] == [1] * 12 + [0]
    monkeypatch.setattr(standings, "_NAMES_ON_A_STEP", 5)
    assert [(step.players, len(step.standings)) for step in frame(cup).podium] == [(12, 5)]
