"""The public functions: one for each command. `lifequilt/__init__.py` lists what is public."""
