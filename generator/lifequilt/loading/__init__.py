"""From what the user names and chooses to a pattern, a quilt or a tile set."""

from typing import Unpack

from lifequilt.loading.choices import Options, choose
from lifequilt.loading.settling import Settings, settle
from lifequilt.loading.sources import Found, Source, find


def load(source: Source | None = None, **options: Unpack[Options]) -> Settings:
    """The settings for a source under these options; without one, for tiles alone."""
    choices = choose(**options)
    return settle(Found() if source is None else find(source, choices), choices)
