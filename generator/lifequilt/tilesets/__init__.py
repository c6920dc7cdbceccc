"""Tile sets: the built-in designs, users' folders, and the languages that they are in."""
