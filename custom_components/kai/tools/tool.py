"""What a tool is. Its action, its LLM tool and its sentences all come from this."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util.json import JsonObjectType
import probatio

from ..base.card import Card
from ..base.const import DOMAIN
from ..base.wording import Words


@dataclass(frozen=True, slots=True)
class Call:
    """One use of a tool, with arguments that have passed its schema."""

    hass: HomeAssistant
    args: Mapping[str, Any]
    words: Words


@dataclass(frozen=True, slots=True)
class Result:
    """A tool's answer, for a program, for the ear and for the eye."""

    data: JsonObjectType
    speech: str
    card: Card


@dataclass(frozen=True, slots=True, kw_only=True)
class Tool:
    """One thing that Kai can do."""

    name: str
    description: str
    schema: probatio.Schema
    acts: bool
    run: Callable[[Call], Awaitable[Result]]

    async def async_call(
        self, hass: HomeAssistant, args: Mapping[str, Any], words: Words
    ) -> Result:
        """Check the arguments and run the tool.

        Models and templates send an empty value for a field that they leave out.
        """
        given = {
            name: value.strip() if isinstance(value, str) else value
            for name, value in args.items()
        }
        given = {
            name: value for name, value in given.items() if value not in (None, "")
        }
        try:
            checked = self.schema(given)
        except probatio.Invalid as err:
            raise ServiceValidationError(
                translation_domain=DOMAIN,
                translation_key="bad_field",
                translation_placeholders={"error": str(err)},
            ) from err
        return await self.run(Call(hass, checked, words))
