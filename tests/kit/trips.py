"""Walking paths in a `World`."""

from acmotion import Position, World, find_path

START = Position(0xA9B40025, (100, 100, 100))
BACK_ROOM = Position(0xA9B30103, (128, 132, 100))
DUNGEON = Position(0x01F00100, (20, -60, 0))
FIRST_LEDGE = Position(0x01F00108, (58, -32, -1))


def among_obstacles(east, north, up=0):
    return Position(0xA9B30001, (0, 0, 100)).moved(east, north, up)


def jumps_in(route):
    return sum(node.kind == "jump" for node in route.nodes)


def move_done(world, seconds=600):
    """Step until a move ends, and return its event."""
    end = world.time + seconds
    while world.time < end:
        if done := [event for event in world.step(0.5) if event.kind == "move_done"]:
            (event,) = done
            return event
    raise AssertionError("the move never ended")


def walk(start, goal, dats=None, *, world=None, jumps=True, **mover):
    """Find a path, and walk it to its end in good time. Return it."""
    route = find_path(start, goal, dats, jumps=jumps, **mover)
    world = world or World(dats)
    creature = world.spawn(route.nodes[0].position, **mover)
    began = world.time
    creature.go_to(goal, jumps=jumps)
    done = move_done(world)
    assert done.success, (start, goal, creature.position)
    assert creature.position.distance_to(route.nodes[-1].position) < 0.7
    speed = 1.8 if "setup" in mover else 4 * mover.get("run_rate", 1)
    assert done.time - began <= 1.25 * route.length_m / speed + 2, (start, goal)
    creature.remove()
    return route
