"""Limits on input, each well above real use. docs/formats.md lists them for users."""

FILE_BYTES = 100_000_000  # the largest released file has 21 MB
LINES = 1_000_000
SEPARATORS = 5_000_000  # millions of empty cells or arrays fit in a small file, but not in memory
TABLE_CELLS = 2_000_000
XLSX_UNPACKED_BYTES = 50_000_000
YAML_BYTES = 1_000_000
YAML_NODES = 200_000  # with every alias expanded
NESTING = 50
REPLY_CHARACTERS = 1_000_000
IMAGE_BYTES = 20_000_000
IMAGE_PIXELS = 40_000_000
MOLECULE_ATOMS = 1_000
GRID_POINTS = 10_000
