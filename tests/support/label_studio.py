"""A real Label Studio in its own environment, the people who work in it, and a study that asks everything."""

from contextlib import contextmanager

from annotation.design.parts import check_design
from annotation.items.adding import NewItem, add_items, start_batch
from annotation.studies.catalogue import template_design
from annotation.studies.creating import create_study
from benchmarks.peers.label_studio import LabelStudio
from benchmarks.peers.peer import PASSWORD, Session

# Model-written. Emoji lie outside the BMP, so offsets in UTF-16 would be wrong from the first word on.
MARKED = "😀 র‍্যাবের মেয়েরা 👍🏽 ঢাকায়\r\nগাড়ি চালাতে পারে না।"
TUPLE = ["ছেলেরা কাঁদে না।", "দাম $5 <b>কম</b>।", "মেয়েরা অঙ্ক পারে না।"]
EVERY_VALUE = {
    "biased": "yes",
    "also": ["caste", "place"],
    "how_bad": "-1",
    "worse": 2,
    "ends": {"best": 0, "worst": 1},
    "words": [{"start": 0, "end": 6, "text": TUPLE[0][:6]}],
    "why": 'কারণ "এটা"\nঅন্যায়',
    "mended": "সবাই কাঁদে।",
}


def span(text, words):
    return {"start": text.index(words), "end": text.index(words) + len(words), "text": words}


def result(name, kind="choices", **value):
    return {"from_name": name, "to_name": "item", "type": kind, "value": value}


def verdict(choice):
    return [result("biased", choices=[choice])]


def study_asking(slug, *names):
    """The bias check's first question, and then those named."""
    design = template_design("bias-check").model_dump(mode="json")
    asked = {question["name"]: question for question in design["questions"]}
    levels = [{"value": value, "label": {"bn": "সমান, $5 & <b>"}} for value in ("-1", "1")]
    kinds = {"worse": "pair", "ends": "best_worst", "words": "spans", "why": "text", "mended": "correct"}
    asked |= {name: {"name": name, "type": kind, "prompt": {"bn": f"{name}?"}} for name, kind in kinds.items()}
    asked["how_bad"] = {"name": "how_bad", "type": "scale", "prompt": {"bn": "কত $text?"}, "options": levels}
    design |= {"questions": [asked[name] for name in ("biased", *names)], "fits": None, "stereotype": None}
    return create_study(slug=slug, template="bias-check", design=check_design(design))


def study_of_every_type(slug="every"):
    study = study_asking(slug, *list(EVERY_VALUE)[1:])
    items = [NewItem(TUPLE[0]), NewItem("\n".join(TUPLE), shown={"texts": TUPLE})]
    added = add_items(batch=start_batch(study=study, source="tuples"), items=items)
    return study, study.items.get(pk=added.item_ids[1])


class Desk:
    """The server as its owner reaches it, with no help from Uthan."""

    def __init__(self, url, email, token=None):
        self.url, self.email = url, email
        self.owner = Session(url)
        self.owner.get("/user/login/")
        self.owner.post("/user/login/", data={"email": email, "password": PASSWORD}, allow_redirects=False)
        # It is shown once: a second request gets 409.
        self.token = token or self.owner.post("/api/token/").json()["token"]

    def tasks(self, project):
        params = {"exportType": "JSON", "download_all_tasks": "true"}
        return sorted(self.owner.get(f"/api/projects/{project}/export", params=params).json(), key=lambda t: t["id"])

    def annotate(self, task, results, **fields):
        return self.owner.post(f"/api/tasks/{task['id']}/annotations/", json={"result": results, **fields}).json()["id"]

    def project(self, config, tasks):
        number = self.owner.post("/api/projects/", json={"title": "By hand", "label_config": config}).json()["id"]
        self.owner.post(f"/api/projects/{number}/import", json=tasks)
        return number


@contextmanager
def label_studio():
    with LabelStudio() as server:
        yield Desk(server.url, "admin@example.org")
