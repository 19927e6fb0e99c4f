import pytest

from leaderboards import sections
from leaderboards.actions import points


@pytest.fixture(autouse=True)
def _small_sections(monkeypatch):
    """A handful of players then split sections, and take several slices to settle."""
    monkeypatch.setattr(sections, "LARGEST", 4)
    monkeypatch.setattr(points, "SLICE", 2)
