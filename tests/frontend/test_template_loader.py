import pytest

from tests import factories
from tests.daily import scenes as daily


@pytest.fixture
def unfolded(settings):
    """Switches to Django's own loader."""

    def switch():
        (engine,) = settings.TEMPLATES
        options = engine["OPTIONS"] | {"loaders": ["django.template.loaders.app_directories.Loader"]}
        settings.TEMPLATES = [engine | {"OPTIONS": options}]

    return switch


def test_pages_are_what_djangos_loader_gives_for_each_visitor_and_language(
    visit, unfolded, monkeypatch, time_machine
):
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: "token")
    game = daily.won(factories.account())
    time_machine.move_to(game.starts_at, tick=False)

    def pages():
        return [
            visit(player).get(path, headers={"Accept-Language": language}).text
            for player in (game.player, None)
            for language in ("de", "en")
            for path in ("/", "/races/", "/learn/", game.get_absolute_url())
        ]

    folded = pages()
    unfolded()
    assert folded == pages()
    assert len(set(folded)) == len(folded)
