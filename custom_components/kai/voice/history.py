"""What a conversation remembers, which both brains share. None of it is stored."""

from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util
from homeassistant.util.ulid import ulid_now

from ..base.settings import HOUSEHOLD
from ..tools.tool import Use
from .brain import Exchange

LIFETIME = timedelta(minutes=10)
MAX_EXCHANGES = 10
MAX_CHARACTERS = 600
# Notes stay in the house, and what is said of the memory is already in it, or gone.
PRIVATE_TOOLS = frozenset({"save_note", "list_notes", "remember", "recall", "forget"})
# Stands for the half of an exchange that an interruption or a failure left empty.
_MISSING = "…"


class History:
    """The last few exchanges of one conversation."""

    def __init__(self) -> None:
        """Start empty."""
        # HA keeps a conversation id that is not a bare ULID.
        self.id = f"kai-{ulid_now()}"
        self.exchanges: deque[Exchange] = deque(maxlen=MAX_EXCHANGES)
        self.instructions: str | None = None
        self.last_use: Use | None = None
        self.used_at = dt_util.utcnow()
        self.asked_at: datetime | None = None
        self.owners: Collection[str] = ()

    @property
    def lines(self) -> tuple[tuple[str, str], ...]:
        """Return the exchanges that may go to Hermes, as roles and lines."""
        return tuple(
            line
            for it in self.exchanges
            if it.tools.isdisjoint(PRIVATE_TOOLS)
            for line in (("user", it.heard), ("assistant", it.said))
        )

    def add(
        self, heard: str, said: str, use: Use | None, tools: Collection[str] = ()
    ) -> None:
        """Remember an exchange, unless it had no words at all."""
        if heard.strip() or said.strip():
            self.exchanges.append(Exchange(_clip(heard), _clip(said), frozenset(tools)))
            self.last_use = use
            self.used_at = dt_util.utcnow()

    @contextmanager
    def opening(self, said: str, instructions: str | None) -> Iterator[None]:
        """Remember what Kai says unasked, unless saying it raises."""
        self.add("", said or _MISSING, None)
        line, earlier = self.exchanges[-1], self.instructions
        self.instructions = instructions
        try:
            yield
        except BaseException:
            self.instructions = earlier
            if line in self.exchanges:
                self.exchanges.remove(line)
            raise


class Histories:
    """Every conversation that is still going on."""

    def __init__(self) -> None:
        """Start with none."""
        self._by_key: dict[str, History] = {}

    def get(self, key: str) -> History:
        """Return a stick's or a dialog's history, which is new after a long pause."""
        oldest = dt_util.utcnow() - LIFETIME
        self._by_key = {
            key: history
            for key, history in self._by_key.items()
            if history.used_at > oldest
        }
        return self._by_key.setdefault(key, History())

    def forget(self, owner: str) -> None:
        """End the conversations that may hold an owner's fact that is forgotten."""
        self._by_key = {
            key: it
            for key, it in self._by_key.items()
            if owner not in (HOUSEHOLD, *it.owners)
        }


def _clip(text: str) -> str:
    return text.strip()[:MAX_CHARACTERS] or _MISSING
