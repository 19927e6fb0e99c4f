"""What the API says of a club and of the people in it."""

import msgspec


class Named(msgspec.Struct):
    """A player. `player` is the handle. `display_name` is what to show, and tells look-alikes apart."""

    player: str
    display_name: str
    player_kind: str
    has_profile: bool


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
