"""Reading and writing the protocol's field types, one after another (docs/spec/messages.md §1)."""

from codecs import charmap_build, charmap_decode, charmap_encode
from typing import Final, final

from librt.strings import (
    BytesWriter,
    read_f32_le,
    read_f64_le,
    read_i32_le,
    read_u16_le,
    read_u32_le,
    write_f32_le,
    write_f64_le,
    write_i32_le,
    write_u16_le,
    write_u32_le,
)
from mypy_extensions import mypyc_attr

from acmotion.core.content.commands import INVALID
from acmotion.core.space.position import Position
from acmotion.core.space.vector import Vec

# Windows-1252 as Windows has it: the five bytes that Python refuses stand for themselves.
_CHARACTERS: Final = "".join(
    [bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256)]
)
_CODES: Final = charmap_build(_CHARACTERS)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Reader:
    """A place in some bytes. Reading past their end raises IndexError."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data: Final = data
        self.offset = offset

    def left(self) -> int:
        return len(self.data) - self.offset

    def skip(self, size: int) -> None:
        if size > self.left():
            raise IndexError
        self.offset += size

    def align(self) -> None:
        self.offset = (self.offset + 3) & ~3

    def take(self, size: int) -> bytes:
        start = self.offset
        self.skip(size)
        return self.since(start)

    def since(self, start: int) -> bytes:
        return self.data[start : self.offset]

    def rest(self) -> bytes:
        return self.data[self.offset :]

    def u8(self) -> int:
        self.offset += 1
        return self.data[self.offset - 1]

    def u16(self) -> int:
        self.offset += 2
        return int(read_u16_le(self.data, self.offset - 2))

    def u32(self) -> int:
        self.offset += 4
        return int(read_u32_le(self.data, self.offset - 4))

    def i32(self) -> int:
        self.offset += 4
        return int(read_i32_le(self.data, self.offset - 4))

    def u64(self) -> int:
        return self.u32() | self.u32() << 32

    def f32(self) -> float:
        self.offset += 4
        return read_f32_le(self.data, self.offset - 4)

    def f64(self) -> float:
        self.offset += 8
        return read_f64_le(self.data, self.offset - 8)

    def packed(self) -> int:
        first = self.u16()
        return (first & 0x7FFF) << 16 | self.u16() if first & 0x8000 else first

    def count(self, item_size: int) -> int:
        """The length of a list, checked against the bytes that are left for it."""
        count = self.u32()
        if count * item_size > self.left():
            raise IndexError
        return count

    def string(self) -> str:
        raw = self.take(self.u16())
        self.align()
        return raw.decode("ascii") if raw.isascii() else charmap_decode(raw, None, _CHARACTERS)[0]

    def vector(self) -> Vec:
        return self.f32(), self.f32(), self.f32()

    def position(self) -> Position:
        return Position(self.u32(), self.vector(), (self.f32(), self.f32(), self.f32(), self.f32()))


@final
class Writer:
    def __init__(self) -> None:
        self._bytes: Final = BytesWriter()

    def finish(self) -> bytes:
        return self._bytes.getvalue()

    def align(self) -> None:
        while len(self._bytes) & 3:
            self._bytes.append(0)

    def raw(self, data: bytes) -> None:
        self._bytes.write(data)

    def u8(self, value: int) -> None:
        self._bytes.append(value)

    def u16(self, value: int) -> None:
        write_u16_le(self._bytes, value)

    def u32(self, value: int) -> None:
        write_u32_le(self._bytes, value)

    def i32(self, value: int) -> None:
        write_i32_le(self._bytes, value)

    def u64(self, value: int) -> None:
        self.u32(value & 0xFFFFFFFF)
        self.u32(value >> 32)

    def f32(self, value: float) -> None:
        write_f32_le(self._bytes, value)

    def f64(self, value: float) -> None:
        write_f64_le(self._bytes, value)

    def packed(self, value: int) -> None:
        if value > 0x7FFF:
            self.u16(value >> 16 | 0x8000)
        self.u16(value & 0xFFFF)

    def string(self, text: str) -> None:
        """Characters that Windows-1252 lacks become question marks."""
        raw = charmap_encode(text, "replace", _CODES)[0]
        self.u16(len(raw))
        self.raw(raw)
        self.align()

    def command(self, command: int, unknown_index: int | None) -> None:
        """An unknown index goes back as it came, unless a command has been put in its place."""
        if unknown_index is not None and command == INVALID:
            self.u16(unknown_index)
        else:
            self.u16(command & 0xFFFF)

    def vector(self, vector: Vec) -> None:
        self.f32(vector[0])
        self.f32(vector[1])
        self.f32(vector[2])

    def origin(self, position: Position) -> None:
        self.u32(position.cell)
        self.vector(position.origin)

    def position(self, position: Position) -> None:
        w, x, y, z = position.rotation
        self.origin(position)
        self.f32(w)
        self.vector((x, y, z))

    def maybe_command(self, command: int | None, unknown_index: int | None) -> None:
        if command is not None:
            self.command(command, unknown_index)

    def maybe_u32(self, value: int | None) -> None:
        if value is not None:
            self.u32(value)

    def maybe_f32(self, value: float | None) -> None:
        if value is not None:
            self.f32(value)

    def maybe_vector(self, vector: Vec | None) -> None:
        if vector is not None:
            self.vector(vector)


def flag_if(value: object, flag: int) -> int:
    """The flag that announces an optional field, if the field is there."""
    return 0 if value is None else flag
