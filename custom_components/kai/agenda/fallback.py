"""Sends round the stick whatever it has not delivered in time."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
import re

from homeassistant.components import persistent_notification
from homeassistant.components.persistent_notification import Notification, UpdateType
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.util import dt as dt_util

from ..base.const import DOMAIN
from ..base.settings import Settings
from ..base.wording import async_get_words
from .book import Book
from .items import Kind, Message, Stage
from .ledger import Ledger
from .phone import Phone
from .telling import Teller, clipped

# The companion app takes 500 notifications a day, and reminders must get theirs.
NEWS_EVERY = timedelta(minutes=5)
_MOST_NEWS_LINES = 10
# A push carries 4 kB.
_MOST_BYTES = 3000
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~]")


class Fallback:
    """Sends first and notes it after, so that a crash repeats instead of losing."""

    def __init__(
        self, hass: HomeAssistant, ledger: Ledger, phone: Phone, settings: Settings
    ) -> None:
        """Send nothing yet."""
        self._hass = hass
        self._ledger = ledger
        self._phone = phone
        self._settings = settings
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._news_sent_at = dt_util.utc_from_timestamp(0)
        self._unsubscribe: CALLBACK_TYPE = lambda: None

    @callback
    def async_start(self) -> None:
        """Bring back the notifications that nobody has seen to, as HA forgets them."""
        notified = defaultdict(list)
        for message in self._ledger.book.messages.values():
            if message.is_open and message.notification_id:
                notified[message.notification_id].append(message)
        for notification_id, messages in notified.items():
            self._notify(notification_id, messages)
        self._unsubscribe = persistent_notification.async_register_callback(
            self._hass, self._notifications_changed
        )

    async def async_close(self) -> None:
        """Finish sending."""
        self._unsubscribe()
        await asyncio.gather(*self._sending.values())

    def attend(self, now: datetime) -> datetime | None:
        """Send each owner what is overdue, and return when more will be."""
        overdue, later = defaultdict(list), []
        # A clock that has been set back must not hold news up.
        news_at = self._news_sent_at + NEWS_EVERY
        for message in self._ledger.book.messages.values():
            if (moment := message.phone_at) is None:
                continue
            if message.kind is Kind.MESSAGE and self._news_sent_at <= now:
                moment = max(moment, news_at)
            if moment > now:
                later.append(moment)
            elif message.owner not in self._sending:
                overdue[message.owner].append(message)
        for owner, messages in overdue.items():
            if any(message.kind is Kind.MESSAGE for message in messages):
                self._news_sent_at = now
            self._sending[owner] = self._hass.async_create_task(
                self._async_send(owner, messages), "kai phone", eager_start=False
            )
        return min(later, default=None)

    async def _async_send(self, owner: str, messages: list[Message]) -> None:
        notes = []
        try:
            for portion in _portions(messages):
                notification_id = None
                if not await self._phone.async_send(owner, *self._worded(portion)):
                    notification_id = f"{DOMAIN}_{portion[0].id}"
                    self._notify(notification_id, portion)
                notes.append(([it.id for it in portion], notification_id))
        finally:
            del self._sending[owner]
        for message_ids, notification_id in notes:
            self._ledger.async_note(
                partial(
                    Book.note_on_phone,
                    message_ids=message_ids,
                    notification_id=notification_id,
                )
            )

    def _worded(self, messages: Sequence[Message]) -> tuple[str, str]:
        teller, first = (
            Teller(async_get_words(self._hass), dt_util.utcnow()),
            messages[0],
        )
        if len(messages) == 1:
            # With the time first, the app cannot take a text for one of its commands.
            return teller.card(first).title, f"{teller.label(first.due)} · {first.text}"
        shown = messages[-_MOST_NEWS_LINES:] if first.kind is Kind.MESSAGE else messages
        lines = [*map(teller.line, shown)]
        if more := len(messages) - len(shown):
            lines.append(teller.words("inbox.more", count=more))
        return teller.words("inbox.card.waiting", count=len(messages)), "\n".join(lines)

    def _notify(self, notification_id: str, messages: Sequence[Message]) -> None:
        title, text = self._worded(messages)
        # Every user sees a notification.
        if person := self._settings.private_to(messages[0].owner):
            words = async_get_words(self._hass)
            title = words("inbox.private.title", name=person.name)
            text = words("inbox.private.text", name=person.name)
        # It is Markdown, in which text from the web could load a picture.
        text = _MARKDOWN.sub(r"\\\g<0>", text).replace("\n", "  \n")
        persistent_notification.async_create(self._hass, text, title, notification_id)

    @callback
    def _notifications_changed(
        self, update: UpdateType, notifications: Mapping[str, Notification]
    ) -> None:
        """Take the dismissal of a notification that showed a message as its reading."""
        messages = self._ledger.book.messages.values()
        dismissed = [
            it.id
            for it in messages
            if it.is_open
            and it.notification_id in notifications
            and not self._settings.private_to(it.owner)
        ]
        if update is UpdateType.REMOVED and dismissed:
            self._ledger.async_note(
                partial(
                    Book.advance,
                    message_ids=dismissed,
                    stage=Stage.DONE,
                    now=dt_util.utcnow(),
                )
            )


def _portions(messages: Sequence[Message]) -> Iterator[list[Message]]:
    """Yield what the owner asked for in portions that a push can carry, then news."""
    portion, size = list[Message](), 0
    for message in messages:
        if message.kind is Kind.MESSAGE:
            continue
        line = len(clipped(message.text).encode()) + len("Wednesday 12:59 PM · ")
        if size + line > _MOST_BYTES:
            yield portion
            portion, size = [], 0
        portion.append(message)
        size += line
    news = [message for message in messages if message.kind is Kind.MESSAGE]
    yield from filter(None, (portion, news))
