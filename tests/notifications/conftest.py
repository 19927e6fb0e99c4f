from tests.tournaments.conftest import clock

__all__ = ["clock"]
