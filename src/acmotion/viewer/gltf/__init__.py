"""Figures, animation and land as binary glTF, for Blender and the like."""
