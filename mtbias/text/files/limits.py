"""How much a file may hold. Each limit is far above real use; docs/files.md lists them."""

from mtbias.messages import Message

MIB = 1024 * 1024

FILE_BYTES = 2048 * MIB
UNPACKED_BYTES = 4096 * MIB
# Text packs about tenfold, and a million near-identical rows a hundredfold. Small files are not asked.
PACKING_RATIO = 500
PACKING_RATIO_FROM = 64 * MIB
ROWS = 10_000_000
COLUMNS = 2_000
CELL_CHARACTERS = 1_000_000
LINE_CHARACTERS = 32 * MIB
NESTING = 50
FILES = 100_000  # In an archive or a folder.
# A document is held whole while it is read, and its markup takes many times its size.
DOCUMENT_BYTES = 256 * MIB
MARKUP_BYTES = 32 * MIB

CELL_TOO_LONG = Message("a cell is longer than the limit of {n:,} characters", n=CELL_CHARACTERS)
