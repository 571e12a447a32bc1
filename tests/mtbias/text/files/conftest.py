import pytest

from mtbias.text.files import open_table


@pytest.fixture
def save(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def texts_in():
    """The text of each row, or (number, reason) for a row that could not be read."""

    def texts_in(path, **options):
        table = open_table(path, **options)
        column = table.text_column()
        return [(row.number, row.problem) if row.problem else row.text(column) for row in table.rows()]

    return texts_in
