"""The operator's view of clubs, for changing a bad name or replacing an owner who has gone."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player
from clubs.actions.managing import appoint_owner
from clubs.models import LONGEST_NAME, TOPIC, Club, Membership
from frontend.admin.base import LargeTableAdmin, ReadOnlyAdmin
from frontend.form_errors import as_form_error
from infra.realtime.notify import notify
from infra.titles import clean_title
from moderation.models import Act
from workflows.clubs import delete_club


class ClubForm(forms.ModelForm[Club]):
    def clean_name(self) -> str:
        with as_form_error():
            return clean_title(self.cleaned_data["name"], LONGEST_NAME)


@admin.register(Club)
class ClubAdmin(LargeTableAdmin[Club]):
    form = ClubForm
    view_on_site = False  # A club's pages are for its members, even among staff.
    list_display = ["name", "owner", "members", "needs_approval", "created_at"]
    fields = ["name", "notice", "needs_approval", "code", "owner", "members", "created_at"]
    readonly_fields = ["code", "owner", "members", "created_at"]
    ordering = ["-created_at"]
    search_fields = ["name", "=id", "=code"]
    search_help_text = "Part of a club's name, or its id or code."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        members = Membership.objects.current().filter(club=OuterRef("pk"))
        size = Subquery(members.values("club").annotate(size=Count("pk")).values("size"))
        return Club.objects.existing().with_owner_name().annotate(size=size)

    @admin.display
    def owner(self, club: Any) -> str:
        return str(club.owner_name)

    @admin.display
    def members(self, club: Any) -> str:
        listed = reverse("admin:clubs_membership_changelist", query={"q": club.pk})
        return format_html('<a href="{}">{}</a>', listed, club.size)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            self.log_act(request, Act.Kind.RESET_CLUB, club=obj, after={"name": obj.name})
        obj.save(update_fields=set(form.changed_data) - {"name"})
        notify(TOPIC, obj.pk)

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        return request.user.has_perm("clubs.delete_club")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists what the confirmation page shows. A deleted club keeps its row, so nothing can block it."""
        return [f"{club}, with its boards and seasons" for club in objs], {"clubs": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        delete_club(obj.pk, None)


@admin.register(Membership)
class MembershipAdmin(ReadOnlyAdmin[Membership]):
    list_display = ["member", "club", "role", "joined_on"]
    fields = ["player", "club", "role", "joined_on"]
    list_select_related = ["player", "club"]
    list_filter = ["role"]
    ordering = ["-pk"]
    search_fields = ["club"]
    search_help_text = "A club's id, or a player's exact handle."
    actions = ["make_owner"]
    links = {"player": (Player, "handle")}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return Membership.objects.current()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Membership], search_term: str
    ) -> tuple[QuerySet[Membership], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        player = Player.objects.named(term).first()
        return queryset.filter(player=player) if player else queryset.filter(club=term), False

    def buttons(self, row: Membership) -> dict[str, str]:
        return {} if row.is_owner else {"make_owner": "Make owner"}

    def has_view_permission(self, request: HttpRequest, obj: Membership | None = None) -> bool:
        return self.has_appoint_permission(request) or super().has_view_permission(request, obj)

    @admin.display(description="player")
    def handle(self, membership: Membership) -> str:
        return membership.player.username

    @admin.display(description="player")
    def member(self, membership: Membership) -> str:
        return membership.player.name_for_staff

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")

    @admin.action(description="Make each selected member the owner of their club", permissions=["appoint"])
    def make_owner(self, request: HttpRequest, queryset: QuerySet[Membership]) -> None:
        self.apply(request, queryset, appoint_owner, "Promoted")
