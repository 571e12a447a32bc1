import hashlib
import json
import uuid
from pathlib import Path

import pyarrow.parquet
import pytest
from django.core.files.base import ContentFile

from annotation.design.parts import check_design
from annotation.exchange.releases import freezing
from annotation.exchange.releases.freezing import freeze_release, unpack_release
from annotation.exchange.releases.options import Options
from annotation.records.receiving import receive
from annotation.records.withdrawal import withdraw
from annotation.studies.creating import create_study, publish_design
from annotation.tuples.making import make_tuples, tuples_of
from mtbias.errors import UserError
from tests.support.fixtures import add_texts, answer_record, consent_record, give


def agree(study, *people, **fields):
    receive(study=study, records=[consent_record(person, **fields) for person in people], via="sync")


@pytest.fixture
def village(study):
    """Eleven people agreed to publishing; `private` did not."""
    study.title = "গ্রাম | <b>one</b>"
    study.save()
    items = add_texts(study, [f"বাক্য {n} শব্দ{n} আরও{n}" for n in range(30)], source="খবর")
    study.sources.update(licence="CC BY 4.0")
    people = [f"person{n}" for n in range(11)]
    agree(study, *people)
    agree(study, "private", publish=False)
    records = [
        answer_record(
            item, people[(n + turn) % 11], {"biased": "yes", "also": ["caste"]} if n % 3 == 0 else {"biased": "no"}
        )
        for n, item in enumerate(items[:-1])
        for turn in range(2)
    ]
    receive(study=study, records=records + [answer_record(item, "private") for item in items], via="sync")
    for n, person in enumerate(people):
        background = {"gender": "woman" if n < 6 else "man", "religion": "buddhist" if n == 0 else "muslim"}
        study.participants.filter(uid=person).update(background=background)
    return study


@pytest.fixture
def frozen(tmp_path):
    def frozen(study, **options):
        release = freeze_release(study=study, options=Options(**options))
        unpack_release(release=release, folder=tmp_path / release.name)
        return tmp_path / release.name

    return frozen


def rows(folder, *names):
    paths = [folder / "data" / f"{name}.parquet" for name in names or ("train", "dev", "test")]
    return [row for path in paths if path.exists() for row in pyarrow.parquet.read_table(path).to_pylist()]


