"""The operator's view of races. Their games, and those games' logs, are in the admin for games."""

from functools import partial

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from accounts.credentials.authentication import require_player
from frontend.admin.base import ResultAdmin
from moderation.models import Act
from races.models import Race, Seat
from workflows.moderating import act_on, restore_result


class SeatInline(admin.TabularInline[Seat, Race]):
    model = Seat
    fields = ["player", "role", "game", "rank", "rated", "change"]
    readonly_fields = ["change"]
    ordering = ["rank", "number"]


@admin.register(Race)
class RaceAdmin(ResultAdmin[Race]):
    list_display = ["id", "players", "mode", "kind", "rated", "voided", "created_at", "ended_at"]
    list_filter = ["voided", "rated", "kind", "mode"]
    player_path = "seats__player"
    search_help_text = "A race's id or address, or a player's exact handle."
    actions = ["void", "restore"]
    fields = ["mode", "kind", "time_limit", "clean_play", "rated", "voided", "starts_at", "ended_at"]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        seats = Seat.objects.select_related("player").defer("recording").order_by("rank", "number")
        races = super().get_queryset(request).filter(merged_into=None)
        return races.prefetch_related(Prefetch("seats", seats))

    def get_view_on_site_url(self, obj: Race | None = None) -> str | None:
        """Hides "View on site" for a club's race, which only members may open."""
        return None if obj and obj.club_id else super().get_view_on_site_url(obj)

    def buttons(self, row: Race) -> dict[str, str]:
        if row.voided:
            return {"restore": "Restore"}
        return {"void": "Void"} if row.starts_at else {}

    @admin.display
    def players(self, race: Race) -> str:
        return ", ".join(seat.player.name_for_staff for seat in race.seats.all())

    @admin.action(description="Void the selected races, and correct ratings", permissions=["judge"])
    def void(self, request: HttpRequest, queryset: QuerySet[Race]) -> None:
        races = queryset.filter(voided=False, starts_at__isnull=False)
        void = partial(act_on, Act.Kind.VOID_RACE, require_player(request))
        self.apply(request, races, lambda race: void(race=race), "Voided")

    @admin.action(description="Restore the selected races", permissions=["judge"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Race]) -> None:
        def restore(race: Race) -> None:
            restore_result(require_player(request), Act.Kind.VOID_RACE, race=race)

        self.apply(request, queryset.filter(voided=True), restore, "Restored")
