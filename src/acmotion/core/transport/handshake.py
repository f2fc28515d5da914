"""The sections that open a session (docs/spec/transport.md §2 and §6.1)."""

from typing import Final, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.transport.datagram import LOGIN_REQUEST, Datagram

VERSION: Final = "1802"
PASSWORD_AUTH: Final = 2
MAX_ACCOUNT_CHARACTERS: Final = 50
MAX_PASSWORD_CHARACTERS: Final = 127


@final
class LoginRequest:
    def __init__(
        self,
        account: str,
        password: str,
        timestamp: int = 0,
        version: str = VERSION,
        auth_type: int = PASSWORD_AUTH,
    ) -> None:
        self.account = account
        self.password = password
        self.timestamp = timestamp
        self.version = version
        self.auth_type = auth_type

    def datagram(self) -> bytes:
        rest = Writer()
        rest.u32(self.auth_type)
        rest.u32(0)
        rest.u32(self.timestamp)
        rest.string(self.account)
        rest.u32(0)
        rest.u32(len(self.password) + 1)
        rest.u8(len(self.password))
        rest.raw(self.password.encode("latin-1"))
        body = rest.finish()
        out = Writer()
        out.string(self.version)
        out.u32(len(body))
        out.raw(body)
        return Datagram().add_section(LOGIN_REQUEST, out.finish()).encode()

    def __repr__(self) -> str:
        return f"LoginRequest(account={self.account!r})"


def read_login_request(section: bytes) -> LoginRequest | None:
    """Return None if the request ends early. A password is kept, but a ticket is not."""
    source = Reader(section)
    try:
        version = source.string()
        source.skip(4)
        auth_type = source.u32()
        source.skip(4)
        timestamp = source.u32()
        account = source.string()
        password = b""
        if auth_type == PASSWORD_AUTH:
            source.string()  # the account to act as, for administrators
            if source.u32():
                password = source.take(source.u8())
    except IndexError:
        return None
    return LoginRequest(account, password.decode("latin-1"), timestamp, version, auth_type)


@final
class ConnectRequest:
    """The server's offer: the client's id, a cookie to send back, and the seeds of both keys."""

    def __init__(
        self, server_time: float, cookie: int, client_id: int, server_seed: int, client_seed: int
    ) -> None:
        self.server_time: Final = server_time
        self.cookie: Final = cookie
        self.client_id: Final = client_id
        self.server_seed: Final = server_seed
        self.client_seed: Final = client_seed

    def encode(self) -> bytes:
        out = Writer()
        out.f64(self.server_time)
        out.u64(self.cookie)
        out.u32(self.client_id)
        out.u32(self.server_seed)
        out.u32(self.client_seed)
        out.u32(0)
        return out.finish()

    def response(self) -> bytes:
        """The connect response that accepts this offer."""
        return self.cookie.to_bytes(8, "little")


def read_connect_request(section: bytes) -> ConnectRequest:
    source = Reader(section)
    return ConnectRequest(source.f64(), source.u64(), source.u32(), source.u32(), source.u32())
