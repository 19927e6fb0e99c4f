import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission

from accounts.models import Player
from games.models import Deal, Entry, Game
from games.policies import Policy
from tests.factories import account, ahead, game, win
from tests.races.scenes import finished

pytestmark = pytest.mark.django_db
GAMES = "/admin/games/game/"


@pytest.fixture
def operator(client):
    client.force_login(Player.objects.create_superuser("admin"))
    return client


def listed(client, **query):
    return list(client.get(GAMES, query).context["cl"].result_list)


def act(client, action, *games):
    return client.post(GAMES, {"action": action, "_selected_action": [each.pk for each in games]})


def test_games_are_found_by_id_address_player_and_state(operator):
    flagged, unfinished = win(game(account("Åse"))), game()
    for term in (flagged.id, f"https://cards.example/games/{flagged.id}/", "åSE"):
        assert listed(operator, q=term) == [flagged]
    assert listed(operator, q="nobody") == []
    assert listed(operator, state="flagged") == [flagged]
    assert (
        listed(operator, state="unfinished") == listed(operator, player=unfinished.player_id) == [unfinished]
    )


def test_voiding_and_restoring_reach_the_games_policy_and_leave_the_log(operator, monkeypatch):
    won, unfinished, heard = win(game()), game(), []

    def hear(policy, games):
        heard.extend((game, game.voided) for game in games)

    monkeypatch.setattr(Policy, "after_voiding", hear)
    act(operator, "void", won, unfinished)
    assert (listed(operator, state="voided"), listed(operator, state="flagged")) == ([won], [])
    act(operator, "restore", won)
    assert listed(operator, state="voided") == listed(operator, state="flagged") == []
    assert heard == [(won, True), (won, False)]
    assert Entry.objects.count() == won.seq
    assert "Voided this game" in operator.get(f"{GAMES}{won.pk}/history/").text


def test_a_flag_can_be_dismissed(operator):
    act(operator, "dismiss_flag", win(game()))
    assert Game.objects.get().suspicion == ""


def test_a_sealed_deal_shows_neither_cards_nor_a_winners_moves(operator):
    won = win(game(kind="daily"))
    page = f"{GAMES}{won.pk}/change/"
    moves = re.compile(r"\b\d-\dx\d\b")
    assert moves.search(operator.get(page).text)
    Deal.objects.update(sealed_until=ahead(hours=1))
    for text in (operator.get(page).text, operator.get(GAMES).text):
        assert not moves.search(text)
        assert not re.search(r"\b[2-9TJQK]S\b", text)
        assert won.deal.salt not in text
    assert not any(map(admin.site.is_registered, (Deal, Entry)))
    for probe in ("deal__position__icontains", "deal__line__0", "entries__action"):
        assert operator.get(GAMES, {probe: "deal"}).status_code == 400


def test_no_game_can_be_added_edited_or_deleted(operator):
    won = win(game())
    before = Game.objects.values().get()
    for path in ("add/", f"{won.pk}/change/", f"{won.pk}/delete/"):
        assert operator.post(GAMES + path, {"score": 999, "post": "yes"}).status_code == 403
    operator.post(GAMES, {"action": "delete_selected", "_selected_action": won.pk, "post": "yes"})
    assert Game.objects.values().get() == before


def test_staff_who_may_only_look_cannot_void(client):
    looker = account(is_staff=True)
    looker.user_permissions.add(Permission.objects.get(codename="view_game"))
    client.force_login(looker)
    act(client, "void", won := win(game()))
    assert (listed(client), listed(client, state="voided")) == ([won], [])
    assert 'value="void"' not in client.get(f"{GAMES}{won.pk}/change/").text


def test_the_list_takes_a_fixed_number_of_queries(operator, django_assert_num_queries):
    for _ in range(5):
        game()
    with django_assert_num_queries(5):
        operator.get(GAMES)


def test_a_rows_own_page_offers_the_actions_that_apply_and_comes_back(operator):
    def offered(page):
        return re.findall(r'<input type="hidden" name="action" value="(\w+)"', page.text)

    won, race = win(game()), finished(account(), account())
    for listing, row, before, after in (
        (GAMES, won, ["void", "dismiss_flag"], ["restore"]),
        ("/admin/races/race/", race, ["void"], ["restore"]),
        ("/admin/accounts/player/", won.player, ["ban", "refund"], ["unban", "refund"]),
    ):
        assert offered(operator.get(f"{listing}{row.pk}/change/")) == before
        form = {"action": before[0], "_selected_action": row.pk, "from_row": ""}
        assert offered(operator.post(listing, form, follow=True)) == after
    assert offered(operator.get(f"{GAMES}{game().pk}/change/")) == []
