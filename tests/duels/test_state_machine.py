"""Random challenges, games, waits, blocks, bans, logins and deletions, checked against `model`."""

from collections import Counter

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
from msgspec.structs import astuple

from accounts.models import Player
from duels.actions import blocking, challenges
from duels.actions.endings import advance
from duels.audit import check_duels
from duels.models import Duel
from duels.presenting import seen_duels
from games.models import Game
from games.play.endings import expire_some
from infra.problems import Problem
from tests import factories as make
from tests.duels import scenes
from tests.duels.model import DAY, Model, Refused
from workflows.banning import ban, unban
from workflows.deleting import delete_account
from workflows.merging import merge_guest
from workflows.voiding import set_voided

NAMES = ("ann", "bob", "guest", "cy")
a_name, an_index = st.sampled_from(NAMES), st.integers(0, 5)
a_length = st.sampled_from([9, 0, 14, None])
"""How many moves of the winning line are played before resigning. None leaves the game under way."""


class Machine(RuleBasedStateMachine):
    def __init__(self, clock, reached):
        super().__init__()
        self.clock, self.reached, self.savepoint = clock, reached, transaction.savepoint()
        self.players = {name: make.guest() if name == "guest" else make.account(name) for name in NAMES}
        self.model, self.real, self.gone = Model(), {}, set()

    def teardown(self):
        self.reached.update((duel.phase, bool(duel.winner)) for duel in self.model.duels)
        faults = list(check_duels())
        transaction.savepoint_rollback(self.savepoint)
        assert faults == []

    def on_both(self, name, real, modelled):
        """The site refuses exactly what the model refuses. Returns both answers, or None."""
        if name in self.model.absent:
            return None
        try:
            expected = modelled()
        except Refused:
            with pytest.raises(Problem):
                real()
            return None
        return expected, real()

    def pick(self, index):
        return self.model.duels[-1 - index % len(self.model.duels)]

    def finish(self, duel, name, length):
        if length is not None and not duel.has_finished(name):
            game = scenes.begin(self.real[duel], self.players[name])
            make.play(game, [*game.deal.line[:length], "resign"])
            duel.attempts[name].progress = length

    @initialize(first=a_length, second=a_length, link=st.booleans())
    def begin_with_a_guests_duel(self, first, second, link):
        self.challenge("ann", None if link else "guest", 1, first)
        self.attempt(0, "guest", second)
        self.challenge("bob", "ann", 1, None)

    @rule(name=a_name, opponent=a_name | st.none(), days=st.sampled_from([1, 2]), length=a_length)
    def challenge(self, name, opponent, days, length):
        if made := self.on_both(
            name,
            lambda: scenes.challenge(self.players[name], self.players.get(opponent), days=days),
            lambda: self.model.challenge(name, opponent, days, "named" if opponent else "link"),
        ):
            self.real[made[0]] = made[1]
            if length is not None:
                self.attempt(0, name, length)

    @rule(index=an_index, name=a_name, length=a_length)
    def attempt(self, index, name, length):
        duel = self.pick(index)
        if self.on_both(
            name,
            lambda: scenes.begin(self.real[duel], self.players[name]),
            lambda: self.model.attempt(duel, name),
        ):
            self.finish(duel, name, length)

    @rule(index=an_index, length=a_length)
    def the_opponent_plays(self, index, length):
        self.attempt(index, self.pick(index).opponent or "cy", length)

    @rule(name=a_name, length=a_length)
    def seek(self, name, length):
        # The oldest waiting duel is taken first, so no two are made at one instant.
        self.wait(1)
        self.catch_up()
        if found := self.on_both(
            name, lambda: scenes.seek(self.players[name], days=1), lambda: self.model.seek(name)
        ):
            duel, real = found
            assert self.real.setdefault(duel, real) == real
            scenes.begin(real, self.players[name])
            self.finish(duel, name, length)

    @rule(index=an_index, by_challenger=st.booleans())
    def decline(self, index, by_challenger):
        duel = self.pick(index)
        name = duel.challenger if by_challenger else duel.opponent or "cy"
        self.on_both(
            name,
            lambda: challenges.decline(self.real[duel].pk, self.players[name]),
            lambda: self.model.decline(duel, name),
        )

    @rule(minutes=st.sampled_from([DAY - 5, 10, DAY]))
    def wait(self, minutes):
        self.model.now += minutes
        self.clock.wait(minutes=minutes)

    @rule(name=a_name, other=a_name)
    def block_or_unblock(self, name, other):
        player, blocked = self.players[name], self.players[other]
        if (name, other) in self.model.blocks:
            self.model.blocks.remove((name, other))
            blocking.unblock(player, blocked.username)
        else:
            self.on_both(name, lambda: blocking.block(player, blocked), lambda: self.model.block(name, other))

    @rule(name=st.sampled_from(["bob", "cy"]), for_good=st.booleans())
    def ban_unban_or_delete(self, name, for_good):
        if name in self.gone:
            return
        if name in self.model.absent:
            self.model.absent.remove(name)
            unban(self.players[name])
        elif for_good:
            self.gone.add(name)
            self.model.delete(name)
            delete_account(self.players[name])
        else:
            self.model.ban(name)
            ban(self.players[name])

    @precondition(lambda self: "guest" not in self.gone)
    @rule()
    def the_guest_logs_in(self):
        self.gone.add("guest")
        self.model.merge("guest", "ann")
        merge_guest(Player.objects.get(pk=self.players["guest"].pk), self.players["ann"])

    @rule(index=an_index)
    def void_or_restore(self, index):
        duel = self.pick(index)
        for name, attempt in list(duel.attempts.items())[:1]:
            attempt.voided = not attempt.voided
            set_voided(self.players[name].games.get(competition=self.real[duel].pk), attempt.voided)

    def catch_up(self):
        self.model.settle()
        advance(Duel.objects.all())
        expire_some(Game.objects.all())

    @invariant()
    def each_player_sees_what_the_model_says_and_no_more(self):
        self.catch_up()
        stored = Duel.objects.with_sides().select_related("deal").in_bulk()
        handles = {name: player.username for name, player in self.players.items()}
        for name in set(NAMES) - self.model.absent:
            known = [duel for duel in self.model.duels if duel.known_to(name)]
            rows = [stored[self.real[duel].pk] for duel in known]
            assert set(rows) == {each for each in stored.values() if each.side_of(self.players[name])}
            for duel, row, seen in zip(known, rows, seen_duels(rows, self.players[name]), strict=True):
                assert (seen.phase, seen.winner) == (duel.phase, handles.get(duel.winner))
                assert row.deal is None or row.deal.sealed == (duel.phase == "open")
                for rival in duel.players - {name}:
                    (theirs,) = (each for each in seen.results if each.player == handles[rival])
                    may_know = rival in duel.attempts and (
                        duel.has_finished(name) or duel.phase == "finished"
                    )
                    assert (theirs.played, theirs.moves is not None) == (duel.has_finished(rival), may_know)
                    assert list(astuple(seen.tally)) == self.model.tally(name, rival)


def test_any_sequence_of_events_gives_the_duels_of_a_plain_model(clock):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Machine(clock, reached), settings=settings(max_examples=12, stateful_step_count=20)
    )
    assert reached.keys() >= {("finished", True), ("lapsed", False), ("declined", False)}
