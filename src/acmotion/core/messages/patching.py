"""The messages with which the two ends compare their DAT files (docs/spec/messages.md §7)."""

from typing import ClassVar, Final, Literal, final

from acmotion.core.messages.fields import Reader, Writer
from acmotion.core.messages.login import LoginMessage
from acmotion.core.messages.message import Structure

DDD_INTERROGATION: Final = 0xF7E5
DDD_RESPONSE: Final = 0xF7E6
BEGIN_PATCHING: Final = 0xF7E7
DDD_END: Final = 0xF7EA


@final
class DddInterrogation(LoginMessage):
    type: ClassVar[Literal["ddd_interrogation"]] = "ddd_interrogation"
    FIELDS: ClassVar[str] = "region name_language product languages"

    def __init__(
        self,
        region: int = 1,
        name_language: int = 1,
        product: int = 1,
        languages: list[int] | None = None,
    ) -> None:
        self.region = region
        self.name_language = name_language
        self.product = product
        self.languages: list[int] = [0, 1] if languages is None else languages

    def write(self, out: Writer) -> None:
        out.u32(DDD_INTERROGATION)
        out.u32(self.region)
        out.u32(self.name_language)
        out.u32(self.product)
        out.u32(len(self.languages))
        for language in self.languages:
            out.u32(language)


@final
class DatFile(Structure):
    FIELDS: ClassVar[str] = "kind id iterations"

    def __init__(self, kind: int, id: int, iterations: int) -> None:
        self.kind = kind
        self.id = id
        self.iterations = iterations


@final
class DddResponse(LoginMessage):
    type: ClassVar[Literal["ddd_response"]] = "ddd_response"
    FIELDS: ClassVar[str] = "language files"

    def __init__(self, language: int = 1, files: list[DatFile] | None = None) -> None:
        self.language = language
        self.files: list[DatFile] = files or []

    def write(self, out: Writer) -> None:
        out.u32(DDD_RESPONSE)
        out.u32(self.language)
        out.u32(len(self.files))
        for file in self.files:
            out.u32(file.kind)
            out.u32(file.id)
            out.i32(file.iterations)
            if file.iterations > 0:
                out.i32(-file.iterations)
                out.i32(1)
        out.u64(0)


@final
class BeginPatching(LoginMessage):
    type: ClassVar[Literal["begin_patching"]] = "begin_patching"

    def __init__(self, body: bytes = b"") -> None:
        self.body = body

    def write(self, out: Writer) -> None:
        out.u32(BEGIN_PATCHING)
        out.raw(self.body)


@final
class DddEnd(LoginMessage):
    type: ClassVar[Literal["ddd_end"]] = "ddd_end"

    def write(self, out: Writer) -> None:
        out.u32(DDD_END)


def read_ddd_interrogation(source: Reader) -> DddInterrogation:
    message = DddInterrogation(source.u32(), source.u32(), source.u32())
    message.languages = [source.u32() for _ in range(source.count(4))]
    return message


def read_ddd_response(source: Reader) -> DddResponse:
    language = source.u32()
    return DddResponse(language, [_read_file(source) for _ in range(source.count(12))])


def _read_file(source: Reader) -> DatFile:
    file = DatFile(source.u32(), source.u32(), source.i32())
    unlisted = file.iterations
    # An entry is one iteration, or else a run: its length negated, and then its start.
    while unlisted > 0:
        entry = source.i32()
        if entry < 0:
            source.skip(4)
        unlisted -= max(-entry, 1)
    return file
