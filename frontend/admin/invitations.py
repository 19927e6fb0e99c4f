"""The operator's invitations to a closed site."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html

from accounts.entry import invitations
from accounts.entry.access import is_site_closed
from accounts.entry.codes import entry_link, with_dashes
from accounts.models import Invitation, Player
from frontend.admin.base import ReadOnlyAdmin
from frontend.form_errors import as_form_error
from frontend.sharing import is_only_here, qr_code


class InvitationForm(forms.ModelForm[Invitation]):
    uses = forms.IntegerField(
        initial=1, min_value=1, max_value=invitations.MOST_USES, help_text="How many people it lets in."
    )
    days = forms.IntegerField(
        initial=invitations.USUAL_DAYS,
        min_value=1,
        max_value=invitations.MOST_DAYS,
        help_text="How long it lasts.",
    )

    def clean_note(self) -> str:
        with as_form_error():
            return invitations.clean_note(self.cleaned_data["note"])


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin[Invitation]):
    list_display = ["__str__", "usable", "used", "uses", "expires_at"]
    ordering = ["-pk"]
    search_fields = ["note"]
    links = {"let_in": (Player, None)}
    actions = ["end"]
    change_form_template = "admin/invitation.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_invitation")

    def get_fields(self, request: HttpRequest, obj: Invitation | None = None) -> Any:
        if obj is None:
            return ["note", "uses", "days"]
        return self.without_closed_links(request, ["note", "usable", "used", "uses", "expires_at", "let_in"])

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs, **({} if obj else {"form": InvitationForm}))

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Invitation:
        super().save_form(request, form, change)
        return invitations.create_invitation(**form.cleaned_data)

    def response_add(self, request: HttpRequest, obj: Invitation, *args: Any, **kwargs: Any) -> HttpResponse:
        if not is_site_closed():
            messages.warning(request, "The site is open to all. SPIDERETTE_ACCESS=invitation closes it.")
        return HttpResponseRedirect(reverse("admin:accounts_invitation_change", args=[obj.pk]))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        invitation = context["original"]
        if invitation and invitation.is_usable and self.has_add_permission(request):
            link = entry_link(invitation.code, request)
            context |= {"link": link, "code": with_dashes(invitation.code), "qr": qr_code(link)}
            context["only_here"] = is_only_here(link)
        return super().render_change_form(request, context, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Forbids filtering by code, which would reveal it one character at a time."""
        return not lookup.startswith("code") and super().lookup_allowed(lookup, value, request)

    def buttons(self, row: Invitation) -> dict[str, str]:
        return {"end": "End it now"} if row and row.is_usable else {}

    @admin.display(boolean=True)
    def usable(self, invitation: Invitation) -> bool:
        return invitation.is_usable

    @admin.display(description="let in")
    def let_in(self, invitation: Invitation) -> str:
        players = reverse("admin:accounts_player_changelist", query={"invitation": invitation.pk})
        return format_html('<a href="{}">Players</a>', players)

    @admin.action(description="End the selected invitations", permissions=["add"])
    def end(self, request: HttpRequest, queryset: QuerySet[Invitation]) -> None:
        self.apply(request, queryset, invitations.end_invitation, "Ended")
