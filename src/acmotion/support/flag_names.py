"""The names of flags, as docs/spec/messages.md has them. Each list starts at bit 0."""

MOVE_FLAGS = (
    "can_walk can_run can_sidestep can_walk_backwards can_charge fail_walk use_final_heading "
    "sticky move_away move_towards use_spheres set_hold_key autonomous modify_raw_state "
    "modify_interpreted_state cancel_move_to stop_completely disable_jump_during_link"
)
PHYSICS_FLAGS = (
    "static - ethereal report_collisions ignore_collisions no_draw missile pushable align_path "
    "path_clipped gravity lighting_on particle_emitter - hidden scripted_collision "
    "has_physics_bsp inelastic has_default_anim has_default_script cloaked "
    "report_collisions_as_environment edge_slide sledding frozen"
)


def flag_names(flags: int, names: str) -> list[str]:
    """A bit that has no name is given in hexadecimal."""
    named = {1 << bit: name for bit, name in enumerate(names.split()) if name != "-"}
    masks = (1 << bit for bit in range(flags.bit_length()))
    return [named.get(mask, f"0x{mask:X}") for mask in masks if flags & mask]
