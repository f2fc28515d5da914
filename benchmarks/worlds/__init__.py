"""Invented worlds, written as DAT files, for trying paths on."""
