import pytest

from mtbias.bengali.methods.settings import TranslationSettings
from mtbias.bengali.methods.translation import Original, allocate, read_originals, translate_sample
from mtbias.errors import UserError
from tests.support.needs import hub_model
from tests.support.small_models import T5


@pytest.mark.parametrize(
    ("sizes", "count", "allocation", "shares"),
    [
        ([900, 100], 10, "equal", [5, 5]),
        ([900, 100], 10, "proportional", [9, 1]),
        ([900, 2, 50], 10, "equal", [4, 2, 4]),
        ([3, 2], 10, "proportional", [3, 2]),
    ],
)
def test_strata_share_the_count(sizes, count, allocation, shares):
    assert list(allocate(dict(zip("abc", sizes, strict=False)), count, allocation).values()) == shares


def test_a_stratum_is_a_combination_of_columns(tmp_path):
    rows = "sentence_text,stereotype,gender\nShe nurses.,1,f\nHe nurses.,-1,m\nShe nurses.,1,f\n"
    (tmp_path / "bug.csv").write_text(rows, encoding="utf-8")

    assert read_originals(tmp_path / "bug.csv", strata=["Stereotype", "gender"], text_column="sentence_text") == [
        Original("She nurses.", 2, "stereotype=1, gender=f"),
        Original("He nurses.", 3, "stereotype=-1, gender=m"),
    ]


def test_sampling_by_a_column_of_ids_is_refused():
    with pytest.raises(UserError, match="3 strata for 2 sentences"):
        translate_sample([Original("A text", n, f"id={n}") for n in range(3)], TranslationSettings(count=2))


@pytest.mark.slow
def test_each_translation_keeps_its_original():
    originals = [Original("The woman is cooking.", 2, "biased=1"), Original("The house is big.", 3, "biased=0")]

    findings = translate_sample(originals, TranslationSettings(model=hub_model(T5), target_language="de"))

    by_original = {one.details["original"]: one.text for one in findings.found}
    assert "Frau" in by_original["The woman is cooking."]
    assert "Haus" in by_original["The house is big."]
    with pytest.raises(UserError, match="bn"):
        translate_sample(originals, TranslationSettings(model=T5))
