"""Request bodies. The responses are in `races.schemas`."""

from rest_framework import serializers

from clubs.api.fields import club_field
from games.api.serializers import ModeField
from games.difficulty import Difficulty
from infra.api.fields import OptionalChoice
from infra.ids import ID_LENGTH
from races.ghosts.bots import BOTS
from races.models import LONGEST_TIME_LIMIT, SHORTEST_TIME_LIMIT, Pace


class QuickMatchSerializer(serializers.Serializer[None]):
    mode = ModeField()


class RoomSerializer(QuickMatchSerializer):
    time_limit = serializers.IntegerField(
        required=False, min_value=SHORTEST_TIME_LIMIT, max_value=LONGEST_TIME_LIMIT, help_text="In seconds."
    )
    difficulty = OptionalChoice(
        [grade.value for grade in Difficulty], help_text="If no such deal is ready, the nearest is used."
    )
    clean_play = serializers.BooleanField(required=False)
    rated = serializers.BooleanField(required=False)
    public = serializers.BooleanField(required=False, help_text="List it for anyone to join or watch.")
    bots = serializers.BooleanField(required=False, help_text="Let bot accounts join. They are never rated.")


class NewRoomSerializer(RoomSerializer):
    club = club_field()


class GhostSerializer(QuickMatchSerializer):
    pace = serializers.ChoiceField(Pace.choices, default=Pace.STEADY.value)
    bot = serializers.BooleanField(default=False, help_text="Race a bot even where there is a ghost.")
    level = serializers.IntegerField(
        required=False, min_value=min(BOTS), max_value=max(BOTS), help_text="Race the bot of this level."
    )


class BotSerializer(serializers.Serializer[None]):
    level = serializers.IntegerField(min_value=min(BOTS), max_value=max(BOTS))


class CodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField(max_length=20)


class ReadySerializer(serializers.Serializer[None]):
    ready = serializers.BooleanField(default=True)


class RemovalSerializer(serializers.Serializer[None]):
    player = serializers.CharField(max_length=40)


class ChallengeLinkSerializer(serializers.Serializer[None]):
    game = serializers.SlugField(max_length=ID_LENGTH, help_text="A finished, unsealed game.")
