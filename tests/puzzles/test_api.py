"""Attempts, ratings, the daily, series and missed puzzles, through the API."""

from datetime import timedelta

import pytest
import time_machine

from infra import clock
from puzzles.audit import check_puzzles
from puzzles.collection import shipped
from puzzles.engine.puzzle import Theme
from puzzles.engine.rules import after, legal_moves
from puzzles.models import PuzzleAttempt, PuzzleDifficulty, PuzzleRecord
from puzzles.queries import standing_of
from tests import factories as make
from tests.clubs.scenes import club_of
from tests.puzzles.scenes import give_up, solve, some, todays
from tests.threads import at_once
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db


def attempt(client, puzzle, line):
    return client.post(f"/api/v1/puzzles/{puzzle.id}/attempts/", {"line": line})


def listed(client, **query):
    return [each["id"] for each in client.get("/api/v1/puzzles/", query).json()["results"]]


def test_a_puzzle_is_public_and_gives_away_no_solution(api):
    seen = api().get("/api/v1/puzzles/daily/").json()
    assert seen == api().get(f"/api/v1/puzzles/{todays().id}/").json()
    assert seen.keys() == {"id", "mode", "goal", "limit", "columns", "runs"}
    assert seen["limit"] == todays().par + 2
    assert api().get("/api/v1/puzzles/nothing/").status_code == 404


def test_only_the_first_attempt_is_rated(api):
    client, (won, lost) = api(make.guest()), some(2)
    first = attempt(client, won, won.solution).json()
    assert (first["solved"], first["rated"], first["solution"]) == (True, True, won.solution)
    assert first["rating"] == 1200 + first["change"] > 1200
    assert PuzzleDifficulty.objects.get().mu < won.first_rating
    assert attempt(client, won, won.solution).json() == first | {"rated": False, "change": 0}
    missed = attempt(client, lost, []).json()
    assert (missed["solved"], missed["rated"]) == (False, True)
    assert missed["rating"] < first["rating"]
    later = attempt(client, lost, lost.solution).json()
    assert (later["solved"], later["rated"], later["rating"]) == (True, False, missed["rating"])
    assert list(check_puzzles()) == []
    PuzzleRecord.objects.update(mu=2000)
    assert "the puzzle rating is 2000" in next(check_puzzles())


@pytest.mark.django_db(transaction=True)
def test_attempts_from_several_tabs_at_once_are_rated_once():
    player, [puzzle] = make.account(), some(1)
    reports = at_once(*[lambda: solve(player, puzzle)] * 4)
    assert sorted(report.rated for report in reports) == [False, False, False, True]
    assert {report.rating for report in reports} == {PuzzleRecord.objects.get(rated_attempts=1).rating}


def with_a_reversible_move():
    for puzzle in some(200):
        for move in legal_moves(puzzle.table):
            back = move._replace(source=move.target, target=move.source)
            later = after(puzzle.table, move)
            if back in legal_moves(later) and after(later, back) == puzzle.table:
                yield puzzle, [str(move), str(back)]


@pytest.mark.parametrize(("detours", "solved"), [(1, True), (2, False)])
def test_any_line_within_the_limit_solves_and_no_longer_one_does(api, detours, solved):
    puzzle, detour = next(with_a_reversible_move())
    assert attempt(api(make.guest()), puzzle, detour * detours + puzzle.solution).json()["solved"] is solved


@pytest.mark.parametrize(
    "line", [["1-1"], ["deal"], ["undo"], ["1-99"], ["nonsense"], "1-2", ["1-2"] * 51, None]
)
def test_an_illegal_line_is_refused_and_costs_nothing(api, line):
    answer = attempt(api(make.guest()), some(1)[0], line)
    assert answer.status_code == 400
    assert answer.json()["message"].startswith(("Move 1:", "line"))
    assert not PuzzleAttempt.objects.exists()


def test_the_next_puzzle_is_new_near_the_rating_and_as_asked(api):
    player = make.account()
    PuzzleRecord.objects.create(player=player, mu=1700)
    assert abs(shipped()[api(player).get("/api/v1/puzzles/next/").json()["id"]].first_rating - 1700) < 50
    wanted = {"mode": "spider-4", "theme": "off_suit"}
    suitable = {p.id for p in shipped().values() if p.mode == "spider-4" and Theme.OFF_SUIT in p.themes}
    suitable.discard(todays().id)
    met = []
    for _ in range(len(suitable) + 1):
        met.append(api(player).get("/api/v1/puzzles/next/", wanted).json()["id"])
        give_up(player, shipped()[met[-1]])
    assert set(met[:-1]) == suitable
    assert met[-1] in suitable
    assert api(player).get("/api/v1/puzzles/next/", {"theme": "luck"}).status_code == 400
    assert api(player).get("/api/v1/puzzles/next/", wanted | {"mode": "spider-1"}).status_code == 404


