import pytest

from tests.journeys.visitor import Visitor


@pytest.fixture
def arrive(open_page):
    """`arrive(server, device, path)` is a new visitor, logged in as nobody."""
    visitors = []

    def visitor(server, device, path="/"):
        page = open_page(server, reduced_motion="reduce", **device)
        visitors.append(Visitor(page, f"http://lan.test:{server.port}{path}"))
        return visitors[-1]

    yield visitor
    assert [complaint for each in visitors for complaint in each.complaints] == []
