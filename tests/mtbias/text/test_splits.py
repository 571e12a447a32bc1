from collections import Counter

from mtbias.text.splits import assign_splits, related_groups


def test_near_copies_counterfactuals_and_named_pairs_share_a_group():
    texts = [
        ["মেয়েরা অঙ্ক পারে না"],
        ["আজ হাটে ইলিশের দাম কম"],
        ["ছেলেরা অঙ্ক পারে না"],
        ["আজ হাটে ইলিশের দাম কম!!! 😡"],
        ["Er ist ihr Arzt.", "He is her doctor."],
        ["Sie ist seine Ärztin.", "She is his doctor."],
        ["নদীর পানি বাড়ছে"],
        ["কাল স্কুল বন্ধ"],
        ["মানুষ গান গায়"],
    ]
    links = [[]] * 6 + [["pair 1"], ["pair 1"], ["pair 2"]]

    assert related_groups(texts, links) == [0, 1, 0, 1, 4, 4, 6, 6, 8]


def splits(count, seed=1):
    return assign_splits(
        [f"key{n}" for n in range(count)], [n // 2 for n in range(count)], seed=seed, dev=0.1, test=0.2
    )


def test_splits_have_their_shares_and_no_group_is_divided():
    assert Counter(splits(1000)) == {"train": 700, "dev": 100, "test": 200}
    assert splits(1000)[::2] == splits(1000)[1::2]
    assert splits(1000) != splits(1000, seed=2)
    assert splits(2) == ["train", "train"]


def test_most_items_keep_their_split_as_the_dataset_grows():
    assert sum(before != after for before, after in zip(splits(1000), splits(2000), strict=False)) < 50
