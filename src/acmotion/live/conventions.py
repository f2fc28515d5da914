"""What the client and the sandbox agree on."""

from acmotion.errors import InputError

DEFAULT_PORT = 9000
LOOPBACK = "127.0.0.1"
MAX_DELAY_S = 5  # of the sandbox's link
MAX_LOG_OFF_S = 60  # The sandbox may be told to take this long over logging off.
HIGHEST_PORT = 65534  # a server takes the next one as well

Address = tuple[str, int]


def checked_port(port: int, lowest: int) -> int:
    if not isinstance(port, int) or not lowest <= port <= HIGHEST_PORT:
        raise InputError(f"port must be a whole number from {lowest} to {HIGHEST_PORT}: {port!r}")
    return port


def host_and_port(text: str) -> Address:
    """Read `HOST[:PORT]`."""
    host, colon, digits = text.strip().partition(":")
    if not host or (colon and not (digits.isdecimal() and len(digits) <= 5)):
        raise InputError(f"{text!r} is not a server; write HOST or HOST:PORT, with IPv4 only")
    return host, checked_port(int(digits) if colon else DEFAULT_PORT, 1)
