"""The class sheet: from a list of names to printed slips, each with a login link."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.authentication import caller
from accounts.confusables import caseless
from accounts.entry_codes import in_groups, link_with
from accounts.login_links import code_of, replace_link, revoke_link
from accounts.models import LoginLink, Player
from clubs.actions.joining import found_club
from clubs.models import LONGEST_NAME, Club, Membership, Role
from frontend.admin.base import LargeTableAdmin, form_page
from frontend.form_errors import as_form_error
from frontend.sharing import is_only_here, qr_code
from infra import clock
from infra.addresses import absolute_url
from infra.problems import Problem
from infra.titles import clean_title
from workflows.deleting import delete_account
from workflows.enrolling import MOST_NAMES, enrol, links_in, read_names


class ClubChoice(forms.ModelChoiceField[Club]):
    def label_from_instance(self, obj: Any) -> str:
        """Anyone can found a club of any name."""
        return f"{obj.name} (owned by {obj.owner_name})"


class ClassForm(forms.Form):
    names = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 16, "cols": 40, "autofocus": True, "spellcheck": "false"}),
        help_text=f"One to a line, and up to {MOST_NAMES}. A name that is listed twice is two people. "
        "Whoever an earlier list put in the club keeps their account.",
    )
    club = ClubChoice(Club.objects.none(), required=False, empty_label="A new club")
    new_club = forms.CharField(
        label="Name of the new club",
        required=False,
        max_length=4 * LONGEST_NAME,
        help_text="You will own it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clubs = Club.objects.existing().with_owner_name()
        self.fields["club"].queryset = clubs.order_by("name")  # type: ignore[attr-defined]

    def clean_names(self) -> list[str]:
        with as_form_error():
            return read_names(self.cleaned_data["names"])

    def clean(self) -> None:
        if bool(self.cleaned_data.get("club")) == bool(self.cleaned_data.get("new_club")):
            raise forms.ValidationError("Either pick a club, or name a new one.")


class InClub(admin.SimpleListFilter):
    title = parameter_name = "club"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        enrolled = Membership.objects.current().filter(player__login_link__isnull=False)
        return list(
            Club.objects.filter(pk__in=enrolled.values("club")).order_by("name").values_list("pk", "name")
        )

    def queryset(self, request: HttpRequest, queryset: QuerySet[LoginLink]) -> QuerySet[LoginLink]:
        if self.value() not in dict(self.lookup_choices):
            return queryset.none() if self.value() else queryset
        return queryset & links_in(Club(pk=self.value()))


@admin.register(LoginLink)
class LoginLinkAdmin(LargeTableAdmin[LoginLink]):
    """Adding, printing, replacing and revoking all take the right to add, since a link is a login."""

    list_display = ["name", "account", "state", "used_at", "created_at"]
    fields = ["name", "account", "state", "used_at", "created_at"]
    list_filter = [InClub]
    list_per_page = MOST_NAMES
    ordering = ["-pk"]
    search_fields = ["name", "player__username"]
    actions = ["print_slips", "replace", "revoke"]
    change_list_template = "admin/login_links.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[LoginLink]:
        return super().get_queryset(request).select_related("player")

    def get_urls(self) -> list[URLPattern]:
        sheet = path("sheet/", self.admin_site.admin_view(self.sheet), name="accounts_loginlink_sheet")
        return [sheet, *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_loginlink")

    def has_change_permission(self, request: HttpRequest, obj: LoginLink | None = None) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: LoginLink | None = None) -> bool:
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: LoginLink | None = None) -> bool:
        return request.user.has_perm("accounts.delete_loginlink")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ClassForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                return _to_sheet(self._enrol(request, **form.cleaned_data))
            except Problem as problem:
                form.add_error(None, problem.message)
        lead = (
            "Each name gets an account in the club, and a slip to print with a link that logs it in. "
            "Nobody needs a password or an email address."
        )
        return form_page(self, request, form, title="Make a class sheet", lead=lead)

    @transaction.atomic
    def _enrol(
        self, request: HttpRequest, names: list[str], club: Club | None, new_club: str
    ) -> list[LoginLink]:
        began = clock.now()
        club = club or _own_club(caller(request), new_club)
        links = enrol(club, names)
        new = [link for link in links if link.created_at >= began]
        for link in new:
            self.log_addition(request, link, "Made this login link.")
        messages.success(request, f"New members of {club.name}: {len(new)}.")
        if known := len(links) - len(new):
            messages.info(request, f"In the club already, with the same slips as before: {known}.")
        counts = Counter(map(caseless, names))
        if repeated := {caseless(name): name for name in names if counts[caseless(name)] > 1}:
            messages.warning(
                request, f"Listed more than once, with a slip each time: {', '.join(repeated.values())}."
            )
        return links

    def sheet(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        ids = [int(each) for each in re.findall(r"[0-9]{1,15}", request.GET.get("links", ""))[:MOST_NAMES]]
        found = self.get_queryset(request).in_bulk(ids)
        slips, without = [], []
        for link in (found[pk] for pk in ids if pk in found):
            if code := code_of(link):
                url = link_with(code, request)
                slips.append({"link": link, "code": in_groups(code), "url": url, "qr": qr_code(url)})
            else:
                without.append(link)
        address = absolute_url(reverse("enter"), request)
        context = {"slips": slips, "without": without, "address": address, "only_here": is_only_here(address)}
        return render(request, "admin/class_sheet.html", context)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == InClub.parameter_name

    def buttons(self, row: LoginLink) -> dict[str, str]:
        if row.is_outgrown:
            return {}
        return (
            {"print_slips": "Print", "replace": "Replace", "revoke": "Revoke"}
            if row.key
            else {"replace": "Replace"}
        )

    @admin.display(description="account")
    def account(self, link: LoginLink) -> str:
        page = reverse("admin:accounts_player_change", args=[link.player_id])
        return format_html('<a href="{}">{}</a>', page, link.player.username)

    @admin.display(description="state")
    def state(self, link: LoginLink) -> str:
        if link.is_outgrown:
            return "Ended: they have a password, or are staff"
        return "Revoked" if link.key is None else "Works" if link.player.is_active else "Banned"

    @admin.action(description="Print the selected login links", permissions=["add"])
    def print_slips(self, request: HttpRequest, queryset: QuerySet[LoginLink]) -> HttpResponse | None:
        return _to_sheet(queryset.order_by("pk")) if _fits_a_sheet(request, queryset) else None

    @admin.action(description="Replace the selected login links, and print the new ones", permissions=["add"])
    def replace(self, request: HttpRequest, queryset: QuerySet[LoginLink]) -> HttpResponse | None:
        if not _fits_a_sheet(request, queryset):
            return None
        self.apply(request, _still_by_link(request, queryset), replace_link, "Replaced")
        return _to_sheet(queryset.order_by("pk"))

    @admin.action(description="Revoke the selected login links", permissions=["add"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[LoginLink]) -> None:
        self.apply(request, _still_by_link(request, queryset), revoke_link, "Revoked")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Deleting a link deletes its account, which has no password to delete itself with."""
        links = list(objs)
        accounts = [f"The account of {link.name}, {link.player}" for link in links if not link.is_outgrown]
        kept = [f"{link.player}, who has a password or is staff" for link in links if link.is_outgrown]
        return accounts, {"accounts": len(accounts)}, set(), kept

    def delete_model(self, request: HttpRequest, obj: LoginLink) -> None:
        delete_account(obj.player)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[LoginLink]) -> None:
        for link in queryset:
            delete_account(link.player)


def _own_club(operator: Player, name: str) -> Club:
    """Sending the form twice founds one club."""
    owned = operator.memberships.current().filter(role=Role.OWNER, club__name=clean_title(name, LONGEST_NAME))
    return (owned.first() or found_club(operator, name)).club


def _still_by_link(request: HttpRequest, links: QuerySet[LoginLink]) -> QuerySet[LoginLink]:
    if outgrown := [link.pk for link in links if link.is_outgrown]:
        messages.warning(request, f"Left alone, as staff or with a password of their own: {len(outgrown)}.")
    return links.exclude(pk__in=outgrown)


def _fits_a_sheet(request: HttpRequest, links: QuerySet[LoginLink]) -> bool:
    if not (fits := links.count() <= MOST_NAMES):
        messages.error(request, f"Nothing was done: a sheet holds at most {MOST_NAMES} links.")
    return fits


def _to_sheet(links: Iterable[LoginLink]) -> HttpResponse:
    ids = "-".join(str(link.pk) for link in links)
    return redirect(reverse("admin:accounts_loginlink_sheet", query={"links": ids}))
