"""Read patterns that follow no standard: drawings, tables, JSON and lists of coordinates."""
