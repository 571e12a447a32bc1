from annotation.items.adding import NewItem, add_items, start_batch
from tests.support.fixtures import add_texts


def test_a_repeated_text_is_one_item_that_remembers_every_id_and_source(study):
    composed, apart = "মে\u09dfেরা পারে", " মে\u09af\u09bcেরা  পারে"
    first = add_items(
        batch=start_batch(study=study, source="news"), items=[NewItem(composed, "007"), NewItem(apart, "8")]
    )
    second = add_items(batch=start_batch(study=study, source="web"), items=[NewItem(apart, "x")])

    item = study.items.get()
    assert (first.added, first.duplicates, second.added, second.duplicates) == (1, 1, 0, 1)
    assert (item.text, item.ident) == (composed, "007")
    origins = item.origins.order_by("pk").values_list("ident", "batch__source__name")
    assert list(origins) == [("007", "news"), ("8", "news"), ("x", "web")]


def test_one_text_in_two_contexts_is_two_items(study):
    assert add_texts(study, ["সে এল"], context="এক") != add_texts(study, ["সে এল"], context="দুই")
