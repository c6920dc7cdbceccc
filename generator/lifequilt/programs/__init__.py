"""Programs: a quilt as text and back, and running one generation after another."""
