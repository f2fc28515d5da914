from typing import get_args

import acmotion
from acmotion.core.messages.message import Message
from tests.kit.paths import DEMO


def kinds_of(base):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("acmotion."):
            yield kind
            yield from kinds_of(kind)


def test_every_type_of_message_is_public_and_in_the_union():
    list(acmotion.read_messages(DEMO, all_types=True))
    typed = {kind for kind in kinds_of(Message) if kind.type}
    assert set(get_args(acmotion.messages.AnyMessage)) == typed
    assert {kind.__name__ for kind in typed} <= set(acmotion.messages.__all__)
