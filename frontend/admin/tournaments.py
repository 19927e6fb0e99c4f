"""The operator's list of tournaments. Each is run on its own page, where staff act as organiser."""

from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.credentials.authentication import require_player
from accounts.models import Player
from frontend.admin.base import ResultAdmin
from tournaments.actions import organising
from tournaments.models import Tournament

_LISTED = ("name", "page", "organiser", "format", "public", "repeat", "starts_at", "ended_at")


@admin.register(Tournament)
class TournamentAdmin(ResultAdmin[Tournament]):
    list_display = _LISTED
    list_filter = ["public", "format", "repeat", "cancelled"]
    list_select_related = ["organiser"]
    player_path = "organiser"
    search_help_text = "A tournament's id or address, or its organiser's exact handle."
    actions = ["cancel", "hand_to_site"]
    fields = [*_LISTED, "modes", "round_seconds", "closes_at", "cancelled"]
    readonly_fields = ["page"]
    links = {"organiser": (Player, "organisers_handle")}

    def buttons(self, row: Tournament) -> dict[str, str]:
        handing = {"hand_to_site": "Hand to the site"} if row.organiser_id else {}
        return {} if row.ended_at else {"cancel": "Cancel"} | handing

    @admin.display(description="organiser")
    def organisers_handle(self, tournament: Tournament) -> str:
        return str(tournament.organiser or "-")

    @admin.display
    def page(self, tournament: Tournament) -> SafeString:
        return format_html('<a href="{}">Open, to edit or run it</a>', tournament.get_absolute_url())

    @admin.action(description="Cancel the selected tournaments, and their repeats", permissions=["judge"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        cancel = partial(organising.cancel_series, staff=require_player(request))
        self.apply(request, queryset.filter(ended_at=None), cancel, "Cancelled")

    @admin.action(description="Hand the selected tournaments to the site's staff", permissions=["judge"])
    def hand_to_site(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        self.apply(request, queryset.filter(ended_at=None), organising.hand_to_site, "Handed to the site")
