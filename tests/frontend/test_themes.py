"""The light and the dark theme, and browsers that would force their own."""

from tests.frontend.game.scenes import choices, sit

LIGHT, DARK = "rgb(246, 241, 230)", "rgb(13, 23, 25)"


def test_the_chosen_theme_comes_before_the_systems(server, open_page):
    page = open_page(server)
    page.goto("/learn/")
    shown = []
    for system in ("light", "dark"):
        page.emulate_media(color_scheme=system)
        for theme in ("auto", "light", "dark"):
            page.locator("html").evaluate("(root, theme) => (root.dataset.theme = theme)", theme)
            shown.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert shown == [LIGHT, LIGHT, DARK, DARK, LIGHT, DARK]


def test_forced_dark_mode_leaves_a_card_as_it_is_in_either_theme(server, open_page):
    page = sit(open_page, server, choices(), color_scheme="dark").page
    card, devtools = page.locator('[data-card="7H"]'), page.context.new_cdp_session(page)
    box = card.bounding_box()
    paper = {"x": box["x"] + 4, "y": box["y"] + box["height"] - 12, "width": 2, "height": 2}

    def is_recoloured():
        pictures = set()
        for forced in (False, True):
            devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": forced})
            pictures.add(page.screenshot(clip=paper))
        return len(pictures) > 1

    for theme in ("auto", "light"):
        page.locator("html").evaluate("(root, theme) => (root.dataset.theme = theme)", theme)
        assert not is_recoloured(), theme
    card.evaluate("(card) => (card.style.colorScheme = 'light')")
    assert is_recoloured(), "the mode is really on"
