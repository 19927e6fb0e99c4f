"""The page on which a player reports something, and the moderators' messages to a player."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.credentials.authentication import optional_player
from accounts.naming.display_names import Names, shown_names
from clubs.queries import display_name_in_club, membership_in
from frontend.views.account.login import FormPage
from frontend.views.account.naming import player_or_new_guest
from infra.api.views import validated
from infra.rate_limits import client_address
from infra.sorting import alphabetical
from moderation.actions.cases import report
from moderation.actions.messages import mark_read
from moderation.api.serializers import PlaceSerializer, ReadSerializer
from moderation.models import LONGEST_REPORT, Case
from moderation.queries.subjects import subject_of
from races.models import Seat
from races.queries import check_may_see
from tournaments.queries import tournament_for

_ABOUT = {
    Case.About.RESULT: gettext_lazy("A player who may be cheating"),
    Case.About.NAME: gettext_lazy("A player's name"),
    Case.About.CLUB: gettext_lazy("This club"),
    Case.About.TOURNAMENT: gettext_lazy("This tournament"),
}


class ReportForm(forms.Form):
    about = forms.ChoiceField(label=gettext_lazy("What is wrong?"))
    player = forms.CharField(label=gettext_lazy("Player"), max_length=100, required=False)
    text = forms.CharField(
        label=gettext_lazy("What should the moderators know?"),
        max_length=LONGEST_REPORT,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    def clean(self) -> None:
        of_a_player = self.cleaned_data.get("about") in (Case.About.RESULT, Case.About.NAME)
        if of_a_player and "player" in self.fields and not self.cleaned_data.get("player"):
            self.add_error("player", _("Say which player it is."))


@method_decorator(never_cache, name="dispatch")
class Report(FormPage):
    """The report form. The query string names the page that it was opened from, which sets the choices."""

    template_name = "moderation/report.html"
    form_class = ReportForm

    def get_initial(self) -> dict[str, Any]:
        return {"player": self._place().get("player")}

    def get_form(self, form_class: Any = None) -> Any:
        form, place = super().get_form(), self._place()
        unfit = {Case.About.CLUB, Case.About.TOURNAMENT} - place.keys()
        form.fields["about"].choices = [choice for choice in _ABOUT.items() if choice[0] not in unfit]
        if "game" in place:
            form.fields.pop("player", None)
        elif (players := self._players(place)) is not None:
            form.fields["player"].widget = forms.Select(choices=[("", ""), *players])
        return form

    def form_valid(self, form: ReportForm) -> HttpResponse:
        asked, reporter = self._place() | form.cleaned_data, player_or_new_guest(self.request)
        subject = subject_of(reporter, asked["about"], asked)
        report(reporter, asked["about"], subject, asked["text"], client_address(self.request))
        messages.success(self.request, _("Thank you. A moderator will look at your report."))
        return redirect("home")

    def _place(self) -> dict[str, Any]:
        return validated(PlaceSerializer, self.request.GET)

    def _players(self, place: dict[str, Any]) -> list[tuple[str, str]] | None:
        """Returns the handles and shown names of the others in that race, club or tournament, if any."""
        viewer = self.request.user.pk
        rows: QuerySet[Any]
        if "race" in place:
            check_may_see(place["race"], viewer)
            rows = Seat.objects.filter(race=place["race"], role=Seat.Role.PLAYER)
            name = display_name_in_club("races", "race")
        elif "club" in place:
            rows = membership_in(place["club"], viewer).club.memberships.current()
            name = display_name_in_club()
        elif "tournament" in place:
            rows = tournament_for(optional_player(self.request), place["tournament"]).entrants.all()
            name = display_name_in_club("tournaments", "tournament")
        else:
            return None
        found = set(map(Names._make, rows.values_list("player", "player__username", name)))
        shown = shown_names(found)
        others = [(each.username, shown[each.pk]) for each in found if each.pk != viewer]
        return sorted(others, key=lambda pair: alphabetical(pair[1]))


@require_POST
def read_messages(request: HttpRequest) -> HttpResponse:
    if player := optional_player(request):
        mark_read(player, **validated(ReadSerializer, request.POST))
    return redirect("home")
