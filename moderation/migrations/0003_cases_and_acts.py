import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import infra.clock


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_recount"),
        ("games", "0005_luck_and_traces"),
        ("moderation", "0002_legal_page"),
        ("races", "0005_weighed_ratings_and_bots"),
        ("tournaments", "0003_bots"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Act",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dismiss", "Dismiss"),
                            ("void", "Void the result"),
                            ("refund", "Ban and refund"),
                            ("ban", "Ban"),
                            ("reset_handle", "Reset the handle"),
                            ("reset_display_name", "Clear the display name"),
                            ("reset_club", "Reset the club's name"),
                            ("reset_tournament", "Reset its name and unlist it"),
                        ],
                        max_length=18,
                    ),
                ),
                (
                    "before",
                    models.JSONField(default=dict, help_text="The fields that it changed, as they were."),
                ),
                ("at", models.DateTimeField(default=infra.clock.now)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("voided", models.ManyToManyField(related_name="+", to="games.game")),
            ],
            options={
                "verbose_name": "moderator's act",
                "verbose_name_plural": "moderators' acts",
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "about",
                    models.CharField(
                        choices=[
                            ("result", "Result"),
                            ("name", "Name"),
                            ("club", "Club"),
                            ("tournament", "Tournament"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "urgency",
                    models.PositiveIntegerField(default=0, help_text="What its reasons weigh together."),
                ),
                ("opened_at", models.DateTimeField(default=infra.clock.now)),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="moderation.act",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.club",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name": "report or flag",
                "verbose_name_plural": "reports and flags",
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("refunded", "Refunded"),
                            ("refund_undone", "Refund Undone"),
                            ("handle_changed", "Handle Changed"),
                            ("display_name_cleared", "Display Name Cleared"),
                            ("title_changed", "Title Changed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=infra.clock.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reason",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("report", "Report"),
                            ("pace", "Pace"),
                            ("browser", "Browser"),
                            ("luck", "Luck"),
                        ],
                        max_length=7,
                    ),
                ),
                ("text", models.TextField(blank=True, help_text="The reporter's words, or the flag's.")),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=infra.clock.now)),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reasons",
                        to="moderation.case",
                    ),
                ),
                (
                    "flagged",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="games.game",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sweep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "last_game",
                    models.JSONField(
                        help_text="The time and id of the last that it has dealt with.", null=True
                    ),
                ),
                (
                    "act",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sweep", to="moderation.act"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("spiderette-1", "Spiderette, 1 suit"),
                            ("spiderette-2", "Spiderette, 2 suits"),
                            ("spiderette-4", "Spiderette, 4 suits"),
                            ("spider-1", "Spider, 1 suit"),
                            ("spider-2", "Spider, 2 suits"),
                            ("spider-4", "Spider, 4 suits"),
                        ],
                        max_length=16,
                    ),
                ),
                ("mu", models.FloatField(help_text="What that change had come to before the sweep.")),
                (
                    "change",
                    models.ForeignKey(
                        help_text="Their latest.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="races.ratingchange",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sweep",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rivals",
                        to="moderation.sweep",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(
                condition=models.Q(("closed_by", None)), fields=["-urgency", "id"], name="case_queue"
            ),
        ),
        migrations.AddConstraint(
            model_name="reason",
            constraint=models.UniqueConstraint(fields=("flagged", "kind"), name="one_flag_of_a_kind"),
        ),
        migrations.AddConstraint(
            model_name="rival",
            constraint=models.UniqueConstraint(fields=("sweep", "player", "mode"), name="one_rival_a_mode"),
        ),
    ]