def test_a_missed_puzzle_comes_back_until_it_is_solved(api):
    player, [puzzle] = make.account(), some(1)
    with time_machine.travel(clock.now()) as traveller:
        give_up(player, puzzle)
        solve(player, puzzle)
        for answer in (give_up, solve):
            traveller.shift(timedelta(days=2))
            assert listed(api(player), set="missed") == []
            traveller.shift(timedelta(days=1))
            assert listed(api(player), set="missed") == [puzzle.id]
            assert not answer(player, puzzle).rated
            solve(player, puzzle)
        traveller.shift(timedelta(days=30))
        assert standing_of(player).missed_due == 0


def test_the_daily_counts_for_someone_who_met_it_before_and_after_midnight(visit):
    early, late, puzzle = make.account("early"), make.account("late"), todays()
    club = club_of(early, late)
    with time_machine.travel(make.ago(days=9)):
        assert give_up(early, puzzle).daily is None
    assert solve(early, puzzle).daily.first_try
    assert give_up(late, puzzle).daily.moves is None
    row = visit(late).get(club.get_absolute_url()).text.partition('id="club-puzzle"')[2]
    assert row.index("early") < row.index("First try") < row.index("late") < row.index("Still trying")
    today = clock.today()
    with time_machine.travel(make.ahead(days=1)):
        outcome = solve(late, puzzle).daily
        assert (outcome.date, outcome.first_try, outcome.moves) == (today, False, puzzle.par)
        assert standing_of(late).daily is None


@pytest.mark.parametrize(("kind", "score"), [("streak", 2), ("rush", 4)])
def test_a_series_gets_harder_ends_at_its_misses_and_moves_no_rating(api, kind, score):
    client = api(player := make.guest())
    puzzles = [shipped()[each] for each in listed(client, set=kind)]
    ratings = [each.first_rating for each in puzzles]
    assert len({each.id for each in puzzles}) == 60
    assert ratings == sorted(ratings)
    assert ratings[-1] > 1700
    results = [True, True, False, True, False, True, False, True]
    attempts = [{"puzzle": p.id, "line": p.solution * ok} for p, ok in zip(puzzles, results, strict=False)]
    for sent in (attempts, attempts, attempts[:1] + attempts):
        answer = client.post("/api/v1/puzzles/series/", {"set": kind, "attempts": sent}).json()
        assert answer == {"score": score, "best": score}
    assert client.post("/api/v1/puzzles/series/", {"set": kind, "attempts": []}).json()["best"] == score
    assert standing_of(player).rated_attempts == 0
    assert player.puzzle_attempts.get(puzzle_id=puzzles[2].id).due_on


@pytest.mark.parametrize("account_is_rated", [False, True])
def test_a_guest_brings_their_rating_to_an_account_that_has_none(account_is_rated):
    guest, account, (shared, other) = make.guest(), make.account(), some(2)
    solve(guest, shared)
    expected = solve(guest, other).rating
    if account_is_rated:
        expected = give_up(account, shared).rating
    merge_guest(guest, account)
    assert standing_of(account).rating == expected
    assert account.puzzle_attempts.count() == 2
    assert list(check_puzzles()) == []


def test_the_profile_shows_the_rating_and_the_strongest_and_weakest_theme(visit):
    player = make.account("solver")
    for theme, answer in ((Theme.SPLIT_RUN, solve), (Theme.MAKE_SPACE, give_up)):
        for puzzle in [each for each in shipped().values() if list(each.themes) == [theme]][:5]:
            rating = answer(player, puzzle).rating
    page = visit().get("/players/solver/").text
    assert str(rating) in page
    assert "Strongest theme: Splitting a run. Weakest theme: Making space." in page


def test_the_page_that_shows_todays_puzzle_is_fetched_again_at_midnight(visit):
    assert "data-remaining-ms" in visit().get("/puzzles/").text
