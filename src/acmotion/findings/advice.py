"""What would have to be done differently, for each kind of glitch."""

from acmotion.findings.finding import Blame, Finding, FindingKind

FOR_THE_LINK = "Nothing, on the server: look at the network between it and the player."
ADVICE = {
    FindingKind.FORCED_POSITION: (
        "Accept the client's position, or find why the server's own physics ended elsewhere. Raise "
        "the force stamp only for a move that cannot be allowed."
    ),
    FindingKind.BLIP: (
        "Send positions that the object can walk to from the last one. To move it at once, raise "
        "its teleport stamp."
    ),
    FindingKind.SNAP: "Raise the teleport stamp when an object is moved at once.",
    FindingKind.PULLED_BACK: (
        "Send only the newest position, and send a motion whenever the object stops or turns."
    ),
    FindingKind.SLIDE: "Send the walk, run or MoveTo before the positions that it leads to.",
    FindingKind.IMPOSSIBLE_SPEED: (
        "Raise the teleport stamp for a leap, and send the true run rate. For the capturing "
        "player it is the client that went too fast, and a server may refuse such positions."
    ),
    FindingKind.CLIENT_STALL: "Nothing, on the server: it should accept a burst of late reports.",
    FindingKind.STICKY_LUNGE: "Check the range again as the attack starts, and chase if it is far.",
    FindingKind.STUCK_MOVE_TO: (
        "Notice that the object makes no progress, and then stop it or send it another way. A "
        "client never gives up a MoveTo by itself."
    ),
    FindingKind.FLATTENED_JUMP: "Send a standing motion just before the jump's velocity.",
    FindingKind.UNPLAYABLE_MOTION: "Send only motions that the object's table has in that stance.",
    FindingKind.SPEED_MISMATCH: (
        "Put in the motion the same run rate that moves the object, with its burden and its buffs."
    ),
    FindingKind.SNAP_BACK: "Send no position for an attacker until its sticky swing has ended.",
    FindingKind.MISSED_STOP: "Relay every move_to_state, the one that lets go of the keys too.",
    FindingKind.MISSED_JUMP: "Relay a jump as a standing motion, and then a vector_update.",
    FindingKind.MISDIRECTED_JUMP: (
        "A client sends a jump's velocity in its own axes. Turn it by the player's heading before "
        "relaying it."
    ),
    FindingKind.OUT_OF_PLACE: (
        "Check that the motions sent for the object, their turns and targets included, are the "
        "ones that move it on the server."
    ),
}


def advice_for(finding: Finding) -> str:
    return FOR_THE_LINK if finding.blame is Blame.LINK else ADVICE[finding.kind]
