import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import accounts.models
import infra.clock
import infra.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        help_text="2 to 30 letters or digits in any script, with - _ or . between them.",
                        max_length=40,
                        unique=True,
                        verbose_name="name",
                    ),
                ),
                ("name_key", accounts.models.CaselessName(editable=False, unique=True)),
                ("name_shape", accounts.models.NameShape(editable=False, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("guest", "Guest"),
                            ("account", "Account"),
                            ("bot", "Bot"),
                            ("deleted", "Deleted"),
                        ],
                        default="account",
                        max_length=8,
                    ),
                ),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="Off for a banned player.", verbose_name="active"
                    ),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False, help_text="May enter the admin.", verbose_name="staff"
                    ),
                ),
                ("profile_private", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=infra.clock.now, editable=False)),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=infra.clock.now,
                        editable=False,
                        help_text="To the day. Empty for a player who has left.",
                        null=True,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=infra.ids.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created_at", models.DateTimeField(default=infra.clock.now, editable=False)),
                (
                    "used_at",
                    models.DateTimeField(default=infra.clock.now, editable=False, help_text="To the day."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("kind", "guest")), fields=["seen_at"], name="guests_by_absence"
            ),
        ),
    ]
