"""Text that one side writes in parts while the other reads."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress


class TextStream:
    """Turns callbacks into the generator that HA's streaming APIs take."""

    def __init__(self) -> None:
        """Start empty."""
        self._parts: asyncio.Queue[str] = asyncio.Queue()

    def write(self, text: str) -> None:
        """Add a part. After the end it is dropped."""
        with suppress(asyncio.QueueShutDown):
            self._parts.put_nowait(text)

    def end(self) -> None:
        """Let the reader stop once it has read what was written."""
        self._parts.shutdown()

    async def read(self) -> AsyncGenerator[str]:
        """Yield each part."""
        with suppress(asyncio.QueueShutDown):
            while True:
                yield await self._parts.get()
