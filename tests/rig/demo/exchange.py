"""One question to the demo's stick, and what came of it."""

import asyncio
from dataclasses import dataclass
import json

from tests.rig import audio

# The stick stops listening after a minute, and the rest would only be waited through.
_LONGEST_BYTES = len(audio.silence(61))


@dataclass(frozen=True)
class Exchange:
    """What the stick showed and played."""

    turn: dict
    reply: bytes
    screen: bytes

    def write(self, folder):
        audio.write_wav(folder / "reply.wav", self.reply, audio.ANSWER_RATE)
        (folder / "screen.png").write_bytes(self.screen)
        (folder / "turn.json").write_text(
            json.dumps(self.turn, indent=2, ensure_ascii=False) + "\n", "utf-8"
        )

    def describe(self):
        lines = [f"Heard: {self.turn['heard']}", f"Kai:   {self.turn['said']}"]
        if card := self.turn["card"]:
            lines.append("Card:  " + " | ".join([card["title"], *card["lines"]]))
        return "\n".join(lines)


class Owner:
    """Holds the stick, and asks it one question at a time."""

    def __init__(self, stick, speech, folder):
        self.stick = stick
        self._speech = speech
        self._screen = folder / "screen.png"
        self._busy = asyncio.Lock()
        self._looking = asyncio.Lock()

    async def look(self):
        """Return the screen as a PNG."""
        async with self._looking:
            await self.stick.screenshot(self._screen)
            return self._screen.read_bytes()

    async def ask(self, question):
        """Ask text, which Piper speaks, or samples."""
        if isinstance(question, str):
            question = await self._speech.question(question)
        async with self._busy:
            turn = await self.stick.ask(question[:_LONGEST_BYTES])
            shown = {
                "heard": turn.heard,
                "said": turn.said,
                "card": turn.card,
                "outcome": turn.outcome,
            }
            return Exchange(shown, turn.reply, await self.look())
