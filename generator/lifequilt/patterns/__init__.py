"""Patterns: what files and names hold, and how it is placed on a grid."""
