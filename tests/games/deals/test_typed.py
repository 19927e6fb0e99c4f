"""Deals as people type them."""

import json
import random

import pytest

from games.deals.reading import position_in_text
from games.deals.typed import as_typed
from games.engine import MODES, BadNotation, position_to_json, shuffled
from tests import factories as make
from tests.daily.scenes import program
from tests.positions import composed
from tests.processes import spiderette

DEAL = shuffled(MODES["spiderette-4"], random.Random(1))


def typed(position=DEAL, column="{down} {up}", between=" ", stock="Stock: {}"):
    lines = [
        column.format(number=number, down=between.join(down), up=between.join(up))
        for number, (down, up) in enumerate(position.columns, 1)
    ]
    return "\n".join([*lines, stock.format(between.join(position.stock))])


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_fresh_deal_needs_no_mode_and_no_marks(mode):
    position = shuffled(mode, random.Random(2))
    assert position_in_text(typed(position)) == position_in_text(as_typed(position)) == position


@pytest.mark.parametrize(
    "text",
    [
        typed(column="{down} | {up}"),
        typed(column="{number}: {down} / {up}", between=", "),
        typed(column="Column {number}\t[{down}] {up}", stock="STOCK\n{}"),
        typed(column="{number}) ({down}) {up}", between=""),
        typed(column="[{down}] {up}"),
        "\n\n".join(typed().split("\n")[-1:] + typed().split("\n")[:-1]),
        json.dumps(position_to_json(DEAL)).replace("down", "Down").replace("stock", "STOCK "),
        typed().lower().replace("\n", "\r\n\r\n"),
        typed(stock="stock：{}")
        .replace("T", "10")
        .translate(str.maketrans({"S": "♠️", "H": "♥", "D": "♦", "C": " ♣"})),
        f"\ufeff```\nSpiderette, 4 suits\n{typed()}\n```\n",
    ],
)
def test_the_usual_ways_of_typing_give_the_same_deal(text):
    assert position_in_text(text) == DEAL


LATE = "AS 2S | 4S 3S\n-\n5S 6S 7S\n8S\n9S\nTS JS\nQS KS\nStock: none"


def test_a_game_under_way_is_read_with_its_mode_and_marks():
    expected = composed(
        "spiderette-1", "AS 2S / 4S 3S", "", "5S 6S 7S", "8S", "9S", "TS JS", "QS KS", runs="SSS"
    )
    assert position_in_text(f"Mode: spiderette-1\n{LATE}") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (typed().replace("\n", " joker\n", 1), "line 1: 'joker' is not a card"),
        (f"{typed()}\nand good luck", "line 9: 'and' is not a card"),
        (f"{typed()}\n\nKS", 'line 10: This deal has no "Stock:" line'),
        (typed().partition("\n")[2], "has 6 columns"),
        (typed(column="2: {down} {up}"), "Column 1 should come here"),
        (typed()[:-3], "The stock holds 23 cards"),
        (f"spider-4\n{typed()}", "spider-4 has 10"),
        (LATE, "fit more than one mode"),
        ("spiderette-1\n" + LATE.replace("|", ""), "no fresh deal"),
        (f"{typed()}\n\n{typed()}", "this text holds 2"),
        ("hello", "line 1: 'hello' is not a card"),
        ("Stock:\n" + "AS 2S\n" * 9, "A stock that takes several lines goes after the columns"),
        (json.dumps(position_to_json(DEAL)).replace('"down"', '"dwon"'), "Column 2 has cards under 'dwon'"),
        (json.dumps(position_to_json(DEAL)).replace('"up"', '"top": "AS", "up"'), "cards under 'top'"),
        (f"// exported\n{json.dumps(position_to_json(DEAL))}", "line 1: This is not JSON"),
        ('{"mode": "spiderette-4"}', 'has no "columns"'),
        ('{"stock": ["AS"], "stock": []}', "'stock' comes twice"),
        (
            json.dumps(position_to_json(DEAL)).replace('"up"', '"top": ["AS"], "up"', 1),
            "Column 1 has cards under 'top'",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_shows_an_example(text, cause):
    with pytest.raises(BadNotation, match=r"6H.*…") as refusal:
        position_in_text(text)
    assert cause in str(refusal.value)


def test_the_commands_read_typed_deals():
    done = spiderette("solve", "--seconds", "0.05", stdin=f"{typed()}\n\nspiderette-1\n{LATE}".encode())
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)


@pytest.mark.django_db
def test_the_api_reads_a_typed_deal_and_refuses_what_it_would_have_to_drop():
    client = program(make.account())

    def start(**body):
        return client.post("/api/v1/games/", {"position": typed(), **body}, "application/json").json()

    assert start()["mode"] == start(mode="spiderette-4", difficulty=None)["mode"] == "spiderette-4"
    assert "That deal is of spiderette-4" in start(mode="spider-1")["message"]
    assert "fresh deal" in start(difficulty="easy")["message"]
