"""The Jinja templates that define the built-in tiles."""
