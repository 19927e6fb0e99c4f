import pytest


@pytest.fixture(autouse=True)
def _always_quick_hashes(quick_hashes):
    pass
