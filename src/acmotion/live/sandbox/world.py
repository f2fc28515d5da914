"""The sandbox's world: the proving ground, its creatures, and the characters that are in it."""

from collections.abc import Iterable
from random import Random

from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.messages.objects import PlayerCreate
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.transport.server import ServerSession
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World
from acmotion.errors import InputError
from acmotion.gamedata.find import proving_ground
from acmotion.gamedata.lookup import need_motion_table, need_setup
from acmotion.live.sandbox.accounts import Account
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.creatures import Creature, Species
from acmotion.live.sandbox.interest import Interest
from acmotion.live.sandbox.places import START, find_place
from acmotion.live.sandbox.replication import ReplicatedObject
from acmotion.support.places import format_loc
from acmotion.values.position import Position, core_position

FIRST_CREATURE_ID = 0x80000001


class SandboxWorld:
    def __init__(self, inhabitants: Iterable[Species], seed: int) -> None:
        self._data = proving_ground()
        self._geometry = Geometry(self._data.files)
        self.world = World(self._data.files, self._geometry)
        self.characters: dict[str, Character] = {}  # by account
        self._interest = Interest(self._data.files)
        self.creatures = [
            self._breed(id, species, Random(f"{seed} {id}"))
            for id, species in enumerate(inhabitants, FIRST_CREATURE_ID)
        ]

    def advance(self, now: float) -> None:
        players = [character.replicated.body for character in self.characters.values()]
        self.world.advance(now)
        self.world.take_events()
        for creature in self.creatures:
            creature.think(players)
        for character in self.characters.values():
            character.remind_observers(now)
        self._interest.update(now)

    def enter(self, account: Account, session: ServerSession) -> Character:
        account.logins += 1
        replicated = self._spawn(
            account.character_id,
            account.character_name,
            (HUMAN_SETUP, HUMAN_MOTION_TABLE),
            account.position,
            player=True,
        )
        # A character stays until it logs off, wherever its client goes.
        replicated.body.kept_when_lost = True
        replicated.physics.instance_seq = account.logins & 0xFFFF
        character = Character(replicated, session)
        session.send(character.description)
        session.send(PlayerCreate(account.character_id))
        self._interest.add(replicated, self.world.now, session)
        self.characters[account.name] = character
        return character

    def leave(self, account: Account) -> None:
        character = self.characters.pop(account.name)
        body = character.replicated.body
        account.position = body.position() if body.in_cell else START
        self.world.remove(body)
        self._interest.remove(character.replicated, self.world.now)

    def find_character(self, who: str | int) -> Character:
        """By its account, its name in any letter case, or its object id."""
        name = str(who).strip().lower()
        if name in self.characters:
            return self.characters[name]
        for character in self.characters.values():
            if who == character.replicated.body.id or name == character.replicated.name.lower():
                return character
        present = ", ".join(repr(each.replicated.name) for each in self.characters.values())
        raise InputError(f"{who!r} is not in the sandbox, which has {present or 'nobody'}")

    def find_place(self, character: Character, place: Position | str) -> CorePosition:
        position = find_place(place, character.replicated.position.origin[2])
        if not self._geometry.has_cell(position):
            raise InputError(f"{format_loc(position)} is not on the proving ground")
        outcome = self._geometry.place(character.replicated.body, position, True)
        if outcome.failed or outcome.lost:
            raise InputError(f"there is no room for a character at {format_loc(position)}")
        return position

    def _breed(self, id: int, species: Species, random: Random) -> Creature:
        model = species.setup, species.motion_table
        replicated = self._spawn(id, species.name, model, core_position(species.home), player=False)
        self._interest.add(replicated, self.world.now)
        return Creature(replicated, species, random)

    def _spawn(
        self, id: int, name: str, model: tuple[int, int], position: CorePosition, *, player: bool
    ) -> ReplicatedObject:
        setup_id, table_id = model
        setup = need_setup(self._data, setup_id)
        table = need_motion_table(self._data, table_id)
        body = spawn_creature(self.world, id, setup, table, position, player=player)
        return ReplicatedObject(body, name, table_id)
