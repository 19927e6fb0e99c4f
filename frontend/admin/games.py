"""The operator's view of games. Operators play too, so it shows no deals, and no sealed game's moves."""

from collections.abc import Iterable
from functools import partial

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from accounts.credentials.authentication import require_player
from accounts.models import Player
from frontend.admin.base import ResultAdmin
from games.models import Game
from games.play.state import log_of
from games.policies import kind_choices
from infra import clock
from moderation.actions.flags import raise_due_flags
from moderation.models import Act
from workflows.moderating import act_on, restore_result


def _filter(name: str, tests: dict[str, tuple[str, Q]]) -> type[admin.SimpleListFilter]:
    """Builds a list filter. `tests` holds a label and a condition for each choice."""

    class Filter(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: object) -> Iterable[tuple[str, str]]:
            return [(choice, label) for choice, (label, _) in tests.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
            return queryset.filter(tests.get(self.value() or "", ("", Q()))[1])

    return Filter


_STATES = {
    "flagged": ("Flagged for review", ~Q(suspicion="") & Q(voided=False)),
    "voided": ("Voided", Q(voided=True)),
    "unfinished": ("Unfinished", Q(ended_at=None)),
}
_SUMMARY = ["played_by", "mode", "kind", "result", "moves", "time", "suspicion"]
_KINDS = {kind: (label, Q(kind=kind)) for kind, label in kind_choices()}


@admin.register(Game)
class GameAdmin(ResultAdmin[Game]):
    list_display = ["id", *_SUMMARY, "created_at"]
    list_filter = [_filter("state", _STATES), _filter("kind", _KINDS), "mode"]
    links = {"played_by": (Player, "handle")}
    player_path = "player"
    search_help_text = "A game's id or address, or a player's exact handle."
    actions = ["void", "restore", "dismiss_flag"]
    fields = [*_SUMMARY, "score", "progress", "is_clean", "starts_at", "ended_at", "log"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        # Prefetch, because with a join the database may scan the players first.
        return super().get_queryset(request).prefetch_related("player")

    def get_view_on_site_url(self, obj: Game | None = None) -> str | None:
        """Hides "View on site" for a sealed game, which only its player may open."""
        return None if obj and obj.sealed else super().get_view_on_site_url(obj)

    def buttons(self, row: Game) -> dict[str, str]:
        if row.voided:
            return {"restore": "Restore"}
        buttons = {"void": "Void"} if row.finished else {}
        return buttons | ({"dismiss_flag": "Dismiss the flag"} if row.suspicion else {})

    @admin.display(description="player")
    def played_by(self, game: Game) -> str:
        link = reverse("admin:accounts_player_change", args=[game.player_id])
        return format_html('<a href="{}"><bdi>{}</bdi></a>', link, game.player.name_for_staff)

    @admin.display(description="player")
    def handle(self, game: Game) -> str:
        return game.player.name_for_staff

    @admin.display
    def result(self, game: Game) -> str:
        return game.get_status_display() + (" (voided)" if game.voided else "")

    @admin.display
    def time(self, game: Game) -> str:
        return clock.format_time(game.elapsed_ms)

    @admin.display
    def log(self, game: Game) -> str:
        if game.sealed:
            return "Hidden until the deal is unsealed."
        rows = ((entry.seq, entry.action, f"{entry.at_ms / 1000:.2f}") for entry in log_of(game))
        return format_html(
            "<table><tr><th>Entry</th><th>Action</th><th>Seconds</th></tr>{}</table>",
            format_html_join("", "<tr><td>{}</td><td>{}</td><td>{}</td></tr>", rows),
        )

    @admin.action(description="Void the selected results", permissions=["judge"])
    def void(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        results = queryset.filter(voided=False, ended_at__isnull=False)
        self._judge(request, results, Act.Kind.VOID, "Voided")

    @admin.action(description="Restore the selected results", permissions=["judge"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        def restore(game: Game) -> None:
            restore_result(require_player(request), Act.Kind.VOID, player=game.player, game=game)

        self.apply(request, queryset.filter(voided=True), restore, "Restored")

    @admin.action(description="Dismiss the flag on the selected games", permissions=["judge"])
    def dismiss_flag(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        self._judge(request, queryset.exclude(suspicion=""), Act.Kind.DISMISS, "Dismissed the flag on")

    def _judge(self, request: HttpRequest, games: QuerySet[Game], kind: Act.Kind, done: str) -> None:
        raise_due_flags()  # so that undoing the act has a flag to bring back
        act = partial(act_on, kind, require_player(request))
        self.apply(request, games, lambda game: act(player=game.player, game=game), done)
