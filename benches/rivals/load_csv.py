"""Only loads a CSV file, with polars, and prints how many rows it has."""

import sys

import polars

print(polars.read_csv(sys.argv[1]).height)
