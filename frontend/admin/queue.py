"""The moderators' queue of reports and flags, and the log of what they did."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from accounts.credentials.authentication import require_player
from accounts.models import Player
from clubs.models import Role
from frontend.admin.base import ReadOnlyAdmin
from infra.problems import Problem
from moderation.actions.flags import raise_due_flags
from moderation.models import REFUNDING, Act, Case
from moderation.queries.queue import acts_for, evidence_of, open_cases, title_of
from workflows import moderating

_PER_PAGE = 20
_GAMES, _PLAYERS = "games.change_game", "accounts.change_player"
_FOR_CASES: dict[str, str] = {
    Case.About.RESULT: _GAMES,
    Case.About.NAME: _PLAYERS,
    Case.About.CLUB: "clubs.change_club",
    Case.About.TOURNAMENT: "tournaments.change_tournament",
}
_FOR_ACTS: dict[str, str] = {
    Act.Kind.VOID: _GAMES,
    Act.Kind.VOID_RACE: "races.change_race",
    Act.Kind.RESET_CLUB: _FOR_CASES[Case.About.CLUB],
    Act.Kind.RESET_TOURNAMENT: _FOR_CASES[Case.About.TOURNAMENT],
}


def _within_reach(request: HttpRequest) -> list[str]:
    """Returns the kinds of case that this moderator may judge: those about what they may change."""
    return [about for about, permission in _FOR_CASES.items() if request.user.has_perm(permission)]


def _may(request: HttpRequest, kind: str) -> bool:
    return kind == Act.Kind.DISMISS or request.user.has_perm(_FOR_ACTS.get(kind, _PLAYERS))


class ForModerators(ReadOnlyAdmin[Any]):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(_within_reach(request))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)


@admin.register(Case)
class CaseAdmin(ForModerators):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        """Returns the open cases, without those about the moderator themselves or about what they run."""
        cases = open_cases().filter(about__in=_within_reach(request))
        moderator = require_player(request)
        own_clubs = moderator.memberships.current().filter(role=Role.OWNER).values("club")
        own = Q(player=moderator) | Q(club__in=own_clubs) | Q(tournament__organiser=moderator)
        return cases if moderator.is_superuser else cases.exclude(own)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            self._decide(request)
            return redirect(request.get_full_path())
        raise_due_flags()
        page = Paginator(self.get_queryset(request), _PER_PAGE).get_page(request.GET.get("page"))
        items = [
            {
                "case": case,
                "title": title_of(case),
                "evidence": list(evidence_of(case)),
                "acts": [kind for kind in acts_for(case) if _may(request, kind)],
            }
            for case in page
        ]
        context = {"title": "Reports and flags", "opts": self.opts, "page": page, "items": items}
        return render(request, "admin/queue.html", self.admin_site.each_context(request) | context)

    def _decide(self, request: HttpRequest) -> None:
        case, kind = self.get_object(request, request.POST.get("case", "")), request.POST.get("act", "")
        if case is None or kind not in acts_for(case):
            messages.warning(request, "Another moderator has dealt with that already.")
            return
        if not _may(request, kind):
            raise PermissionDenied
        try:
            act = moderating.decide(case, kind, require_player(request))
        except Problem as problem:
            messages.error(request, problem.message)
        else:
            log = reverse("admin:moderation_act_change", args=[act.pk])
            done = f"{title_of(case)}: {act.get_kind_display().lower()}."
            messages.success(
                request, format_html('{} <a href="{}">See it in the log, or undo it</a>', done, log)
            )


@admin.register(Act)
class ActAdmin(ForModerators):
    list_display = ["at", "moderator", "kind", "subject", "state"]
    fields = ["at", "moderator", "kind", "subject", "state", "was", "undone_by"]
    list_filter = ["kind"]
    list_select_related = ["moderator", "player", "club", "tournament"]
    ordering = ["-pk"]
    actions = ["undo"]
    links = {"moderator": (Player, "moderators_handle"), "undone_by": (Player, "undoers_handle")}

    def buttons(self, row: Act) -> dict[str, str]:
        return {} if row.undone_at else {"undo": "Undo"}

    @admin.display(description="moderator")
    def moderators_handle(self, act: Act) -> str:
        return str(act.moderator or "-")

    @admin.display(description="undone by")
    def undoers_handle(self, act: Act) -> str:
        return str(act.undone_by or "-")

    @admin.display
    def subject(self, act: Act) -> str:
        player = act.player.name_for_staff if act.player else ""
        if act.game_id or act.kind == Act.Kind.VOID:
            return f"{player or 'A deleted player'}, game {act.game_id or 'deleted since'}"
        if act.race_id:
            return f"Race {act.race_id}"
        return str(player or act.club or act.tournament or "Deleted since")

    @admin.display
    def state(self, act: Act) -> str:
        if act.kind == Act.Kind.REFUND and REFUNDING.tasks(act.pk).exists():
            return "Being undone" if act.undone_at else "Under way"
        return "Undone" if act.undone_at else "Done"

    @admin.display(description="the name was")
    def was(self, act: Act) -> str:
        return " / ".join(value for value in act.before.values() if value and isinstance(value, str)) or "-"

    @admin.action(description="Undo the selected acts", permissions=["view"])
    def undo(self, request: HttpRequest, queryset: QuerySet[Act]) -> None:
        if not all(_may(request, kind) for kind in queryset.values_list("kind", flat=True)):
            raise PermissionDenied
        undo = partial(moderating.undo, moderator=require_player(request))
        self.apply(request, queryset.filter(undone_at=None).order_by("-pk"), undo, "Undid")
