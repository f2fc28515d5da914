"""The game data that a job runs on: DAT files, or the nominal tables."""
