"""Cells, the surfaces that they lie on, and the rules that step them."""
