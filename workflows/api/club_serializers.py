"""Request bodies for clubs. The responses are in `clubs.schemas`."""

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from clubs.models import LONGEST_NAME, Role
from games.api.serializers import ModeField
from games.engine import MODES
from infra.pasted_links import LONGEST_TEXT


class ClubSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=4 * LONGEST_NAME, help_text=f"Up to {LONGEST_NAME} characters.")
    needs_approval = serializers.BooleanField(required=False, help_text="An admin lets each newcomer in.")
    modes = serializers.ListField(
        child=ModeField(),
        required=False,
        allow_empty=False,
        max_length=len(MODES),
        error_messages={"empty": gettext_lazy("Choose at least one mode.")},
        help_text="The modes that count in this season and later ones. All six by default.",
    )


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
