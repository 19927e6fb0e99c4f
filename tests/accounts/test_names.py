from urllib.parse import quote

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts import actions
from accounts.models import Player
from accounts.naming import rules
from infra.problems import Problem
from tests.factories import guest
from workflows import naming

pytestmark = pytest.mark.django_db


def refusal(name):
    with pytest.raises(Problem) as caught:
        actions.available_handle(name)
    return caught.value


def test_ordinary_names_in_any_script_can_all_be_had():
    wanted = "alice bob_1 player-3f9a12 Åse Ase 李明 Иван Νίκος"
    wanted += " محمد राम 김철수 やまだ太郎 Li明 j.doe 007 Botond Talbot modest"
    for name in wanted.split():
        assert Player.objects.create_user(actions.available_handle(name)).username == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("alice", "ALICE"),
        ("Bill", "BiII"),
        ("bob", "b0b"),
        ("BOB", "ВОВ"),
        ("coco", "сосо"),
        ("mary", "rnary"),
        ("Åse", "A\u030ase"),
        ("Иван", "иВАН"),
        ("strasse", "Straße"),
        ("alice", "ａｌｉｃｅ"),
    ],
)
def test_a_name_is_taken_in_every_case_and_look_alike(first, second):
    Player.objects.create_user(first)
    assert refusal(second).code == "name_taken"
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username=second)])


def test_no_name_passes_for_a_label_of_the_site():
    labels = "Guest-7K2M guest42 GUEST gue\u0455t-1 Bot-Ada b0t7 AdaBot ada_bot"
    labels += " Ghost_x Deleted-1 admin ADMlN MOD-joe the.staff you"
    assert {refusal(name).code for name in labels.split()} == {"bad_name"}
    assert refusal(guest().username).code == "bad_name"
    assert refusal(Player.objects.create_bot("Ada").username).code == "bad_name"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a", "2 to 30"),
        ("a" * 31, "2 to 30"),
        ("a b", "space"),
        ("a/b", "solidus"),
        ("..", "starts with"),
        ("-sum", "starts with"),
        ("<b>x", "less-than"),
        ("al\u200bice", "zero width"),
        ("al\u202eice", "override"),
        ("al\u3164ice", "filler"),
        ("al\x00ice", "U+0000"),
        ("z" + "\u0336" * 9, "an accent"),
        ("\u0430lice", "mix alphabets"),
    ],
)
def test_a_refused_name_says_why(name, cause):
    assert cause in refusal(name).message


@settings(max_examples=300)
@given(st.text(min_size=2, max_size=4))
def test_an_accepted_name_is_one_visible_path_segment(text):
    name = Player.normalize_username(text)
    try:
        rules.check_handle(name)
    except Problem:
        return
    assert name.isprintable()
    assert not set(name) & set("/\\?#%<>\"'&=+@ ")
    assert quote(name) not in (".", "..")


def test_the_loser_of_a_race_for_a_name_is_told_that_it_is_taken(monkeypatch):
    monkeypatch.setattr(naming.NEW_ACCOUNTS, "spend", lambda _: Player.objects.create_user("ALICE"))
    with pytest.raises(Problem, match="is taken"):
        naming.sign_up("alice", "correct horse battery", visitor=None, client="")


def test_renaming_frees_the_old_name_and_claims_the_new(alice):
    naming.rename(alice, "Alice")
    naming.rename(alice, "carol")
    assert actions.available_handle("alice") == "alice"
    assert refusal("CAROL").code == "name_taken"


def test_an_operator_may_be_called_admin_but_obeys_the_other_rules(alice):
    call_command("createsuperuser", "--noinput", "--username", "admin")
    assert Player.objects.get(username="admin").is_superuser
    for name, cause in [("ALlCE", "taken"), ("Guest-1", "guest"), ("a/b", "solidus")]:
        with pytest.raises(CommandError, match=cause):
            call_command("createsuperuser", "--noinput", "--username", name, "--email", "a@example.org")
