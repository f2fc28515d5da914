"""The files' human and rabbit, beside what others report of retail's (docs/spec/evidence.md)."""

from typing import NamedTuple

from acmotion.core.content.setup import HUMAN_MOTION_TABLE, HUMAN_SETUP
from acmotion.core.content.source import Content
from acmotion.inspection.tables import describe_table

RABBIT_MOTION_TABLE = 0x09000062
TOLERANCE = 0.01  # as a fraction of the known figure


class Figure(NamedTuple):
    what: str
    measured: float | None  # It is None if the files lack what it is measured on.
    known: float

    @property
    def agrees(self) -> bool:
        return self.measured is not None and abs(self.measured / self.known - 1) <= TOLERANCE


def known_figures(content: Content) -> list[Figure]:
    setup = content.setup(HUMAN_SETUP)
    human, rabbit = (_motions(id, content) for id in (HUMAN_MOTION_TABLE, RABBIT_MOTION_TABLE))
    dying = human.get("Ready>Dead duration_s") or human.get("None>Dead duration_s")  # from any
    return [
        Figure("parts", setup and len(setup.parts), 34),
        Figure("height, m", setup and setup.height, 1.835),
        Figure("radius, m", setup and setup.radius, 0.6788),
        Figure("step up, m", setup and setup.step_up, 0.6),
        Figure("step down, m", setup and setup.step_down, 1.5),
        Figure("run, m/s", human.get("RunForward speed_mps"), 4.0),
        Figure("one lap of the run, s", human.get("RunForward duration_s"), 0.8),
        Figure("walk, m/s", human.get("WalkForward speed_mps"), 2.602),
        Figure("overrun of a run's stop, m", human.get("RunForward>Ready distance_m"), 0.7884),
        Figure("overrun of a walk's stop, m", human.get("WalkForward>Ready distance_m"), 0.406),
        Figure("dying, s", dying, 1.067),
        Figure("a rabbit's walk, m/s", rabbit.get("WalkForward speed_mps"), 1.461),
        Figure("a rabbit's run, m/s", rabbit.get("RunForward speed_mps"), 2.922),
    ]


def _motions(id: int, content: Content) -> dict[str, float | None]:
    """What `inspect` measures of the default stance, by the motion's name and the field's."""
    table = content.motion_table(id)
    if table is None:
        return {}
    stance = describe_table(table, content)["stances"][0]
    motions = {cycle["motion"]: cycle for cycle in stance["cycles"]}
    motions |= {f"{link['from']}>{link['to']}": link for link in stance["links"]}
    return {f"{name} {key}": value for name, row in motions.items() for key, value in row.items()}
