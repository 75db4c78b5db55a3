"""Whether reminders ring on time, and whether any is lost."""

import asyncio

from . import kills, punctuality

CONDITIONS = (
    f"{punctuality.REMINDERS} reminders in simulated time, with a sleep clock that is "
    f"up to {punctuality.MAX_ERROR:.0%} off and joins of {punctuality.JOIN_MS} ms, "
    f"and {kills.KILLS} kills of Home Assistant or the stick"
)


async def measure(folder, speech):
    figures = await asyncio.to_thread(punctuality.measure, folder)
    return figures + await kills.measure(folder, speech)
