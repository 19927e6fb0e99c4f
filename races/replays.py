"""A finished race in full: its deal, and what everyone did with it."""

import msgspec
from django.utils.translation import gettext as _

from games.deals.proof import WholePosition, proof_of
from games.models import still_sealed
from games.play.state import logs_of
from games.schemas import LogEntry
from infra import clock
from races.ghosts.recordings import as_log
from races.models import Race


class SeatLog(msgspec.Struct):
    seat: int
    entries: list[LogEntry]


class RaceReplay(msgspec.Struct):
    position: WholePosition
    logs: list[SeatLog]


def replay_of(race_id: str) -> RaceReplay:
    race = Race.objects.select_related("deal").filter(pk=race_id).first()
    if not (race and race.deal and race.starts_at and race.deadline and race.ended_at):
        raise still_sealed(_("This deal's cards stay hidden until the race is over."))
    seats = list(race.seats.select_related("game").order_by("number"))
    played = logs_of(seat.game for seat in seats if seat.game)
    lasted_ms = clock.ms_between(race.starts_at, race.deadline)
    logs = []
    for seat in seats:
        log = played[seat.game_id] if seat.game_id else as_log(seat.recording or (), lasted_ms)
        logs.append(SeatLog(seat.number, [LogEntry(*entry) for entry in log]))
    return RaceReplay(proof_of(race.deal).position, logs)
