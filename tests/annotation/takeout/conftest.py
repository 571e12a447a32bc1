import itertools

import pytest

from annotation.exchange.importing.batches import latest_import
from annotation.exchange.importing.items import import_items
from annotation.exchange.importing.mapping import Choices
from annotation.takeout.taking import take_out
from mtbias.text.files import open_table


@pytest.fixture
def bring(tmp_path):
    numbers = itertools.count()

    def bring(study, lines, source=None, **options):
        path = tmp_path / f"{source or next(numbers)}.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        gold = "gold" if "gold" in lines[0] else None
        bring.result = import_items(study=study, table=open_table(path), choices=Choices(gold=gold), **options)
        return latest_import(study=study)

    return bring


def out(study, batch, **options):
    return take_out(study=study, kind="import", number=batch.pk, **options)


def contents(study):
    fields = ("key", "ident", "text", "gold", "data", "retired", "needs", "batch__source__name", "origins__ident")
    return sorted(study.items.values_list(*fields), key=str), sorted(study.sources.values_list("name", flat=True))
