"""Small documents in each format, made from paragraphs."""

import io
import zipfile
import zlib


def docx_of(*paragraphs):
    import docx

    document, saved = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(saved)
    return saved.getvalue()


def page_of(title, *paragraphs):
    """An article as a news site serves it, among menus, advertisements and readers' comments."""
    article = "\n".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"""<!DOCTYPE html><html lang="bn"><head><meta charset="utf-8"><script>var ad = "বিজ্ঞাপন";</script></head>
<body><header><a href="/">দৈনিক উঠান</a></header>
<nav><ul><li><a href="/a">প্রচ্ছদ</a></li><li><a href="/b">খেলা</a></li></ul></nav>
<main><article><h1>{title}</h1>{article}</article>
<div id="comments"><p>পাঠকের মন্তব্য: লেখাটি আমার একেবারেই ভালো লাগেনি, আরও খোঁজ নিয়ে লেখা উচিত ছিল।</p></div></main>
<aside><p>আরও পড়ুন: আজকের রাশিফল</p></aside><footer><p>সর্বস্বত্ব সংরক্ষিত</p></footer></body></html>""".encode()


def pdf_of(*pages):
    """Each page is a list of lines, and an empty line leaves a gap. The font gives each letter a code."""
    codes = {letter: code for code, letter in enumerate(sorted({*"".join("".join(lines) for lines in pages)}), 1)}
    mapped = "".join(f"<{code:02x}> <{ord(letter):04x}>\n" for letter, code in codes.items())
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(pages), b"".join(b"%d 0 R " % (5 + 2 * n) for n in range(len(pages)))),
        b"<</Type/Font/Subtype/Type1/BaseFont/Own/FirstChar 0/LastChar 255/ToUnicode 4 0 R/Widths[%s]>>"
        % (b"500 " * 256),
        _stream(f"1 begincodespacerange <00> <ff> endcodespacerange {len(codes)} beginbfchar\n{mapped}endbfchar"),
    ]
    for number, lines in enumerate(pages):
        drawn = " ".join(f"<{bytes(map(codes.get, line)).hex()}> Tj T*" for line in lines)
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
            % (6 + 2 * number),
            _stream(f"BT /F 12 Tf 16 TL 50 800 Td {drawn} ET"),
        ]
    content, places = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = b"xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return content + ending % (len(objects) + 1, places, len(objects) + 1, len(content))


def zip_of(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def _stream(text):
    packed = zlib.compress(text.encode())
    return b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(packed), packed)
