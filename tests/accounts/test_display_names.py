import pytest

from accounts.models import Player
from accounts.naming.display_names import shown_names
from accounts.naming.rules import clean_display_name
from infra.problems import Problem


def shown(*people):
    group = [Player(pk=pk, username=handle, display_name=name) for pk, (handle, name) in enumerate(people)]
    return list(shown_names(group).values())


def test_a_display_name_stands_in_for_the_handle():
    assert shown(("ada1", "Ada Lovelace"), ("bob", ""), ("cy", "Cy")) == ["Ada Lovelace", "bob", "Cy"]


@pytest.mark.parametrize(
    "twin", ["Bill Lee", "bill lee", "BiII Lee", "\u0412ill Lee", "Bill-Lée", "BillLee."]
)
def test_look_alikes_both_get_their_handle(twin):
    assert shown(("one", "Bill Lee"), ("two", twin)) == ["Bill Lee (one)", f"{twin} (two)"]


def test_a_display_name_cannot_pass_for_a_handle_in_the_group():
    assert shown(("ada", ""), ("eve", "Ada")) == ["ada", "Ada (eve)"]


def test_a_display_name_cannot_pass_for_a_name_with_its_handle():
    assert shown(("one", "Sam"), ("two", "Sam"), ("eve", "Sam (one)"))[2] == "Sam (one) (eve)"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("A\u030ase\u00a0Berg", "Åse Berg"),
        ("\u202eAda\u200b", "Ada"),
        ("山田\u3000太郎", "山田 太郎"),
        (" ", ""),
        *((name, name) for name in ("محمد علي", "अनिल कुमार", "O'Brien-Smith, Jr.", "李", "🦊", "x" * 40)),
        *((name, name) for name in ("Modesty Talbot", "Mo Diaz", "Christopher Guest", "Ann Stafford")),
    ],
)
def test_a_display_name_may_have_spaces_and_any_script(db, typed, stored):
    assert clean_display_name(typed) == stored


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Admin",
            "The Admin Team",
            "A d m i n",
            "Ädm1n",
            "\u0410dmin",
            "Ada (staff)",
            "ＭＯＤ Ada",
            "Ad\u200dmin",
        ),
        *(
            "Bot-Orb",
            "[BOT] Ada",
            "The Bot Orb",
            "Ada's ghost",
            "Guest-7K2M9QXA",
            "You",
            "Spiderette",
            "oak school",
        ),
    ],
)
def test_a_display_name_cannot_pose_as_staff_a_bot_or_the_site(db, settings, name):
    settings.SITE_NAME = "Oak School"
    with pytest.raises(Problem, match="could pass for"):
        clean_display_name(name)


def test_staff_may_carry_their_title_but_not_pass_for_a_bot(db):
    assert clean_display_name("Ada (staff)", staff=True) == "Ada (staff)"
    with pytest.raises(Problem, match="could pass for"):
        clean_display_name("Bot Ada", staff=True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("x" * 41, "at most 40"),
        ("a\x07b", "U\\+0007"),
        ("\u3164", "U\\+3164"),
        ("...", "at least one letter"),
    ],
)
def test_a_display_name_that_cannot_be_shown_is_refused_with_the_cause(db, name, cause):
    with pytest.raises(Problem, match=cause):
        clean_display_name(name)
