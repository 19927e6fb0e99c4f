"""The game page, as the server sends it."""

from tests import factories


def test_a_game_page_is_for_its_player_until_it_is_unsealed(client, db):
    game = factories.game()
    url = game.get_absolute_url()
    assert client.get(url).status_code == 404
    client.force_login(factories.account())
    assert "log in" in client.get(url).text
    assert client.get(url).status_code == 404
    factories.win(game)
    assert client.get(url).url == f"{url}replay/"


def test_a_game_page_holds_the_commitment_and_no_unseen_card(client, db):
    game = factories.game(mode="spiderette-4")
    client.force_login(game.player)
    page = client.get(game.get_absolute_url()).text
    shown = {card for column in game.deal.start.columns for card in column.up}
    assert {card for card in game.deal.start.cards() if f'"{card}"' in page} == shown
    assert game.deal.commitment in page
    assert game.deal.salt not in page
