import random
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.engine import (
    MODES,
    RANKS,
    BadNotation,
    Command,
    Move,
    Play,
    Refusal,
    parse_action,
    parse_card,
    parse_mode,
    position_from_json,
    position_to_json,
    shuffled,
)
from tests.positions import quick

DEAL = shuffled(MODES["spiderette-4"], random.Random(1))

JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(DEAL.stock),
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.sampled_from(["up", "down", "x"]), inner),
    max_leaves=10,
)


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10 h ", "T♥", "10♡", "T♥\ufe0f", "ＴＨ"])
def test_cards_are_read_forgivingly(text):
    assert parse_card(text) == "TH"


@pytest.mark.parametrize("value", ["", "T", "1H", "11H", "HT", "TX", "THH", 10, None, ["TH"]])
def test_what_is_not_a_card_is_refused(value):
    with pytest.raises(BadNotation, match="is not a card"):
        parse_card(value)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("3-5", Move(2, 4)),
        ("3-5x1", Move(2, 4)),
        (" 3 - 10 X 4\r\n", Move(2, 9, 4)),
        ("3–5×2", Move(2, 4, 2)),
        (" Deal ", Command.DEAL),
    ],
)
def test_actions_are_read_forgivingly(text, action):
    assert parse_action(text) == action


def test_modes_are_read_forgivingly():
    assert parse_mode(" Spider-2 ") is MODES["spider-2"]


def test_a_position_typed_loosely_is_written_back_in_the_one_form():
    data = position_to_json(DEAL)
    data["stock"] = [f" {card.replace('T', '10').lower()}" for card in data["stock"]]
    data["note"] = "an unknown key"
    del data["columns"][0]["down"]
    assert position_to_json(position_from_json(data)) == position_to_json(DEAL)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda d: d.pop("stock"), 'no "stock"'),
        (lambda d: d.update(mode="klondike"), "'klondike' is not a mode"),
        (lambda d: d.update(mode="spider-4"), "7 columns; spider-4 has 10"),
        (lambda d: d.update(mode="spiderette-2"), "[DC] does not belong in spiderette-2"),
        (lambda d: d.update(columns="many"), "must be a list of 7 columns"),
        (lambda d: d.update(columns=[[]] * 7), "Column 1 must be an object"),
        (lambda d: d["stock"].pop(), "stock holds 23 cards; .* 24, 17, 10, 3 or 0"),
        (lambda d: d["columns"][2]["up"].append("1S"), "Column 3: '1S' is not a card"),
        (lambda d: d["columns"][2]["up"].append("9D"), r"\(too many: 9D\)"),
        (lambda d: d["columns"][2]["down"].pop(), rf"\(missing: {DEAL.columns[2].down[-1]}\)"),
        (
            lambda d: d["columns"][1]["down"].append(d["columns"][1]["up"].pop()),
            "Column 2 ends in a face-down",
        ),
    ],
)
def test_an_impossible_position_names_its_cause(spoil, cause):
    data = position_to_json(DEAL)
    spoil(data)
    with pytest.raises(BadNotation, match=cause):
        position_from_json(data)


def test_a_whole_run_cannot_lie_on_the_table():
    columns = [{"up": [rank + "S" for rank in reversed(RANKS)]}] + [{}] * 6
    with pytest.raises(BadNotation, match="Column 1 ends in a whole run"):
        position_from_json({"mode": "spiderette-1", "columns": columns, "stock": []})


@quick(200)
@given(JSON | st.text() | st.text("0123456789-x– ×٣²", max_size=12))
@example("1-" + "9" * 5000)
@example("\ud800")
def test_any_action_is_played_or_refused_with_a_short_sendable_message(value):
    try:
        assert Play.begin(DEAL).after_all([value]) != Play.begin(DEAL)
    except Refusal as refusal:
        assert len(refusal.message.encode()) < 300  # noqa: PT017


def slots(data):
    """Every (container, key) in a JSON document."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    return [slot for key in keys for slot in [(data, key), *slots(data[key])]]


@quick(200)
@given(st.lists(st.tuples(st.integers(0, 999), JSON), min_size=1, max_size=2))
def test_a_damaged_position_is_refused_or_still_holds_a_whole_deck(changes):
    data = position_to_json(DEAL)
    for index, value in changes:
        places = slots(data)
        container, key = places[index % len(places)]
        container[key] = value
    with suppress(BadNotation):
        assert sorted(position_from_json(data).cards()) == sorted(DEAL.mode.deck)


@quick(50)
@given(JSON)
def test_arbitrary_json_is_not_a_position(value):
    with pytest.raises(BadNotation):
        position_from_json(value)


def test_input_nested_too_deeply_to_print_is_still_refused():
    value = []
    for _ in range(2000):
        value = [value]
    with pytest.raises(Refusal):
        parse_action(value)
    with pytest.raises(BadNotation):
        position_from_json({"mode": value, "columns": [], "stock": []})
