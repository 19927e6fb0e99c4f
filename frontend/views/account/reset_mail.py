"""Mails reset links in a thread, so that the time of an answer does not reveal who has an account."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.models import Player
from accounts.passwords import reset_link
from frontend.mail import send
from health.actions import record_failure
from infra.database import borrowed_connection
from infra.rate_limits import RateLimit

logger = logging.getLogger(__name__)

RESETS_TO_MAILBOX = RateLimit(gettext_noop("password resets for that email address"), "3/hour")
"""Counts delivered mail. It refuses silently, as an error would show that the address has an account."""
MOST_ACCOUNTS = 5
"""Addresses are not verified, so this keeps many accounts with one address from flooding it with mail."""
LONGEST_WAIT_SECONDS = 60

mail_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


def mail_reset_links(address: str, players: list[Player]) -> None:
    oldest = sorted(players, key=lambda player: player.pk)[:MOST_ACCOUNTS]
    in_their_language = translation.override(translation.get_language())(_deliver)
    mail_thread.submit(in_their_language, address, oldest, time.monotonic() + LONGEST_WAIT_SECONDS)


@borrowed_connection()
def _deliver(address: str, players: list[Player], give_up: float) -> None:
    if not players or not RESETS_TO_MAILBOX.allows(address.lower()):
        return
    if time.monotonic() > give_up:
        logger.error("A password reset was not mailed: the server in EMAIL_URL is too slow to keep up.")
        record_failure("mail", "The mail server is too slow to keep up.")
    elif sum(_send(address, player) for player in players):
        RESETS_TO_MAILBOX.count(address.lower())


def _send(address: str, player: Player) -> bool:
    context = {"user": player, "link": reset_link(player)}
    subject, body = (
        render_to_string(f"account/email/password_reset_key_{part}.txt", context).strip()
        for part in ("subject", "message")
    )
    return send("A password reset", subject, body, address) is None
