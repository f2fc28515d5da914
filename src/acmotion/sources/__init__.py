"""Choosing and finding the game data that a job runs on."""
