"""Random sequences of joining, leaving, removing, voiding, playing and waiting, checked against `model`."""

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from infra.problems import Problem
from tests import factories as make
from tests.tournaments import scenes
from tests.tournaments.model import Attempt, Model, Refused
from tournaments.actions import entering, organising
from tournaments.audit import check_tournaments
from tournaments.queries import trophies_of

NAMES = ("ann", "bob", "cy", "dee", "eve", "fay", "gus")
a_name = st.sampled_from(NAMES)
# Few kinds of game, so that ties are common. None plays the winning line to its end.
a_length = st.sampled_from([4, 9, 14, 0, None])
a_round = st.lists(a_length, min_size=len(NAMES), max_size=len(NAMES))


class Machine(RuleBasedStateMachine):
    def __init__(self, clock, format, players):
        super().__init__()
        self.clock, self.format, self.players = clock, format, players
        self.savepoint = transaction.savepoint()
        self.told_through = set()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def on_both(self, real, modelled):
        """The site refuses exactly what the model refuses."""
        try:
            modelled()
        except Refused:
            with pytest.raises(Problem):
                real()
        else:
            real()

    @initialize(
        rounds=st.sampled_from([3, 2, 4, 1]),
        field=st.sampled_from([6, 7, 5, 4, 3, 2, 1]),
        first_round=a_round | st.none(),
    )
    def create(self, rounds, field, first_round):
        self.cup, self.model = scenes.upcoming(format=self.format, rounds=rounds), Model(self.format, rounds)
        for name in NAMES[:field]:
            self.join(name)
        # Most of the rules apply only after a round, which random steps alone would seldom reach.
        if first_round:
            self.play(first_round, busy=(), number=0)

    @rule(name=a_name)
    def join(self, name):
        self.on_both(lambda: entering.join(self.cup.pk, self.players[name]), lambda: self.model.join(name))

    @rule(name=a_name)
    def leave(self, name):
        self.told_through.discard(name)
        self.on_both(lambda: entering.leave(self.cup.pk, self.players[name]), lambda: self.model.leave(name))

    @precondition(lambda self: self.model.phase == "break" and self.model.still_in())
    @rule()
    def the_leader_leaves_in_the_break(self):
        self.leave(min(self.model.still_in(), key=self.model.places().get))

    @rule(name=a_name)
    def remove_or_readmit(self, name):
        self.told_through.discard(name)
        removed = name not in self.model.removed
        self.on_both(
            lambda: organising.set_removed(self.cup.pk, self.cup.organiser, name, removed),
            lambda: self.model.set_removed(name, removed),
        )

    @precondition(lambda self: self.model.rounds)
    @rule(name=a_name, back=st.integers(0, 1))
    def void_or_restore(self, name, back):
        self.told_through.discard(name)
        number = max(1, len(self.model.rounds) - back)
        voided = not self.model.rounds[number - 1].get(name, Attempt()).voided
        self.on_both(
            lambda: organising.set_result_voided(self.cup.pk, self.cup.organiser, name, number, voided),
            lambda: self.model.set_voided(name, number, voided),
        )

    @precondition(lambda self: not self.model.over)
    @rule(
        lengths=a_round,
        busy=st.sets(a_name, max_size=2),
        number=st.integers(0, 3),
    )
    def play(self, lengths, busy, number):
        """Everyone who can plays some moves. All but the `busy` then resign, if they have not won."""
        if self.model.phase != "playing":
            self.time_passes()
        if self.model.phase == "countdown":
            self.time_passes()
        for name, length in zip(NAMES, lengths, strict=True):
            if self.model.phase == "playing" and (found := self.game_to_play(name, number)):
                game, attempt = found
                moves = game.deal.line[game.seq : length]
                ending = [] if length is None or name in busy else ["resign"]
                game = make.play(game, [*moves, *ending], ms_each=1)
                attempt.won, attempt.over = game.status == "won", game.finished
                if game.moves:
                    attempt.mark = (
                        (0, game.elapsed_ms, game.moves)
                        if attempt.won
                        else (1, -game.progress, game.progress_ms)
                    )
                self.model.settle()

    def game_to_play(self, name, number):
        if self.format == "open" and name in self.model.still_in():
            index = number % len(self.model.rounds)
            attempt = self.model.rounds[index].setdefault(name, Attempt())
            game = entering.attempt_round(self.cup.pk, self.players[name], index + 1)
        elif self.format != "open" and (attempt := self.model.rounds[-1].get(name)):
            game = scenes.game_of(self.cup, self.players[name])
        else:
            return None
        assert game.finished == attempt.over
        return None if attempt.over else (game, attempt)

    @precondition(lambda self: not self.model.over)
    @rule()
    def time_passes(self):
        if self.model.phase == "upcoming":
            self.on_both(lambda: organising.start(self.cup.pk, self.cup.organiser), self.model.start)
        else:
            view = scenes.seen(self.cup)
            self.clock.wait(milliseconds=(view.starts_in_ms or view.remaining_ms) + 500)
            self.model.time_passes()
        if scenes.seen(self.cup).phase == "countdown":
            assert self.told_through <= self.model.rounds[-1].keys()
        self.told_through.clear()

    @invariant()
    def agrees_with_the_model(self):
        rows, model = scenes.standings(self.cup), self.model
        assert scenes.seen(self.cup).phase == model.phase
        assert {row.player: row.rank for row in rows} == model.places()
        still_in = {row.player for row in rows if not row.out and not row.withdrawn}
        assert still_in == set(model.still_in())
        if self.format != "knockout":
            assert all((row.points, row.rank_sum) == model.totals(row.player) for row in rows)
        elif model.phase == "break":
            assert self.told_through <= still_in
            self.told_through = still_in
        else:
            self.told_through = set()
        if model.over:
            won = {name: each.rank for name, player in self.players.items() for each in trophies_of(player)}
            assert won == model.trophies()
            assert list(check_tournaments()) == []


@pytest.mark.parametrize(("format", "examples"), [("knockout", 30), ("live", 8), ("open", 5)])
def test_any_sequence_of_events_gives_the_standings_of_a_plain_model(clock, format, examples):
    players = dict(zip(NAMES, scenes.players(*NAMES), strict=True))
    run_state_machine_as_test(
        lambda: Machine(clock, format, players),
        settings=settings(max_examples=examples, stateful_step_count=12),
    )
