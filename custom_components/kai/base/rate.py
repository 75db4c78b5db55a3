"""A cap on how often something may happen."""

from collections import deque
from datetime import datetime, timedelta

from homeassistant.util import dt as dt_util

_HOUR = timedelta(hours=1)


class HourlyCap:
    """Counts over the last 60 minutes."""

    def __init__(self, limit: int) -> None:
        """Start with none spent."""
        self.limit = limit
        self._spent: deque[datetime] = deque(maxlen=limit)

    def take(self, *, reserve: int = 0) -> bool:
        """Spend one, unless that would leave fewer than the reserve."""
        now = dt_util.utcnow()
        if sum(abs(now - it) < _HOUR for it in self._spent) + reserve >= self.limit:
            return False
        self._spent.append(now)
        return True
