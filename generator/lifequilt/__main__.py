"""`python -m lifequilt`."""

from lifequilt.cli import main

main()
