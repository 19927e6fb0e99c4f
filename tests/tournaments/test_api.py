from datetime import UTC, datetime

import pytest

from games.models import Game
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.scenes import players, table, win
from tournaments.actions import entering, organising
from tournaments.models import Entrant

LIST = "/api/v1/tournaments/"
LEAST = {"name": "Friday cup", "format": "live", "modes": ["spiderette-1"]}


def url(cup, rest=""):
    return f"{LIST}{cup.pk}/{rest}"


def test_an_account_creates_one_and_others_join_it_by_code_as_people_type_it(clock, api):
    make.stock()
    organiser = api(make.account("olga"))
    made = organiser.post(LIST, LEAST | {"name": "  Friday \u202e\n cup "})
    assert made.status_code == 201
    cup = made.json()
    expected = {
        "name": "Friday cup",
        "phase": "upcoming",
        "round": 1,
        "game": None,
        "organises": True,
        "players": 0,
    }
    assert cup | expected == cup
    guest, code = api(make.guest()), f" {cup['code'][:3].lower()}-{cup['code'][3:]} "
    assert guest.post(f"{LIST}join/", {"code": code}).json()["part"] == "in"
    assert organiser.post(f"{LIST}{cup['id']}/start/").json()["code"] == "too_few_players"
    organiser.post(f"{LIST}{cup['id']}/join/")
    assert guest.post(f"{LIST}{cup['id']}/start/").status_code == 403
    started = organiser.post(f"{LIST}{cup['id']}/start/").json()
    game = organiser.get(f"/api/v1/games/{started['game']}/").json()
    assert (game["kind"], game["status"], game["columns"]) == ("tournament", "waiting", [])


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"name": "x" * 61}, "at most 60 characters"),
        ({"name": "\u200b \u3164"}, "U+3164"),
        ({"name": "..."}, "at least one letter"),
        ({"format": "swiss"}, "format: "),
        ({"modes": []}, "modes: "),
        ({"modes": ["spiderette-1"] * 13}, "12"),
        ({"modes": ["spiderette-1", "klondike"]}, "modes[1]: "),
        ({"break_seconds": 9}, "break_seconds: "),
        ({"round_seconds": 7201}, "round_seconds: "),
        ({"starts_at": "2027-03-01T11:00Z"}, "has passed"),
        ({"starts_at": "2029-01-01T11:00Z"}, "a year ahead"),
        ({"starts_at": "2027-03-28T02:30", "time_zone": "Europe/Berlin"}, "clocks change"),
        ({"time_zone": "../etc/passwd"}, "no time zone"),
        ({"repeat": "daily"}, "needs a starting time"),
        ({"closes_at": "2027-03-02T11:00Z"}, "Only an open"),
        ({"format": "open", "closes_at": "2027-04-03T11:00Z"}, "31 days"),
        (
            {"format": "open", "starts_at": "2027-03-03T11:00Z", "closes_at": "2027-03-02T11:00Z"},
            "after the opening",
        ),
        (
            {
                "format": "open",
                "starts_at": "2027-03-03T11:00Z",
                "closes_at": "2027-03-05T11:00Z",
                "repeat": "daily",
            },
            "next one opens",
        ),
    ],
)
def test_terms_that_cannot_be_are_refused_with_their_cause(clock, api, terms, cause):
    answer = api(make.account()).post(LIST, LEAST | terms)
    assert answer.status_code == 400
    assert cause in answer.json()["message"]


def test_a_time_with_no_offset_is_read_in_the_organisers_zone_also_in_an_edit(clock, api):
    organiser = api(make.account())
    cup = organiser.post(LIST, LEAST | {"starts_at": "2027-03-02T19:00", "time_zone": "Asia/Tokyo"}).json()
    assert datetime.fromisoformat(cup["starts_at"]) == datetime(2027, 3, 2, 10, tzinfo=UTC)
    edited = organiser.patch(f"{LIST}{cup['id']}/", {"starts_at": "2027-03-02T20:00", "guests": False}).json()
    assert datetime.fromisoformat(edited["starts_at"]) == datetime(2027, 3, 2, 11, tzinfo=UTC)
    assert [notice["kind"] for notice in edited["notices"]] == ["edited"]
    assert api(make.guest()).post(f"{LIST}{cup['id']}/join/").json()["code"] == "guest"


