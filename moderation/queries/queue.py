"""The queue, with each case's evidence in plain words. Moderators play too, so it shows no card."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.timesince import timesince

from accounts.models import Player
from games.engine import Status
from games.models import Game, Trace
from infra import clock
from moderation.models import Act, Case, Reason

_LATEST_GAMES = 3


class Fact(NamedTuple):
    text: str
    url: str = ""
    """The address of a replay that shows it."""
    quote: str = ""
    """A reporter's own words."""


def open_cases() -> QuerySet[Case]:
    """Returns the open cases, most urgent first."""
    cases = Case.objects.filter(closed_by=None).order_by("-urgency", "pk")
    return cases.select_related("player", "game__deal", "game__player", "club", "tournament")


def title_of(case: Case) -> str:
    if case.about == Case.About.RESULT:
        assert case.player
        return f"{'A result' if case.game else 'The results'} of {case.player.name_for_staff}"
    if case.about == Case.About.NAME:
        assert case.player
        shown = case.player.private_display_name
        return f"The name of {case.player}" + (f", shown as “{shown}”" if shown else "")
    return f"The {case.about} “{case.club or case.tournament}”"


def acts_for(case: Case) -> list[Act.Kind]:
    """Returns the acts to offer for a case: those that would change something."""
    player, game, of_name = case.player, case.game, case.about == Case.About.NAME
    apt = {
        Act.Kind.VOID: game and game.finished and not game.voided,
        Act.Kind.REFUND: case.about == Case.About.RESULT and player and not player.cheated,
        Act.Kind.RESET_HANDLE: of_name and player and player.has_own_handle,
        Act.Kind.RESET_DISPLAY_NAME: of_name and player and player.display_name,
        Act.Kind.BAN: of_name and player and player.is_active,
        Act.Kind.RESET_CLUB: case.club,
        Act.Kind.RESET_TOURNAMENT: case.tournament,
        Act.Kind.DISMISS: True,
    }
    return [kind for kind, fits in apt.items() if fits]


def evidence_of(case: Case) -> Iterator[Fact]:
    reasons = list(case.reasons.select_related("reporter").order_by("pk"))
    for reason in reasons:
        yield from _facts_of(reason)
    if case.game:
        yield _game("The game", case.game)
        yield from _shared_address(case.game)
    elif case.about == Case.About.RESULT and not any(reason.kind == Reason.Kind.LUCK for reason in reasons):
        ranked = Game.objects.ranked().filter(player=case.player).order_by("-created_at")
        yield from (_game("A recent game", game) for game in ranked[:_LATEST_GAMES])
    if case.player:
        yield _player(case.player)


def _facts_of(reason: Reason) -> Iterator[Fact]:
    if reason.kind == Reason.Kind.REPORT:
        then = f", when it was “{name}”" if (name := reason.details.get("name")) else ""
        who = reason.reporter.name_for_staff if reason.reporter else "someone who has left"
        age = timesince(reason.at, clock.now(), depth=1)
        yield Fact(f"Reported by {who}, {age} ago{then}.", quote=reason.text)
        return
    yield Fact(reason.text)
    if other := reason.details.get("other"):
        game = Game.objects.filter(pk=other).first()
        yield (
            _game("The other game", game) if game else Fact("The other game has been deleted by its player.")
        )
    for game in Game.objects.filter(pk__in=reason.details.get("games", ())).order_by("-luck"):
        yield _game("Among the luckiest", game)


def _game(label: str, game: Game) -> Fact:
    outcome = "won" if game.status == Status.WON else f"{game.status} at {game.progress}%"
    notes = [f"{outcome} after {game.moves} moves and {clock.format_time(game.elapsed_ms)}"]
    notes += [f"luck {game.luck:+.1f}"] if game.luck else []
    notes += ["voided"] * game.voided + ["the replay is still sealed"] * game.sealed
    about = f"{game.player.name_for_staff}, {game.policy.label.lower()}, {game.get_mode_display()}"
    text = f"{label}: {about}; {'; '.join(notes)}."
    return Fact(text, "" if game.sealed else reverse("replay", args=[game.pk]))


def _shared_address(game: Game) -> Iterator[Fact]:
    traces = Trace.objects.filter(deal_id=game.deal_id)
    alike = traces.filter(address__in=traces.filter(game_id=game.pk).values("address"))
    if count := alike.exclude(game_id=game.pk).values("game_id").distinct().count():
        yield Fact(
            f"Other games on this deal from the same network address: {count}. "
            "By itself that proves nothing, since a family or a class shares one."
        )


def _player(player: Player) -> Fact:
    ranked = Game.objects.ranked().filter(player=player).count()
    state = "" if player.is_active else ", and is banned"
    age = timesince(player.created_at, clock.now(), depth=1)
    return Fact(f"This {player.kind} is {age} old{state}. Ranked games: {ranked:,}.")
