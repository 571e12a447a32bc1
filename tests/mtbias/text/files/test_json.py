import json

import pytest

from mtbias.errors import UserError
from mtbias.text.files import open_table

RECORDS = [{"id": "007", "text": "মেয়েরা পারে না"}, {"id": "8", "text": 'এক\n"দুই" 😡'}]
TEXTS = [record["text"] for record in RECORDS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)

SHAPES = {
    "list.json": json.dumps(RECORDS, indent=2),
    "one-line.json": json.dumps(RECORDS),
    "list-misnamed.jsonl": json.dumps(RECORDS, indent=2),
    "lines.jsonl": LINES,
    "lines-misnamed.json": LINES,
    "lines-misnamed.txt": LINES,
    "windows.jsonl": ("\n" + LINES.replace("}\n", "}\r\n\r\n")).encode("utf-16"),
    "pretty-records.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "wrapped.json": json.dumps({"version": 1, "tags": ["a"], "data": RECORDS}),
    "wrapped-oddly.json": json.dumps({"count": 2, "bakko": RECORDS}),
    "strings.json": json.dumps(TEXTS),
    "rows.json": json.dumps([["id", "text"], *(list(record.values()) for record in RECORDS)]),
    "columns.json": json.dumps({"id": ["007", "8"], "text": TEXTS}),
    "pandas.json": json.dumps({"id": {"0": "007", "1": "8"}, "text": dict(enumerate(TEXTS))}),
    "pandas-split.json": json.dumps({"columns": ["text"], "index": [0, 1], "data": [[text] for text in TEXTS]}),
    "by-id.json": json.dumps({record["id"]: {"text": record["text"]} for record in RECORDS}),
    "nested.json": json.dumps([{"id": 1, "data": {"text": text}} for text in TEXTS]),
    "mixed-case.json": json.dumps([{"Text": TEXTS[0]}, {"text": TEXTS[1], "score": float("nan")}]),
    "from-a-chat.json": f"```json\n// two of them\n{json.dumps(RECORDS)[:-1]},]\n```",
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_usual_shape_gives_the_same_texts(save, texts_in, name):
    assert texts_in(save(name, SHAPES[name])) == TEXTS


def test_a_document_larger_than_the_buffer_is_read_whole(save, texts_in):
    texts = [f"বাক্য {number} " * 20 for number in range(4_000)]

    assert texts_in(save("a.json", json.dumps({"data": [{"text": text} for text in texts]}))) == texts


def test_a_key_that_first_comes_late_is_a_column_and_long_ids_stay_exact(save):
    table = open_table(save("a.jsonl", '{"text": "a"}\n' * 500 + '{"text": "b", "id": 123456789012345678901234}\n'))

    assert list(table.rows())[-1].text(table.column("id")) == "123456789012345678901234"


def test_a_bad_line_is_named_and_the_rest_are_read(save, texts_in):
    deep = '{"text": "a", "x": ' + "[" * 60 + "]" * 60 + "}"
    lines = ['{"text": "cut', '{"text": "a"}', "7", r'{"text": "\ud83d"}', deep, '{"text": "b"}']
    rows = texts_in(save("a.jsonl", "\n".join(lines)))

    assert [row if isinstance(row, str) else row[0] for row in rows] == [1, "a", 3, 4, 5, "b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[\n{"text": "a"},\n{"text": "b"}', "line 3 is not valid JSON: the file ends too soon"),
        ('[\n{"text": "a"}\n{"text": "b"}]', 'line 3 is not valid JSON: expected ","'),
        ("[{'text': 'a'}]", "double quotes"),
        ("[" * 100_000, "nested more deeply"),
        ("[]", "no records"),
        ('{"train": [{"text": "a"}], "test": [{"text": "b"}]}', 'several lists \\("train", "test"\\)'),
        ('{"error": {"code": 403, "message": "quota"}}', "an error message from an API"),
        ('{"id": "v", "extractor": "youtube", "formats": [{"url": "u"}]}', "--write-comments"),
    ],
    ids=lambda value: value[:25],
)
def test_a_document_that_cannot_be_read_is_refused_with_the_cause(save, texts_in, content, cause):
    with pytest.raises(UserError, match=cause):
        texts_in(save("a.json", content))


def api_comment(id, **snippet):
    return {"kind": "youtube#comment", "id": id, "snippet": {"authorDisplayName": "@Rahima", "videoId": "v", **snippet}}


THREAD = {
    "kind": "youtube#commentThread",
    "id": "c1",
    "snippet": {"topLevelComment": api_comment("c1", textOriginal="এক & দুই", textDisplay="এক &amp; দুই")},
    "replies": {"comments": [api_comment("c2", textDisplay="<b>তিন</b><br>it&#39;s", parentId="c1")]},
}
PAGE = {"kind": "youtube#commentThreadListResponse", "pageInfo": {"totalResults": 1}, "items": [THREAD]}
DOWNLOADED = [
    {"id": "c1", "parent": "root", "text": "এক & দুই", "author": "@Rahima", "author_id": "UCRahima"},
    {"id": "c2", "parent": "c1", "text": "তিন\nit's", "author": "@Rahima", "author_id": "UCRahima"},
]
VIDEO = {"id": "v", "formats": [{"url": "u"}], "description": "d", "comments": DOWNLOADED, "extractor": "youtube"}
YOUTUBE = {
    "page.json": json.dumps(PAGE, indent=2),
    "pages.json": json.dumps([PAGE]),
    "pages.jsonl": json.dumps(PAGE) + "\n" + json.dumps({**PAGE, "items": []}),
    "threads.json": json.dumps([THREAD]),
    "video.info.json": json.dumps(VIDEO),
    "videos.jsonl": json.dumps(VIDEO) + "\n" + json.dumps({**VIDEO, "comments": None}),
    "comments.json": json.dumps(DOWNLOADED),
}


@pytest.mark.parametrize("name", YOUTUBE)
def test_youtube_comments_come_with_their_replies_and_without_their_authors(save, name):
    table = open_table(save(name, YOUTUBE[name]))
    rows = list(table.sound_rows())

    wanted = [table.column(column) for column in ("id", "text", "reply_to")]
    assert [[row.text(at) for at in wanted] for row in rows] == [["c1", "এক & দুই", ""], ["c2", "তিন\nit's", "c1"]]
    assert "Rahima" not in repr(rows)
