"""Names that every part of Kai uses."""

from typing import Final

DOMAIN: Final = "kai"
