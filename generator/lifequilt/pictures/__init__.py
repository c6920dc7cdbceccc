"""Grids and programs as pictures."""
