"""Requests that arrive at one instant, each on its own connection."""

from functools import partial

import pytest

from duels.actions import attempts, challenges
from duels.actions.blocking import block
from duels.actions.challenges import Terms
from duels.audit import check_duels
from duels.models import Duel
from games.models import Deal, Game
from infra.problems import Problem
from tests import factories as make
from tests.clubs.scenes import people
from tests.daily.scenes import MODE
from tests.duels.scenes import begin, challenge, decided, give_up, seek
from tests.threads import at_once
from workflows.merging import merge_guest


@pytest.fixture(autouse=True)
def _audited(transactional_db):
    yield
    assert list(check_duels()) == []


def trying(action, *arguments):
    def call():
        try:
            return action(*arguments)
        except Problem as problem:
            return problem.code

    return call


def test_of_those_who_take_one_link_only_one_gets_it_on_the_challengers_deal():
    ada, *takers = people("ada", "bob", "cy", "dee")
    make.stock(MODE, copies=4)
    duel = challenge(ada)
    answers = at_once(*(trying(attempts.attempt, duel.pk, each) for each in (ada, ada, *takers)))
    assert answers[0] == answers[1]
    assert answers.count("duel_taken") == 2
    assert (Game.objects.count(), Deal.objects.exclude(claimed_at=None).count()) == (2, 1)


def test_of_those_who_seek_together_only_one_takes_the_waiting_duel():
    ada, bob, cy = people("ada", "bob", "cy")
    give_up(waiting := seek(ada), ada)
    make.stock(MODE, copies=4)
    bobs, bobs_again, cys = at_once(*(partial(attempts.seek, each, Terms(MODE)) for each in (bob, bob, cy)))
    assert bobs == bobs_again
    assert [bobs, cys].count(waiting) == 1
    assert (Duel.objects.count(), Game.objects.count()) == (2, 3)


def test_two_games_that_end_together_finish_the_duel():
    ada, bob = people("ada", "bob")
    duel = challenge(ada, bob)
    at_once(*(partial(make.play, game, ["resign"]) for game in (begin(duel, ada), begin(duel, bob))))
    assert Duel.objects.get().outcome == "draw"


def test_both_asking_for_a_rematch_get_the_same_one():
    players = people("ada", "bob")
    duel = decided(*players)
    assert len(set(at_once(*(partial(challenges.rematch, duel.pk, each) for each in players)))) == 1


def test_a_login_and_a_block_during_challenges_leave_no_forbidden_pair():
    ada, pest = people("ada", "pest")
    guest, link = make.guest(), challenge(ada)
    make.stock(MODE)
    at_once(
        trying(attempts.attempt, link.pk, guest),
        partial(merge_guest, guest, ada),
        partial(challenge, pest, ada),
        partial(block, ada, pest),
    )
    assert Duel.objects.get(pk=link.pk).opponent is None
    assert Duel.objects.get(challenger=pest).hidden
