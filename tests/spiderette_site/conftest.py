import pytest


@pytest.fixture
def new_site(tmp_path):
    """The environment of an embedded site that has never been started."""
    return {"SPIDERETTE_DATA_DIR": tmp_path / "data", "DATABASE_URL": "", "REDIS_URL": ""}
