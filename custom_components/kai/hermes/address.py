"""Hermes's address, as people type it."""

from itertools import takewhile

from yarl import URL

from .errors import Cause, HermesError

_GATEWAY_PORT = 8642
# The second is the add-on's.
_HTTPS_PORTS = (443, 8443)


def parse_address(typed: str) -> URL:
    """Return the address under which Hermes serves `/v1`."""
    typed = typed.strip()
    try:
        if "://" in typed:
            url = URL(typed)
        else:
            url = URL(f"//{typed}")
            port = url.explicit_port or _GATEWAY_PORT
            url = url.with_scheme("https" if port in _HTTPS_PORTS else "http")
            url = url.with_port(port)
        origin, host = url.origin(), url.host
    except ValueError:
        raise HermesError(Cause.BAD_ADDRESS) from None
    if url.scheme not in ("http", "https") or not host or " " in host:
        raise HermesError(Cause.BAD_ADDRESS)
    # A reverse proxy may serve Hermes under a path.
    prefix = takewhile(lambda part: part != "v1", filter(None, url.parts[1:]))
    return origin.with_path("/".join(prefix))
