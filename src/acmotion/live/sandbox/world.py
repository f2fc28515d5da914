"""The sandbox's world: the proving ground, its creatures and fixtures, and its characters."""

from collections.abc import Iterable
from random import Random

from acmotion.core.body.commit import enter_world
from acmotion.core.collision.geometry import Geometry
from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.inbound.creation import DOOR_FLAG
from acmotion.core.messages.objects import PlayerCreate
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.transport.server import ServerSession
from acmotion.core.world.server_updates import set_state
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World
from acmotion.errors import InputError
from acmotion.gamedata.find import proving_ground
from acmotion.gamedata.lookup import need_motion_table, need_setup
from acmotion.live.sandbox.accounts import SavedCharacter
from acmotion.live.sandbox.character import Character
from acmotion.live.sandbox.creatures import Creature, Species
from acmotion.live.sandbox.fixtures import MISCELLANEOUS_ITEM_TYPE, Fixture, door_movement
from acmotion.live.sandbox.interest import Interest
from acmotion.live.sandbox.places import START, find_place
from acmotion.live.sandbox.replication import ReplicatedObject
from acmotion.live.sandbox.using import Using
from acmotion.support.places import format_loc
from acmotion.values.position import Position, core_position

FIRST_FIXTURE_ID = 0x70000001
FIRST_CREATURE_ID = 0x80000001


class SandboxWorld:
    def __init__(
        self, inhabitants: Iterable[Species], fixtures: Iterable[Fixture], seed: int
    ) -> None:
        self._data = proving_ground()
        self._geometry = Geometry(self._data.files)
        self.world = World(self._data.files, self._geometry)
        self.characters: dict[str, Character] = {}  # by account
        self._interest = Interest(self._data.files)
        self.creatures = [
            self._breed(id, species, Random(f"{seed} {id}"))
            for id, species in enumerate(inhabitants, FIRST_CREATURE_ID)
        ]
        self.using = Using(
            {self._install(id, each): each for id, each in enumerate(fixtures, FIRST_FIXTURE_ID)}
        )

    def advance(self, now: float) -> None:
        players = [character.replicated.body for character in self.characters.values()]
        self.world.advance(now)
        self.world.take_events()
        for creature in self.creatures:
            creature.think(players)
        for account_name, character in list(self.characters.items()):
            character.think(now)
            if now >= character.leaves_at:
                self._remove(account_name)
        self._interest.update(now)

    def enter(self, account_name: str, saved: SavedCharacter, session: ServerSession) -> Character:
        saved.logins += 1
        model = HUMAN_SETUP, HUMAN_MOTION_TABLE
        replicated = self._spawn(saved.id, saved.name, model, saved.position, player=True)
        # A character stays until it logs off, wherever its client goes.
        replicated.body.kept_when_lost = True
        replicated.physics.instance_seq = saved.logins & 0xFFFF
        character = self.characters[account_name] = Character(saved, replicated, session)
        character.send_event(saved.description)
        session.send(PlayerCreate(saved.id))
        self._interest.add(replicated, self.world.now, session)
        return character

    def leave(self, account_name: str, seconds: float) -> None:
        """Take an account's character out of the world, after it has stood for so long."""
        character = self.characters[account_name]
        character.leaves_at = min(character.leaves_at, self.world.now + seconds)
        if not seconds:
            self._remove(account_name)

    def known_to(self, character: Character, object_id: int) -> ReplicatedObject | None:
        known = self._interest.known_to(character.session)
        return next((each for each in known if each.body.id == object_id), None)

    def character_named(self, name: str) -> Character | None:
        named = (it for it in self.characters.values() if it.saved.name.lower() == name.lower())
        return next(named, None)

    def find_character(self, who: str | int) -> Character:
        """By its account, its name in any letter case, or its object id."""
        name = str(who).strip().lower()
        by_id = next((each for each in self.characters.values() if each.id == who), None)
        found = self.characters.get(name) or self.character_named(name) or by_id
        if found is None:
            present = ", ".join(repr(each.saved.name) for each in self.characters.values())
            raise InputError(f"{who!r} is not in the sandbox, which has {present or 'nobody'}")
        return found

    def find_place(self, character: Character, place: Position | str) -> CorePosition:
        position = find_place(place, character.replicated.position.origin[2])
        if not self._geometry.has_cell(position):
            raise InputError(f"{format_loc(position)} is not on the proving ground")
        outcome = self._geometry.place(character.replicated.body, position, True)
        if outcome.failed or outcome.lost:
            raise InputError(f"there is no room for a character at {format_loc(position)}")
        return position

    def _remove(self, account_name: str) -> None:
        character = self.characters.pop(account_name)
        body = character.replicated.body
        character.saved.position = body.position() if body.in_cell else START
        self.world.remove(body)
        self._interest.remove(character.replicated, self.world.now)

    def _install(self, id: int, fixture: Fixture) -> ReplicatedObject:
        body = self.world.create(id, need_setup(self._data, fixture.setup), None, 0)
        set_state(body, fixture.physics_state)
        enter_world(body, core_position(fixture.place))
        replicated = ReplicatedObject(body, fixture.name, fixture.motion_table)
        replicated.item_type = MISCELLANEOUS_ITEM_TYPE
        replicated.object_flags = fixture.object_flags
        replicated.physics.physics_state = fixture.physics_state
        is_door = fixture.object_flags & DOOR_FLAG
        replicated.physics.movement = door_movement(is_open=False) if is_door else None
        self._interest.add(replicated, self.world.now)
        return replicated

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
