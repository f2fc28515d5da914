"""Unpacking gzip in chunks of bounded size, keeping whatever came before any damage."""

import zlib
from collections.abc import Iterator

from acmotion.capture.archives.limits import CHUNK_BYTES
from acmotion.capture.errors import BrokenArchiveError
from acmotion.support.files import GZIP_MAGIC


def gunzip(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    stream = zlib.decompressobj(wbits=31)
    for packed in chunks:
        while packed or not stream.eof:
            if stream.eof:  # Another gzip may follow, or padding.
                if not GZIP_MAGIC.startswith(packed[:2]):
                    return
                stream = zlib.decompressobj(wbits=31)
            try:
                chunk = stream.decompress(packed, CHUNK_BYTES)
            except zlib.error as error:
                raise BrokenArchiveError(name, f"the gzip data is damaged ({error})") from None
            packed = stream.unused_data if stream.eof else stream.unconsumed_tail
            if chunk:
                yield chunk
            elif not packed:
                break
    if not stream.eof:
        raise BrokenArchiveError(name, "the gzip data is cut off", cut_off=True)
