import pytest


@pytest.fixture(autouse=True)
def _always_small_sections(small_sections):
    pass
