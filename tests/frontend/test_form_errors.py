"""A page's refusal speaks of the form. Only programs are told a field's name in the API."""

import ast
import re

import pytest

from scripts import translations
from tests import factories as make

CUP = {"name": "Cup", "format": "live", "modes": ["spider-1"]}


@pytest.mark.parametrize(
    ("path", "body", "field", "shown"),
    [
        ("clubs/", {"name": "4B", "modes": []}, "modes", "Choose at least one mode."),
        ("clubs/", {"name": " "}, "name", "Name: This field may not be blank."),
        ("tournaments/", CUP | {"modes": []}, "modes", "Choose at least one mode."),
        ("tournaments/", CUP | {"round_seconds": 1}, "round_seconds", "Seconds for a round: Ensure"),
        ("tournaments/", CUP | {"starts_at": "2020-01-01T10:00"}, "starts_at", "That time has passed."),
        ("tournaments/", CUP | {"format": "swiss"}, "format", "The value of “format” cannot be used."),
    ],
)
def test_a_page_and_a_program_each_get_their_own_words(api, visit, path, body, field, shown):
    player = make.account()
    assert api(player).post(f"/api/v1/{path}", body).json()["message"].startswith(f"{field}: ")
    answer = visit(player).post(f"/api/v1/{path}", body, "application/json", headers={"X-CSRFToken": "x"})
    assert answer.json()["message"].startswith(shown)
    assert answer.json()["field"] == field


def test_a_page_with_a_bad_query_says_so_in_a_sentence(visit):
    assert "The value of “page” cannot be used." in visit().get("/leaderboards/?page=x").text


def test_no_message_has_a_fields_name_glued_on_where_bad_field_should_be_used():
    glued = [
        f"{path}:{node.lineno}"
        for path, *_ in translations.sources()
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.BinOp) and re.fullmatch(r"f?'[a-z_{}]+: '", ast.unparse(node.left))
    ]
    assert glued == []
