"""From what the user names and chooses to a pattern or a quilt."""
