"""Errors in the owner's language. Their messages are also what Kai says."""

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from .const import DOMAIN


def refusal(key: str, **placeholders: str) -> ServiceValidationError:
    """Return the error for bad input."""
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders=placeholders,
    )


def failure(
    key: str, kind: type[HomeAssistantError] = HomeAssistantError, **placeholders: str
) -> HomeAssistantError:
    """Return the error for something that went wrong."""
    return kind(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders=placeholders,
    )


def limited(text: str, limit: int) -> str:
    """Return text, or refuse it for having too many characters."""
    if len(text) > limit:
        raise refusal("text_too_long", limit=f"{limit:,}")
    return text
