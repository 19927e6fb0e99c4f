import random
from itertools import accumulate, permutations
from statistics import fmean

import pytest

from games.engine import MODES, Command, Move, Play, shuffled
from games.player.foresight import best_run, foresight, payout
from games.player.levels import GLANCE, LEVELS
from games.player.luck import first_sightings, possible_chances
from games.player.never_seen import NeverSeen
from games.player.playing import ComputerPlayer, play_out
from games.solver.solving import solve
from tests.positions import composed, with_unseen_shuffled

FOUR_HIDDEN = composed(
    "spiderette-1",
    "JS / 5S",
    "2S 5S",
    "3S 9S JS 6S",
    "4S 8S TS 4S KS",
    "3S 8S 7S 2S KS",
    "7S QS TS AS",
    "9S",
    stock="6S QS AS",
    runs="SS",
)


def history(start, actions):
    return [play.position for play in accumulate(actions, Play.after, initial=Play.begin(start))]


def test_a_card_is_seen_for_the_first_time_only_once():
    actions = [Move(0, 2), Command.UNDO, Move(0, 2), Command.DEAL, Command.RESTART, Command.DEAL]
    assert first_sightings(history(FOUR_HIDDEN, actions)) == [1, 4]


def test_over_all_orders_of_the_unseen_cards_a_turned_card_has_a_mean_payout_of_one():
    unseen = NeverSeen.after([FOUR_HIDDEN])
    deals = [unseen.refilled(FOUR_HIDDEN, cards) for cards in permutations(unseen.cards(FOUR_HIDDEN))]
    for action in (Move(0, 2), Command.DEAL):
        found = [possible_chances([deal], action, GLANCE) for deal in deals]
        assert len({chances[0] for chances in found}) > 1
        assert fmean(payout(chances, deal=False) for chances in found) == pytest.approx(1)


def test_a_card_known_by_elimination_after_an_undo_is_no_luck():
    assert (
        len(set(possible_chances(history(FOUR_HIDDEN, [Command.DEAL, Command.UNDO]), Move(0, 2), GLANCE)))
        == 1
    )


def test_cards_that_stay_hidden_have_no_say():
    deal = shuffled(MODES["spiderette-2"], random.Random(1))
    other = with_unseen_shuffled(deal.after(Command.DEAL), random.Random(2))
    columns = tuple(column._replace(up=column.up[:1]) for column in other.columns)
    twin = deal._replace(columns=columns, stock=deal.stock[:7] + other.stock)
    assert twin != deal
    assert possible_chances([twin], Command.DEAL, GLANCE) == possible_chances([deal], Command.DEAL, GLANCE)


def test_one_who_knows_the_cards_is_far_luckier_than_one_who_does_not():
    rng, scout, honest = random.Random(1), 0, 0
    for deal in (shuffled(MODES["spiderette-2"], rng) for _ in range(4)):
        line, steps = solve(deal, 30).line, play_out(deal, ComputerPlayer(LEVELS[4]))[1]
        scout += foresight(history(deal, line), list(map(str, line)))
        actions = [step.action for step in steps]
        honest += foresight(history(deal, actions), list(map(str, actions)))
    assert honest < 1 < scout


def test_a_long_honest_past_does_not_hide_the_latest_games():
    assert best_run([2, -1, 3, *[-1] * 50]) == (4, 3)