def test_limits_on_organisers_and_players_are_named(clock, api, monkeypatch):
    assert api(make.guest()).post(LIST, LEAST).status_code == 403
    organiser = api(make.account())
    answers = [organiser.post(LIST, LEAST) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [201] * 10 + [409]
    monkeypatch.setattr(entering, "MOST_PLAYERS", 2)
    cup = scenes.upcoming(*players("ann", "bob"))
    assert api(make.account()).post(url(cup, "join/")).json()["code"] == "tournament_full"


def test_only_public_ones_are_listed(clock, api):
    public, _, cancelled = (scenes.upcoming(public=public) for public in (True, False, True))
    organising.end_early(cancelled.pk, cancelled.organiser, cancel=True)
    assert [each["id"] for each in api().get(LIST).json()["results"]] == [public.pk]


def test_standings_come_fifty_to_a_page_with_the_callers_own(clock, api):
    field = [make.account() for _ in range(52)]
    cup = scenes.upcoming(*field)
    first = api(field[-1]).get(url(cup, "standings/")).json()
    assert (first["count"], len(first["results"]), first["own"]["player"]) == (52, 50, field[-1].username)
    second = api().get(first["next"]).json()
    assert (len(second["results"]), second["next"], second["own"]) == (2, None, None)


def test_a_rounds_games_are_named_only_once_it_has_ended(clock, api):
    ann, bob = players("ann", "bob")
    cup = scenes.begun(ann, bob)
    clock.wait_for_cards(cup)
    won = win(cup, ann)
    during = api(bob).get(url(cup, "rounds/1/standings/"))
    assert (during.json()["sealed"], during.json()["own"]["missed"]) == (True, True)
    assert won.pk not in during.text + api(bob).get(url(cup)).text
    assert api(ann).post("/api/v1/games/", {"deal_of": won.pk}).status_code == 403
    scenes.give_up(cup, bob)
    assert api().get(url(cup, "rounds/1/standings/")).json()["results"][0]["game"] == won.pk
    assert api().get(url(cup, "rounds/2/standings/")).json()["results"] == []
    assert api().get(url(cup, "rounds/3/standings/")).status_code == 404


def test_each_act_of_the_organiser_takes_effect_and_is_shown(clock, api):
    everyone = ann, bob, cy = players("ann", "bob", "cy")
    cup = scenes.begun(*everyone, rounds=3)
    organiser = api(cup.organiser)

    def act(route, **body):
        return organiser.post(url(cup, f"{route}/"), body).json()

    clock.wait_for_cards(cup)
    assert act("extend-break")["code"] == "not_in_break"
    assert organiser.patch(url(cup), {"name": "Other"}).json()["code"] == "tournament_begun"
    win(cup, ann)
    win(cup, bob, 20)
    assert act("remove", player="CY")["phase"] == "break"
    assert api(cy).post(url(cup, "join/")).json()["code"] == "removed"
    assert act("extend-break", seconds=45)["starts_in_ms"] == 75_000
    assert act("extend-break", seconds=3600)["code"] == "break_too_long"
    act("void", player="ann", round=1)
    assert table(cup) == [(1, "bob", 40), (2, "ann", 0)]
    act("void", player="ann", round=1, voided=False)
    act("remove", player="cy", removed=False)
    clock.wait_for_cards(cup)
    make.play(game := scenes.game_of(cup, cy), game.deal.line[:2], 10)
    assert act("end")["phase"] == "finished"
    assert table(cup) == [(1, "ann", 100), (2, "bob", 40), (3, "cy", 10)]
    notices = [(each["kind"], each["player"]) for each in reversed(api(bob).get(url(cup)).json()["notices"])]
    assert notices == [
        ("started", None),
        ("removed", "cy"),
        ("break_extended", None),
        ("voided", "ann"),
        ("restored", "ann"),
        ("readmitted", "cy"),
        ("ended", None),
    ]
    scenes.assert_sound()


def test_cancelling_in_the_countdown_leaves_no_game(clock, api):
    cup = scenes.begun(*players("ann", "bob"))
    assert api(cup.organiser).post(url(cup, "cancel/")).json()["phase"] == "cancelled"
    assert not Game.objects.exists()
    scenes.assert_sound()


def test_leaving_before_the_start_leaves_no_trace(clock, api):
    cup = scenes.upcoming(ann := make.account())
    assert api(ann).post(url(cup, "leave/")).status_code == 204
    assert not Entrant.objects.exists()


def test_joining_takes_as_many_queries_in_a_large_field(clock, api, django_assert_max_num_queries):
    cup, client = scenes.upcoming(*(make.account() for _ in range(30))), api(make.account())
    with django_assert_max_num_queries(14):
        assert client.post(url(cup, "join/")).status_code == 200
