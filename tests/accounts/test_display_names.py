import pytest

from accounts.display_names import shown_names
from accounts.models import Player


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
