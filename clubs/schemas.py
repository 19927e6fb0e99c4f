"""What the API says of a club and of the people in it."""

from datetime import date, datetime

import msgspec


class Named(msgspec.Struct):
    """A player. `player` is the handle. `display_name` is what to show, and tells look-alikes apart."""

    player: str
    display_name: str
    player_kind: str
    has_profile: bool


class SeenSeason(msgspec.Struct):
    """A season's dates and rules."""

    name: str
    """What stands for it in an address."""
    length: str
    """`week`, `month` or `dates`."""
    first_day: date
    last_day: date
    ends_at: datetime
    modes: list[str]
    weekdays: list[int]
    """The days of the week that count. Monday is 1."""
    best: int | None
    """How many of each member's best days count, or null for all."""


class SeenClub(msgspec.Struct):
    """A club, with your `role` in it. While you wait for approval, `role` and all after it are null."""

    id: str
    name: str
    needs_approval: bool
    role: str | None = None
    code: str | None = None
    invitation_url: str | None = None
    members: int | None = None
    modes: list[str] | None = None
    notice: str | None = None
    season: SeenSeason | None = None
    next_season: SeenSeason | None = None


class ClubList(msgspec.Struct):
    results: list[SeenClub]
    next: None = None


class Outsider(msgspec.Struct):
    """Someone who waits to join, or is barred."""

    player: str
    display_name: str
    player_kind: str


class OutsiderList(msgspec.Struct):
    results: list[Outsider]
    next: None = None
