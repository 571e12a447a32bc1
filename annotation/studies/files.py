"""The one readable file that a design is saved to and loaded from."""

import codecs
from typing import IO

from django.utils.translation import gettext as _

from annotation.studies.design import Design, dump_design, load_design
from mtbias.errors import UserError

LARGEST_FILE = 2**20


def read_design_file(file: IO[bytes]) -> Design:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise UserError(_("A design file is at most 1 MB. Is this the right file?"))
    # Notepad's "Unicode" is UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return load_design(content.decode("utf-16" if wide else "utf-8"))
    except UnicodeDecodeError:
        raise UserError(_("The design file is not readable as text. Save it as UTF-8.")) from None


def design_file(design: Design) -> str:
    note = "# The design of an Uthan study. Wording left as it came in a template is model-written.\n"
    return note + dump_design(design)
