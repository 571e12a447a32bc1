"""The one reader behind every upload and command: files as people really save them."""

from mtbias.text.files.documents.folders import content_digest
from mtbias.text.files.lines import read_lines
from mtbias.text.files.listing import rows_listed
from mtbias.text.files.opening import open_table
from mtbias.text.files.table import Row, Table
from mtbias.text.files.texts import Labelled, read_labelled, read_texts
from mtbias.text.files.values import cell_text, parse_number

__all__ = [
    "Labelled",
    "Row",
    "Table",
    "cell_text",
    "content_digest",
    "open_table",
    "parse_number",
    "read_labelled",
    "read_lines",
    "read_texts",
    "rows_listed",
]
