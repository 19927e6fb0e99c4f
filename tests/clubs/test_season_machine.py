"""Any sequence of results, joins, departures, voids and changes of rules, against a plain model."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from itertools import count

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from clubs.actions import joining
from clubs.queries import calendar_of
from daily.days import month_end
from infra import clock as site_clock
from leaderboards.clubs.actions import recount_if_asked
from leaderboards.clubs.queries.seasons import season_page
from tests.clubs.scenes import club_of, faults, people
from tests.daily.scenes import at, resigned
from workflows.clubs import change_season, leave_club
from workflows.voiding import set_voided

DAY, START = timedelta(days=1), date(2027, 1, 22)
NAMES, MODES = ("ada", "bob", "cy"), ["spiderette-1", "spiderette-2"]
some_rules = st.fixed_dictionaries(
    {
        "length": st.sampled_from(["week", "month"]),
        "modes": st.sampled_from([MODES, MODES[:1]]),
        "weekdays": st.sampled_from([[1, 2, 3, 4, 5, 6, 7], [1, 3, 5, 6, 7]]),
        "best": st.sampled_from([1, 2, None]),
    }
)


def last_day(length, day):
    """The first Sunday or month's end that leaves enough days."""
    fewest = {"week": 3, "month": 7}[length]
    later = (day + each * DAY for each in count(fewest - 1))
    return next(
        each for each in later if (each.weekday() == 6 if length == "week" else each == month_end(each))
    )


class Machine(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached, self.today, self.games, self.planned = reached, START, {}, None
        self.undo = transaction.atomic()
        self.undo.__enter__()

    def teardown(self):
        try:
            assert faults() == []
        finally:
            transaction.set_rollback(True)
            self.undo.__exit__(None, None, None)

    def now(self):
        return at(datetime.combine(self.today, datetime.min.time(), UTC) + timedelta(hours=12))

    @initialize(rules=some_rules)
    def found(self, rules):
        with self.now():
            self.players = dict(zip(NAMES, people(*NAMES), strict=True))
            self.club = club_of(*self.players.values(), **rules)
        joined = dict.fromkeys(NAMES, START)
        self.seasons = [{**rules, "first": START, "last": last_day(rules["length"], START), "joined": joined}]

    @rule(
        days=st.integers(1, 3),
        moves=st.lists(st.sampled_from([0, 8, 16, None]), min_size=4, max_size=4),
        judged=st.lists(st.integers(0, 99), max_size=2),
        mover=st.sampled_from([*NAMES[1:], None, None]),
    )
    def play_on_a_later_day(self, days, moves, judged, mover):
        self.today += days * DAY
        while (ended := self.seasons[-1])["last"] < self.today:
            following = {**ended, **(self.planned or {}), "joined": dict(ended["joined"])}
            following["first"], self.planned = ended["last"] + DAY, None
            following["last"] = last_day(following["length"], following["first"])
            self.seasons.append(following)
        entries = [*((name, MODES[0]) for name in NAMES), ("bob", MODES[1])]
        with self.now():
            for (name, mode), made in zip(entries, moves, strict=True):
                if made is not None:
                    self.games[site_clock.today(), mode, name] = resigned(self.players[name], made, mode)
        for index in judged:
            self.void_or_restore(index)
        if mover:
            self.join_or_leave(mover)

    @rule(name=st.sampled_from(NAMES[1:]))
    def join_or_leave(self, name):
        joined = self.seasons[-1]["joined"]
        with self.now():
            if joined.pop(name, None):
                leave_club(self.club.pk, self.players[name])
                self.reached["departure"] += bool(self.games)
            else:
                joining.add_members(self.club, self.players[name])
                joined[name] = self.today

    def void_or_restore(self, index):
        if self.games:
            game = list(self.games.values())[index % len(self.games)]
            voided = not game.voided
            with self.now():
                set_voided(game, voided)
            game.voided = voided
            self.reached["void"] += 1

    @rule(rules=some_rules, present=st.booleans())
    def change_rules(self, rules, present):
        with self.now():
            change_season(self.club.pk, self.players["ada"], present=present, **rules)
        self.planned = None if present else rules
        if present:
            season = self.seasons[-1]
            if rules["length"] != season["length"]:
                season["last"] = last_day(rules["length"], self.today)
            season.update(rules)

    def expected(self, season):
        boards, points = defaultdict(dict), defaultdict(Counter)
        for (day, mode, name), game in self.games.items():
            is_member = season["joined"].get(name, date.max) <= day
            is_chosen = mode in season["modes"] and day.isoweekday() in season["weekdays"]
            if season["first"] <= day <= season["last"] and is_member and is_chosen and not game.voided:
                boards[day, mode][name] = game.progress, -game.progress_ms
        for (day, _), board in boards.items():
            for name, result in board.items():
                beaten = sum(other < result for other in board.values())
                points[name][day] += 10 + 60 * beaten // max(len(board) - 1, 1)
        best = {name: dict(days.most_common(season["best"])) for name, days in points.items()}
        self.reached["dropped day"] += best != points
        return {name: (sum(days.values()), season["best"] and set(days)) for name, days in best.items()}

    @invariant()
    def every_table_is_the_models(self):
        with self.now():
            recount_if_asked([self.club.pk])
        calendar = calendar_of(self.club.pk)
        for season in self.seasons:
            real = calendar.on(season["first"])
            assert (real.first_day, real.last_day) == (season["first"], season["last"])
            assert self.expected(season) == {
                row.player: (row.points, row.days and {day.date for day in row.days if day.counts})
                for row in season_page(self.club.pk, real, None).standings
            }
        self.reached["past season"] += len(self.seasons) > 1


@pytest.mark.django_db
def test_any_sequence_of_events_gives_the_seasons_of_a_plain_model():
    reached = Counter()
    run_state_machine_as_test(
        lambda: Machine(reached), settings=settings(max_examples=8, stateful_step_count=15)
    )
    assert set(+reached) == {"void", "departure", "dropped day", "past season"}
