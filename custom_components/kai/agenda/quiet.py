"""The hours in which news waits."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from homeassistant.util import dt as dt_util

from ..when import localize


@dataclass(frozen=True, slots=True)
class QuietHours:
    """From one time on HA's clock to another. If they are the same, there are none."""

    start: time
    end: time

    def release(self, moment: datetime) -> datetime:
        """Return the first moment from this one on at which news may be said."""
        local = dt_util.as_local(moment)
        has_begun, has_ended = self.start <= local.time(), self.end <= local.time()
        if has_begun == has_ended if self.start <= self.end else has_ended > has_begun:
            return moment
        day = local.date() + timedelta(days=has_ended)
        return dt_util.as_utc(localize(datetime.combine(day, self.end), local.tzinfo))
