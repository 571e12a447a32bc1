import random

from mtbias.text.near_copies import near_copy_groups

LONG = "এই লিংকে ক্লিক করে এখনই দারুণ সব পুরস্কার জিতে নিন"


def test_a_changed_word_or_added_emoji_makes_a_near_copy():
    texts = ["আজ বৃষ্টি হবে", LONG, f"{LONG}!!! 😍", LONG.replace("দারুণ", "নতুন"), "আজ রোদ হবে"]

    assert near_copy_groups(texts) == [0, 1, 1, 1, 4]


def test_loose_spelling_and_script_make_no_difference():
    assert near_copy_groups(["Bhalo mohila", "valo mohilaaa", "ভালো মহিলা"]) == [0, 0, 0]


def test_texts_with_no_words_stand_alone():
    assert near_copy_groups(["😡", "", "😡😡", "নারী"]) == [0, 1, 2, 3]
    assert near_copy_groups(["", "?"]) == [0, 1]
    assert near_copy_groups([]) == []


def test_planted_copies_are_found_among_strangers_and_nothing_else_is():
    rng = random.Random(0)
    originals = [[str(word) for word in rng.sample(range(3000), 12)] for _ in range(500)]
    copies = [[*words[:-1], "other"] for words in originals]

    groups = near_copy_groups([" ".join(words) for words in originals + copies])

    assert groups == [*range(500), *range(500)]
