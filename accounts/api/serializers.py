from typing import Any

from django.conf import settings
from django.core.validators import validate_email
from rest_framework import serializers

from accounts import passwords
from accounts.models import Player, Token
from accounts.naming import rules


def _password(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, write_only=True, **options)


def _email() -> serializers.CharField:
    # An EmailField that may be blank is described as a `oneOf` that the empty string matches twice.
    return serializers.CharField(
        max_length=254,
        required=False,
        allow_blank=True,
        validators=[lambda text: validate_email(text)],
        help_text="An email address for password resets, or empty.",
    )


class SignUpSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100, help_text=rules.RULE)
    password = _password(help_text=passwords.RULE)
    email = _email()
    bot = serializers.BooleanField(default=False, help_text="Declares, for good, that a program plays it.")


class LoginSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100)
    password = _password()
    token_name = serializers.CharField(max_length=60, default="Login")
    keep_games = serializers.BooleanField(
        default=True, help_text="Whether a calling guest's games come along."
    )


class WelcomeSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Send it as `Authorization: Bearer TOKEN`. It is shown once.")
    name = serializers.CharField(help_text="The player's name.")


class MeSerializer(serializers.ModelSerializer[Player]):
    name = serializers.CharField(source="username", read_only=True)
    display_name = serializers.CharField(
        source="private_display_name",
        max_length=200,
        required=False,
        allow_blank=True,
        help_text=rules.DISPLAY_RULE,
    )
    former_names = serializers.ListField(
        source="redirecting_names",
        child=serializers.CharField(),
        read_only=True,
        help_text="Handles that you have given up, and that still lead to you.",
    )
    email = _email()
    password = _password(required=False, help_text="The current password, needed to change `email`.")

    class Meta:
        model = Player
        fields = ["name", "display_name", "former_names", "kind", "email", "profile_private", "created_at"]
        fields += ["password"]
        read_only_fields = ["kind"]


def _one_of(*choices: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(choices, required=False)


class PreferencesSerializer(serializers.Serializer[Any]):
    language = _one_of("auto", *dict(settings.LANGUAGES))
    theme = _one_of("auto", "light", "dark")
    deck = _one_of("two", "four")
    print = _one_of("normal", "large")
    hand = _one_of("right", "left")
    motion = _one_of("smooth", "quick", "off")
    sound = _one_of("off", "on")
    chime = _one_of("off", "on")
    rivals = _one_of("shown", "hidden")
    game = _one_of("spiderette", "spider")
    suits = _one_of("1", "2", "4")
    difficulty = serializers.RegexField("^(easy|medium|hard)$", required=False, allow_blank=True)


class HandleSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=100, help_text=rules.RULE)
    password = _password(default="", help_text="The current password, if the account has one.")


class DeclarationSerializer(serializers.Serializer[Any]):
    password = _password(default="", help_text="The current password, if the account has one.")


class DeletionSerializer(serializers.Serializer[Any]):
    password = _password(default="", help_text="The current password. A guest needs none.")


class PasswordChangeSerializer(serializers.Serializer[Any]):
    password = _password(default="", help_text="The current password, if the account has one.")
    new_password = _password(help_text=passwords.RULE)


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at", "used", "used_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="The secret. It is shown once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]
