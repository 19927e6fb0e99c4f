"""The operator's list of blocked words, and the privacy, terms and contact pages."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from frontend.admin.base import form_page
from infra.problems import Problem
from moderation.actions.words import list_words
from moderation.models import BlockedWord, LegalPage


class WordsForm(forms.Form):
    words = forms.CharField(widget=forms.Textarea, help_text="One to a line, or with commas between.")
    rule = forms.ChoiceField(choices=BlockedWord.Rule)


@admin.register(BlockedWord)
class BlockedWordAdmin(admin.ModelAdmin[BlockedWord]):
    list_display = ["word", "rule"]
    fields = ["word", "rule"]
    readonly_fields = ["word"]
    search_fields = ["word"]
    ordering = ["word"]
    list_filter = ["rule"]

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = WordsForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                count = list_words(form.cleaned_data["words"], form.cleaned_data["rule"])
            except Problem as problem:
                form.add_error("words", problem.message)
            else:
                messages.success(request, f"Words added to the list: {count}.")
                return redirect("admin:moderation_blockedword_changelist")
        lead = (
            "New handles, display names, clubs and tournaments cannot hold a blocked word, in any look-alike "
            "spelling. Names in use stay, and the command “spiderette blockednames” lists them."
        )
        return form_page(self, request, form, title="Add words to the list", lead=lead)


class LegalPageForm(forms.ModelForm[LegalPage]):
    def is_multipart(self) -> bool:
        """Sends the form as multipart. Percent-encoded, a long Chinese page would be too large a request."""
        return True


@admin.register(LegalPage)
class LegalPageAdmin(admin.ModelAdmin[LegalPage]):
    form = LegalPageForm
    list_display = ["name", "keeps_standard", "changed_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: LegalPage | None = None) -> list[str]:
        return ["name"] if obj else []

    def view_on_site(self, obj: LegalPage) -> str:
        return obj.get_absolute_url()
