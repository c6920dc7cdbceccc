"""The file formats of other Life programs: a module to read each, and `writers` to write them."""
