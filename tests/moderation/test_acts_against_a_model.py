"""Random sequences of moderators' acts, their undoing and players' own changes, against a plain model."""

from dataclasses import dataclass

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.models import Player
from games.models import Game
from infra.problems import Problem
from moderation.models import REFUNDING, Act
from races.models import Race
from spiderette_site.audit import faults
from tests.chores import work_off
from tests.daily import scenes as daily
from tests.factories import account
from tests.races.scenes import game_of, short_race
from workflows.moderating import act_on, lift_ban, restore_result, undo
from workflows.naming import rename, set_display_name

Kind = Act.Kind
NAME_OF = {Kind.RESET_HANDLE: "username", Kind.RESET_DISPLAY_NAME: "display_name"}


@dataclass(eq=False)
class Standing:
    act: Act
    game: int | None = None
    was: str = ""
    became: str = ""


class Moderation(RuleBasedStateMachine):
    """The model is a list of the acts that stand, and the player's two names."""

    def __init__(self, chief, player, race, games):
        super().__init__()
        self.chief, self.player_id, self.race, self.games = chief, player.pk, race, games
        self.standing, self.logged, self.chosen = [], 0, 0
        self.names = {"username": player.username, "display_name": player.display_name}
        self.savepoint = transaction.savepoint()

    def teardown(self):
        try:
            self.let_the_worker_finish()
            # Oldest first, which is the order in which overlapping acts are hardest to undo.
            while lasting := [each for each in self.standing if each.act.kind not in NAME_OF]:
                self.undo(self.standing.index(lasting[0]))
                self.let_the_worker_finish()
                self.the_site_agrees()
            assert list(faults()) == []
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @property
    def player(self):
        return Player.objects.get(pk=self.player_id)

    def stands(self, *kinds, game=None):
        return [each for each in self.standing if each.act.kind in kinds and each.game == game]

    def is_void(self, game):
        return bool(self.stands(Kind.VOID, game=game) or self.stands(Kind.REFUND))

    def attempt(self, allowed, call, *args, **kwargs):
        if allowed:
            return call(*args, **kwargs)
        with pytest.raises(Problem):
            call(*args, **kwargs)
        return None

    def act(self, allowed, kind, index=None, **subject):
        if act := self.attempt(allowed, act_on, kind, self.chief, **subject):
            self.standing.append(Standing(act, index))
            self.logged += 1

    def drop(self, acts):
        self.standing = [each for each in self.standing if each not in acts]

    @initialize(order=st.permutations(["ban", "void", "refund"]), count=st.integers(0, 3))
    def begin_with_acts_that_overlap(self, order, count):
        for name in order[:count]:
            self.void(0) if name == "void" else getattr(self, name)()

    @rule()
    def ban(self):
        self.act(not self.stands(Kind.BAN, Kind.REFUND), Kind.BAN, player=self.player)

    @rule()
    def refund(self):
        self.act(not (self.stands(Kind.REFUND) or REFUNDING.subjects()), Kind.REFUND, player=self.player)

    @rule(index=st.sampled_from([0, 1]))
    def void(self, index):
        game = Game.objects.get(pk=self.games[index].pk)
        self.act(not game.voided, Kind.VOID, index, player=self.player, game=game)

    @rule()
    def void_race(self):
        self.act(not self.stands(Kind.VOID_RACE), Kind.VOID_RACE, race=self.race)

    @rule(kind=st.sampled_from(list(NAME_OF)))
    def reset_name(self, kind):
        self.act(True, kind, player=self.player)
        field, latest = NAME_OF[kind], self.standing[-1]
        latest.was, latest.became = self.names[field], getattr(self.player, field)
        assert latest.became.startswith("Player-") if field == "username" else latest.became == ""
        self.names[field] = latest.became

    @rule(field=st.sampled_from(list(NAME_OF.values())))
    def player_chooses_a_name(self, field):
        self.chosen += 1
        self.names[field] = f"chosen{self.chosen}"
        (rename if field == "username" else set_display_name)(self.player, self.names[field])

    @precondition(lambda self: self.standing)
    @rule(place=st.integers(0, 5))
    def undo(self, place):
        chosen = self.standing[place % len(self.standing)]
        kind, field = chosen.act.kind, NAME_OF.get(chosen.act.kind)
        allowed = not field or (self.names[field] == chosen.became and chosen is self.stands(kind)[-1])
        warning = self.attempt(allowed, undo, chosen.act, self.chief)
        if allowed:
            self.drop([chosen])
            if field:
                self.names[field] = chosen.was
            stays_banned = kind in (Kind.BAN, Kind.REFUND) and self.stands(Kind.BAN, Kind.REFUND)
            assert bool(warning) == bool(stays_banned or (kind == Kind.VOID and self.is_void(chosen.game)))

    @precondition(lambda self: self.stands(Kind.BAN, Kind.REFUND))
    @rule()
    def lift_ban(self):
        lift_ban(self.player, self.chief)
        self.drop(self.stands(Kind.BAN, Kind.REFUND))

    @rule(index=st.sampled_from([0, 1]))
    def restore(self, index):
        if self.is_void(index):
            allowed = not self.stands(Kind.REFUND)
            subject = {"player": self.player, "game": Game.objects.get(pk=self.games[index].pk)}
            self.attempt(allowed, restore_result, self.chief, Kind.VOID, **subject)
            self.drop(self.stands(Kind.VOID, game=index) if allowed else [])

    @rule()
    def let_the_worker_finish(self):
        work_off()

    @invariant()
    def the_site_agrees(self):
        player = self.player
        assert (not player.is_active, player.cheated) == (
            bool(self.stands(Kind.BAN, Kind.REFUND)),
            bool(self.stands(Kind.REFUND)),
        )
        assert {field: getattr(player, field) for field in self.names} == self.names
        assert Race.objects.get(pk=self.race.pk).voided == bool(self.stands(Kind.VOID_RACE))
        assert set(Act.objects.filter(undone_at=None)) == {each.act for each in self.standing}
        assert Act.objects.count() == self.logged
        if not REFUNDING.subjects():
            voided = [Game.objects.get(pk=game.pk).voided for game in self.games]
            assert voided == [self.is_void(0), self.is_void(1)]


@pytest.mark.django_db
def test_any_sequence_of_acts_and_undoing_leaves_what_the_standing_acts_say():
    chief, player = Player.objects.create_superuser("chief"), account("suspect", display_name="Rude")
    race = short_race(player, account("rival"))
    games = [game_of(race, player), daily.resigned(player, moves=3)]
    run_state_machine_as_test(
        lambda: Moderation(chief, player, race, games),
        settings=settings(max_examples=20, stateful_step_count=15, phases=[Phase.generate]),
    )
