"""The request bodies of the games API. Its answers are the msgspec classes of `games.schemas`."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.deals.proof import WholePosition
from games.deals.reading import position_in, position_in_text
from games.difficulty import Difficulty
from games.engine import MODES, BadNotation, Position, parse_mode
from infra.api.openapi import schema_ref
from infra.ids import ID_LENGTH
from infra.problems import Problem


class ModeField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=list(MODES), **kwargs)

    def to_internal_value(self, data: Any) -> str:
        try:
            return parse_mode(data).name
        except BadNotation as error:
            raise serializers.ValidationError(str(error)) from None


@extend_schema_field(schema_ref(WholePosition))
class PositionField(serializers.Field[Position, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Position:
        try:
            return position_in_text(data) if isinstance(data, str) else position_in(data)
        except BadNotation as error:
            raise Problem("impossible_position", str(error)) from None


class NewGameSerializer(serializers.Serializer[None]):
    mode = ModeField(required=False, help_text="A fresh, verified deal of this mode.")
    difficulty = serializers.ChoiceField(
        [grade.value for grade in Difficulty], required=False, allow_null=True
    )
    position = PositionField(required=False, help_text="Your own deal: a position, or the text of one.")
    deal_of = serializers.SlugField(
        required=False, max_length=ID_LENGTH, help_text="Play this game's deal again."
    )
    seq = serializers.IntegerField(
        required=False, min_value=0, help_text="With deal_of: start after this entry."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() & {"mode", "position", "deal_of"}:
            raise serializers.ValidationError(_('Give a "mode", a "position" or a game\'s id as "deal_of".'))
        if "columns" in self.initial_data:
            raise serializers.ValidationError(_('Send your own deal under "position".'))
        if "seq" in attrs and "deal_of" not in attrs:
            raise serializers.ValidationError(_('"seq" goes with "deal_of".'))
        if {"position", "deal_of"} <= attrs.keys():
            raise serializers.ValidationError(_('Give a "position" or "deal_of", not both.'))
        if attrs.get("difficulty") and attrs.keys() & {"position", "deal_of"}:
            raise serializers.ValidationError(_('"difficulty" goes only with a fresh deal.'))
        return attrs
