from html.parser import HTMLParser

import pytest

from annotation.models.studies import Role
from annotation.studies.creating import create_study
from annotation.studies.drafts import working_design
from tests.support.fixtures import member


class Fields(HTMLParser):
    """What a browser would send for a page's fields, left as they are."""

    def __init__(self, html):
        super().__init__()
        self.values, self.inside = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag in ("textarea", "select"):
            self.inside = tag, given["name"]
        elif tag == "option" and ("selected" in given or self.inside[1] not in self.values):
            self.values[self.inside[1]] = given["value"]
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("checkbox", "radio") or "checked" in given)
        ):
            self.values.setdefault(given["name"], []).append(given.get("value", "on" if "checked" in given else ""))

    def handle_data(self, data):
        if self.inside and self.inside[0] == "textarea":
            self.values[self.inside[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.inside = None


class Editor:
    """A researcher at the design pages."""

    def __init__(self, client, study):
        self.client, self.study = client, study

    def address(self, path):
        return f"/s/{self.study.slug}/design/{path}"

    def open(self, path):
        return Fields(self.client.get(self.address(path)).text).values

    def send(self, path, fields):
        return self.client.post(self.address(path), fields, follow=True).text

    def fill(self, path, **changes):
        """Change some fields and save. `options__0__value` stands for `options-0-value`."""
        return self.send(path, self.open(path) | {name.replace("__", "-"): value for name, value in changes.items()})

    def arrange(self, part, place, button):
        return self.send(f"arrange/{part}/{place}/", {"based_on": self.open("")["based_on"][0], button: ""})

    def publish(self):
        return self.fill("review/")

    @property
    def draft(self):
        self.study.refresh_from_db()
        return working_design(self.study)


@pytest.fixture
def editor_of(client, db):
    def make(template, **options):
        study = create_study(slug=template, template=template, **options)
        client.force_login(member(study, Role.RESEARCHER))
        return Editor(client, study)

    return make


@pytest.fixture
def editor(editor_of):
    return editor_of("bias-check")
