"""Sends one mail, and tells the log and the status page how that went."""

import logging
import re
from smtplib import SMTPException

from django.conf import settings
from django.core.mail import send_mail

from health.actions import record_failure, record_success

logger = logging.getLogger(__name__)


def send(what: str, subject: str, body: str, address: str) -> str | None:
    """Sends a mail, which the log calls `what`. Returns why it failed, or None if the server took it."""
    try:
        send_mail(subject, body, None, [address])
    except Exception as error:
        reason = _without_recipient(error, address)
        logger.error(
            "%s could not be mailed through %s, port %s. Check EMAIL_URL and SPIDERETTE_EMAIL_FROM. %s",
            what,
            settings.EMAIL_HOST,
            settings.EMAIL_PORT,
            reason,
        )
        record_failure("mail", reason)
        return reason
    record_success("mail")
    return None


def _without_recipient(error: Exception, address: str) -> str:
    """Describes a failure for the operator. A mail server's refusal may quote the address, or the link."""
    if not isinstance(error, SMTPException):
        # An error that is not about the connection could quote anything.
        return f"{type(error).__name__}: {error if isinstance(error, OSError) else '[withheld]'}"
    mailbox = re.escape(address.rpartition("@")[0])
    # Bytes outside ASCII appear as escapes, which spell the address just as well.
    private = rf"[^\s'\"<(]*(@|://|\\x)[^\s>)]*|(?<!\w){mailbox}(?!\w)"
    return f"{type(error).__name__}: {re.sub(private, '[withheld]', str(error), flags=re.IGNORECASE)}"
