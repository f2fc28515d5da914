"""Speech, tells and commands (docs/spec/actions.md §2 and §3). Every account may use @teleloc."""

from contextlib import suppress

from acmotion.core.messages import hearing, speaking
from acmotion.core.messages.message import Message
from acmotion.errors import InputError
from acmotion.live import rules
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.world import SandboxWorld
from acmotion.support.places import parse_loc
from acmotion.values.position import public_position

EARSHOT_M = 96.0
TELELOC_LEAST_WORDS = 4
TELELOC_WORDS = 8

Spoken = (
    speaking.Talk
    | speaking.Tell
    | speaking.TalkDirect
    | speaking.EmoteText
    | speaking.SoulEmoteText
)


def hear(world: SandboxWorld, speaker: Character, said: Spoken) -> None:
    # ACE reads the bytes as UTF-8, so each one above 127 is lost.
    text = said.text[: rules.MAX_CHAT_CHARACTERS].encode("ascii", "replace").decode()
    name, id = speaker.replicated.name, speaker.id
    if isinstance(said, speaking.Tell):
        _tell(speaker, world.character_named(said.target_name), text)
    elif isinstance(said, speaking.TalkDirect):
        near = _in_earshot(world, speaker)
        _tell(speaker, next((each for each in near if each.id == said.target_id), None), text)
    elif isinstance(said, speaking.EmoteText):
        _spread(world, speaker, hearing.HearEmote(id, name, text))
    elif isinstance(said, speaking.SoulEmoteText):
        _spread(world, speaker, hearing.HearSoulEmote(id, name, text))
    elif text.startswith("@"):
        _obey(world, speaker, *(text[1:].split() or [""]))
    else:
        _spread(world, speaker, hearing.HearSpeech(text, name, id, hearing.SPEECH_CHAT))


def _in_earshot(world: SandboxWorld, speaker: Character) -> list[Character]:
    here = speaker.replicated.position
    return [
        each
        for each in world.characters.values()
        if here.distance_to(each.replicated.position) <= EARSHOT_M
    ]


def _spread(world: SandboxWorld, speaker: Character, message: Message) -> None:
    for listener in _in_earshot(world, speaker):
        listener.session.send(message)


def _tell(speaker: Character, target: Character | None, text: str) -> None:
    if target is None:
        speaker.send_event(hearing.WeenieError(speaker.id, rules.NOBODY_THERE))
        return
    speaker.send_text(f"To {target.replicated.name}: {text}", hearing.OWN_TELL_CHAT)
    name = speaker.replicated.name
    target.send_event(
        hearing.HearTell(target.id, text, name, speaker.id, target.id, hearing.TELL_CHAT)
    )


def _obey(world: SandboxWorld, speaker: Character, command: str, *words: str) -> None:
    if command.lower() != "teleloc":
        speaker.send_text(f"The sandbox has no @{command}, only @teleloc.", hearing.HELP_CHAT)
    elif len(words) < TELELOC_LEAST_WORDS:
        speaker.send_text("@teleloc needs a cell and three coordinates.", hearing.HELP_CHAT)
        speaker.send_text("It takes you to a place, which you write as /loc prints it.")
        speaker.send_text("@teleloc CELL X Y Z [W X Y Z]")
    else:
        _teleport(world, speaker, words)


def _teleport(world: SandboxWorld, speaker: Character, words: tuple[str, ...]) -> None:
    count = TELELOC_WORDS if len(words) >= TELELOC_WORDS else TELELOC_LEAST_WORDS
    with suppress(InputError):  # ACE does not answer a coordinate that is not a number.
        place = public_position(parse_loc(" ".join(words[:count])))
        try:
            speaker.teleport(world.find_place(speaker, place))
        except InputError as error:
            speaker.send_text(f"@teleloc: {error}.")
