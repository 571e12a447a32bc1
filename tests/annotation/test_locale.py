"""The workspace's Bengali catalogue."""

from babel.messages.pofile import read_po

from tests.support.needs import ROOT


def test_every_entry_is_translated_and_keeps_its_placeholders():
    with (ROOT / "annotation/locale/bn/LC_MESSAGES/django.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)

    forms = {message.id: message.string if message.pluralizable else [message.string] for message in catalogue}
    assert [wording for wording, translations in forms.items() if not all(translations)] == []
    # Babel takes the "% i" of "95% interval" for a placeholder too.
    assert [message.id for message, _ in catalogue.check() if "%(" in str(message.id)] == []


def test_the_workspace_speaks_bengali_when_asked(client, db):
    client.post("/language/", {"language": "bn"})

    page = client.get("/login/").text

    assert '<html lang="bn">' in page
    assert "উঠান" in page
