"""Making capture files in every shape."""

import struct
from io import BytesIO

import acmotion
from acmotion.capture.writer import PcapWriter
from acmotion.core.messages.objects import DeleteObject
from acmotion.core.transport.datagram import Datagram, Fragment
from tests.kit.wire_vectors import conversation_pcap, conversations

REAL_CAPTURES = [
    "ace-login",
    "ace-enter-world",
    "emulator-standing",
    "retail-academy",
    "retail-midsession",
]
CLIENT, SERVER = ("10.0.0.2", 50000), ("10.0.0.1", 9001)
FIRST_PORT = (SERVER[0], 9000)
OTHER_CLIENT = (CLIENT[0], 50001)
VISIT = conversation_pcap(conversations()[0])


def read(source, **options):
    """The rows of a capture, and its warnings by kind."""
    reader = acmotion.read_messages(
        BytesIO(source) if isinstance(source, bytes) else source, **options
    )
    return [record.to_dict() for record in reader], {w.kind: w for w in reader.warnings}


def rows_of(source, **options):
    rows, warnings = read(source, **options)
    assert not warnings
    return rows


def ids_in(rows):
    return [int(row["object_id"], 16) for row in rows]


def pcap_of(packets, link_type=1, order="<", nanoseconds=False, snap=1 << 20):
    magic = 0xA1B23C4D if nanoseconds else 0xA1B2C3D4
    parts = [struct.pack(f"{order}IHHiIII", magic, 2, 4, 0, 0, snap, link_type)]
    for time, data in packets:
        seconds, fraction = divmod(time, 10**6)
        fraction *= 1000 if nanoseconds else 1
        kept = data[:snap]
        parts.append(struct.pack(f"{order}4I", seconds, fraction, len(kept), len(data)) + kept)
    return b"".join(parts)


def deletion(object_id, sequence=None, id=0x80000000):
    sequence = object_id if sequence is None else sequence
    return Fragment(sequence, id, 1, 0, 10, bytes(DeleteObject(object_id)))


def datagram(*fragments):
    made = Datagram(2)
    for fragment in fragments:
        made.add_fragment(fragment)
    return made.encode()


def traffic(*packets):
    """Each is a payload, or (payload, time[, source[, destination]]); by default from SERVER."""
    file = BytesIO()
    writer = PcapWriter(file)
    for packet in packets:
        given = packet if isinstance(packet, tuple) else (packet,)
        payload, time, source, destination = given + (None, 0.0, SERVER, CLIENT)[len(given) :]
        writer.write(1e9 + time, source, destination, payload)
    return file.getvalue()


TWO_CLIENTS = traffic(
    datagram(deletion(1, 0)),
    (datagram(deletion(2, 0)), 1, SERVER, OTHER_CLIENT),
    datagram(deletion(3)),
)
