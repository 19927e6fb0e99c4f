"""Request bodies for clubs. The responses are in `clubs.schemas`."""

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from clubs.models import LONGEST_NAME, LONGEST_NOTICE, Role
from clubs.seasons import MOST_DAYS, Length
from games.api.serializers import ModeField
from games.engine import MODES
from infra.pasted_links import LONGEST_TEXT


def _modes_field(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=ModeField(),
        required=False,
        allow_empty=False,
        max_length=len(MODES),
        error_messages={"empty": gettext_lazy("Choose at least one mode.")},
        help_text=help_text,
    )


class _SettingsSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=4 * LONGEST_NAME, help_text=f"Up to {LONGEST_NAME} characters.")
    needs_approval = serializers.BooleanField(required=False, help_text="An admin lets each newcomer in.")


class _RulesSerializer(serializers.Serializer[None]):
    length = serializers.ChoiceField(Length.values, required=False, help_text="A month by default.")
    first_day = serializers.DateField(required=False, allow_null=True, help_text="If `length` is `dates`.")
    last_day = serializers.DateField(required=False, allow_null=True, help_text="If `length` is `dates`.")
    modes = _modes_field("The modes that count. All six by default.")
    weekdays = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=7),
        required=False,
        allow_empty=False,
        max_length=7,
        error_messages={"empty": gettext_lazy("Choose at least one day of the week.")},
        help_text="The days of the week that count. Monday is 1. All seven by default.",
    )
    best = serializers.IntegerField(
        min_value=1,
        max_value=MOST_DAYS,
        required=False,
        allow_null=True,
        help_text="How many of each member's best days count. Null, the default, counts them all.",
    )

    def validate_weekdays(self, weekdays: list[int]) -> list[int]:
        return sorted(set(weekdays))


class ClubSerializer(_SettingsSerializer, _RulesSerializer):
    pass


class ClubChangeSerializer(_SettingsSerializer):
    modes = _modes_field("The modes that count in this season and later ones.")
    notice = serializers.CharField(
        max_length=LONGEST_NOTICE, required=False, allow_blank=True, help_text="Empty takes it down."
    )


class SeasonChangeSerializer(_RulesSerializer):
    present = serializers.BooleanField(default=False, help_text="Change the present season, not the next.")


class ClubCodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField(max_length=LONGEST_TEXT, help_text="The club's code, or its link.")
    display_name = serializers.CharField(
        max_length=200,
        required=False,
        allow_blank=True,
        help_text="Unless empty, it becomes your display name.",
    )


class MemberSerializer(serializers.Serializer[None]):
    player = serializers.CharField(max_length=40, help_text="Their handle.")


class ApprovalSerializer(MemberSerializer):
    approved = serializers.BooleanField(default=True, help_text="False turns them down.")


class MemberRemovalSerializer(MemberSerializer):
    bar = serializers.BooleanField(default=False, help_text="Keep them from joining again.")


class RoleSerializer(MemberSerializer):
    role = serializers.ChoiceField(Role.values, help_text="`owner` hands the club over.")
