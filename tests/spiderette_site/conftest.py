import pytest


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.get_closest_marker("last") is not None)


@pytest.fixture
def new_site(tmp_path):
    """The environment of an embedded site that has never been started."""
    return {"SPIDERETTE_DATA_DIR": tmp_path / "data", "DATABASE_URL": "", "REDIS_URL": ""}