def test_datasets_loads_the_folder_and_mlcroissant_validates_it(village, frozen, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets
    import mlcroissant

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    folder, cache = frozen(village, licence="cc-by-4.0"), str(tmp_path / "cache")

    items = datasets.load_dataset(str(folder), cache_dir=cache)
    assert {name: len(split) for name, split in items.items()} == {"train": 23, "dev": 3, "test": 3}
    assert len(datasets.load_dataset(str(folder), "answers", split="train", cache_dir=cache)) == 58

    described = mlcroissant.Dataset(folder / "croissant.json")
    assert not described.metadata.issues.warnings
    assert "woman 6" in json.dumps(described.metadata.to_json())
    assert [record["test/text"].decode() for record in described.records("test")] == list(items["test"]["text"])


def test_it_holds_only_what_people_agreed_to_publish(village, frozen):
    private = village.participants.get(uid="private")
    [words] = add_texts(village, ["আমার নিজের কথা"], source="community", contributor_id=private.pk)
    give(words, "person1", biased="yes")

    items = rows(frozen(village))
    assert len(items) == 29
    assert {(item["answers"], item["confidence"]) for item in items} == {(2, 1.0)}


def test_pseudonyms_are_new_to_each_release_and_the_splits_follow_the_seed(village, frozen):
    first, second, reseeded = frozen(village, seed=1), frozen(village, seed=1), frozen(village, seed=2)
    names = [{answer["annotator"] for answer in rows(folder, "answers")} for folder in (first, second)]

    assert len(names[0] | names[1] | {person.code for person in village.participants.all()}) == 11 + 11 + 12
    assert rows(first, "test") == rows(second, "test") != rows(reseeded, "test")


def test_the_card_gives_sources_agreement_and_only_groups_of_five(village, frozen):
    folder = frozen(village)

    for name in ("README.md", "DATA_STATEMENT.md"):
        text = (folder / name).read_text(encoding="utf-8")
        assert "| খবর | 29 | CC BY 4.0 |" in text
        assert "| yes, no, unsure | 1.00 (" in text
        assert "| gender | man | 5 |" in text
        assert r"গ্রাম \| \<b\>one\</b\>" in text
        # Ten of eleven would give the one away.
        assert "muslim" not in text and "buddhist" not in text


def test_every_file_has_its_checksum(village, frozen):
    folder = frozen(village)
    listed = dict(line.split("  ")[::-1] for line in (folder / "SHA256SUMS").read_text(encoding="utf-8").splitlines())

    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    assert listed == {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files
    }


def speak(item, person, sound, **values):
    clip = str(uuid.uuid4())
    speaker = give(item, person, biased="yes", text={"clip": clip, "text": "রহিমা বলেছিল"}, **values)
    item.study.clips.create(uid=clip, participant=speaker, file=ContentFile(sound, "a.webm"), size=len(sound))


def ask_to_publish_voices(study, language):
    design = study.design.model_dump(mode="json")
    design["consent"]["record"][language] = "May we record your voice, and publish it?"
    publish_design(study=study, design=check_design(design))


def test_voices_and_own_words_are_left_out_unless_chosen(study_of_every_type, frozen):
    study = study_of_every_type()
    [item] = add_texts(study, ["এক"], shown={"texts": ["ক", "খ"]})
    ask_to_publish_voices(study, "en")
    agree(study, "mita", version=study.version, language="en")
    speak(item, "mita", b"sound", best_worst={"best": 1, "worst": 0}, correct="করিমের এক")

    plain, full = frozen(study), frozen(study, voices=True, written=True)
    assert [rows(plain, "answers")[0][name] for name in ("text", "correct")] == [None, None]
    assert not (plain / "audio").exists()
    said = json.loads(rows(full, "answers")[0]["text"])
    assert (said["text"], (full / said["clip"]).read_bytes()) == ("রহিমা বলেছিল", b"sound")
    assert [(row["text"], row["score"]) for row in rows(plain, "scores")] == [("খ", 1), ("ক", -1)]


def test_a_voice_that_was_promised_to_researchers_alone_is_never_released(study_of_every_type, frozen):
    study = study_of_every_type()
    [item] = add_texts(study, ["এক"])
    agree(study, "before", language="en")
    speak(item, "before", b"before")
    with pytest.raises(UserError, match="only researchers would hear it"):
        frozen(study, voices=True)

    ask_to_publish_voices(study, "en")
    for language in ("en", "bn"):
        agree(study, language, version=study.version, language=language)
        speak(item, language, language.encode())

    assert [clip.read_bytes() for clip in (frozen(study, voices=True) / "audio").iterdir()] == [b"en"]


def test_the_voice_of_an_answer_that_was_undone_is_kept_but_not_released(study_of_every_type, frozen):
    study = study_of_every_type()
    [item] = add_texts(study, ["এক"])
    ask_to_publish_voices(study, "en")
    for person in ("sure", "sorry"):
        agree(study, person, version=study.version, language="en")
        speak(item, person, person.encode())
    undone = item.answers.get(participant__uid="sorry").record_id
    undo = answer_record(item, "sorry", {}, version=study.version, status="retracted", supersedes=undone)
    receive(study=study, records=[undo], via="sync")

    assert [clip.read_bytes() for clip in (frozen(study, voices=True) / "audio").iterdir()] == [b"sure"]
    assert study.clips.count() == 2


def test_a_tuple_is_released_only_if_each_of_its_texts_may_be(db, frozen):
    study = create_study(slug="severity", template="best-worst")
    agree(study, "judge", "willing")
    agree(study, "private", publish=False)
    add_texts(study, [f"খবর {n}" for n in range(8)], source="news")
    add_texts(study, ["scraped"], source="scraped")
    for person in study.participants.exclude(uid="judge"):
        add_texts(study, [person.uid], source="community", contributor_id=person.pk)
    make_tuples(study=study)
    for item in tuples_of(study):
        give(item, "judge", **{study.design.questions[0].name: {"best": 0, "worst": 1}})

    folder = frozen(study, leave_out=["scraped"])

    texts = {text for row in rows(folder) for text in row["text"].splitlines()}
    assert "willing" in texts and texts.isdisjoint({"scraped", "private"})
    assert [source["name"] for source in study.releases.get().summary["sources"]] == ["news", "community"]
    assert withdraw(participant=study.participants.get(uid="willing"), by=None).releases == [1]


def test_a_withdrawal_names_and_recalls_the_releases_that_it_touches(village, django_capture_on_commit_callbacks):
    before = freeze_release(study=village)
    agree(village, "late")
    late = give(village.items.first(), "late", biased="no")
    after = freeze_release(study=village)

    with django_capture_on_commit_callbacks(execute=True):
        assert withdraw(participant=late, by=None).releases == [2]
    assert [Path(release.file.path).exists() for release in (before, after)] == [True, False]
    assert freeze_release(study=village).number == 3


def test_a_withdrawal_while_it_is_being_frozen_stops_the_release(village, monkeypatch, settings):
    write_folder = freezing.write_folder

    def withdraw_meanwhile(*arguments):
        write_folder(*arguments)
        withdraw(participant=village.participants.get(uid="person0"), by=None)

    monkeypatch.setattr(freezing, "write_folder", withdraw_meanwhile)
    with pytest.raises(UserError, match="Someone withdrew"):
        freeze_release(study=village)
    assert not village.releases.exists() and not list(settings.MEDIA_ROOT.rglob("*.zip"))


def test_with_no_consent_there_is_nothing_to_release(study, item):
    give(item, "mita", biased="yes")

    with pytest.raises(UserError, match="nothing to release"):
        freeze_release(study=study)
