"""A stranger's way to their first move, which a test and `benchmarks.table` both weigh."""

IS_READY = """() => navigator.serviceWorker.controller
  && JSON.parse(localStorage["spiderette.offline.stock"] ?? "{}").at > 0"""


def go_to_the_first_move(page):
    """Stays on the home page until all is stored for offline play, and then opens the daily's table."""
    page.goto("/")
    page.wait_for_function(IS_READY)
    page.locator("[data-daily]:visible").first.click()
    page.locator("#board [data-card]").first.wait_for()
    page.wait_for_load_state("networkidle")
