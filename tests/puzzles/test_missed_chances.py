"""Puzzles from a player's own reviewed games."""

import re

import pytest
import time_machine

from games.engine import parse_action
from games.models import Deal
from games.play.endings import resign
from games.play.state import states_of
from puzzles.actions import ask_for_missed_chances
from puzzles.audit import check_puzzles
from puzzles.engine.rules import Goal
from puzzles.mining.missed import missed_chances
from puzzles.missed_chances import search_a_game
from puzzles.models import GameToSearch, OwnPuzzle
from reviews.actions import request_review
from reviews.leases import work_on_a_review
from tests import factories as make
from tests.reviews.scenes import COIN_TOSS, played
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db


def dealt_too_soon(player=None):
    game = resign(make.play(make.game(player), ["deal", "deal"]))
    ask_for_missed_chances(game)
    return game


def test_a_review_makes_a_private_unrated_puzzle_of_an_early_resignation(api, visit):
    game = played(COIN_TOSS, ["resign"])
    request_review(game, make.account(), "127.0.0.1")
    while work_on_a_review():
        pass
    assert search_a_game()
    assert not search_a_game()
    owner = api(game.player)
    [puzzle] = owner.get("/api/v1/puzzles/?set=own").json()["results"]
    assert (puzzle["goal"], puzzle["origin"]) == (
        "turn_card",
        {"game": game.pk, "seq": 0, "played": "resign"},
    )
    address, line = f"/puzzles/{puzzle['id']}/", {"line": puzzle["solution"]}
    for other in (make.account(), None):
        assert api(other).get(f"/api/v1{address}").status_code == visit(other).get(address).status_code == 404
    assert api(make.account()).post(f"/api/v1{address}attempts/", line).status_code == 404
    answer = owner.post(f"/api/v1{address}attempts/", line).json()
    assert (answer["solved"], answer["rated"]) == (True, False)
    assert owner.get("/api/v1/me/puzzles/").json()["own_waiting"] == 0
    assert list(check_puzzles()) == []


def test_a_sealed_game_is_not_searched_until_it_opens():
    game = dealt_too_soon()
    Deal.objects.filter(pk=game.deal_id).update(sealed_until=make.ahead(hours=1))
    assert not search_a_game()
    assert not OwnPuzzle.objects.exists()
    with time_machine.travel(make.ahead(hours=2)):
        assert search_a_game()
        assert OwnPuzzle.objects.exists()


def test_a_puzzle_holds_only_the_cards_that_were_face_up_and_is_made_once():
    game = dealt_too_soon()
    search_a_game()
    made = list(OwnPuzzle.objects.all())
    positions = [state.play.position for state in states_of(game)]
    for own in made:
        face_up = [card for column in positions[own.seq].columns for card in column.up]
        assert re.findall("[A2-9TJQK][SHDC]", own.text) == face_up
    ask_for_missed_chances(game)
    search_a_game()
    assert made
    assert list(OwnPuzzle.objects.all()) == made


def test_the_puzzles_follow_a_guest_who_logs_in_and_none_is_made_for_a_deleted_player():
    guest, account = make.guest(), make.account()
    dealt_too_soon(guest)
    merge_guest(guest, account)
    search_a_game()
    assert account.own_puzzles.exists()
    dealt_too_soon(account)
    delete_account(account)
    search_a_game()
    assert not OwnPuzzle.objects.exists()
    assert not GameToSearch.objects.exists()


def test_filling_a_column_in_order_to_deal_is_no_missed_chance():
    position = make.dealt().start
    piles = ["", "AS KS QS", *["KS AS"] * 5]
    columns = tuple(position.columns[0]._replace(down=(), up=tuple(pile.split())) for pile in piles)
    before = position._replace(columns=columns)
    after = before.after(parse_action("2-1"))
    assert [puzzle.goal for _, puzzle in missed_chances([after], ["deal"])] == [Goal.EMPTY_COLUMN]
    assert list(missed_chances([before, after], ["2-1", "deal"])) == []
