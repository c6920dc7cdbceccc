"""Read and write pattern files, build the named patterns, and place a pattern on a grid."""
