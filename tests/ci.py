"""A pytest plugin for `.ci/run`, where everything is installed and so nothing may be skipped."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="Leave out what needs no second run.")


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        if item.get_closest_marker("for_release"):
            return False
        return _uses_database(item) or not config.getoption("database_only")

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def _uses_database(item):
    """Of the slow tests in a browser, only those marked `on_postgresql`."""
    if item.get_closest_marker("on_sqlite"):
        return False
    if "open_page" in item.fixturenames:
        return item.get_closest_marker("on_postgresql") is not None
    return "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db") is not None


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report
