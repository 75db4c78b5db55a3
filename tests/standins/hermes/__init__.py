"""Hermes's API as a local server, whose runs a test plays by hand."""

from .run import Run
from .server import HermesStandIn

__all__ = ["HermesStandIn", "Run"]
