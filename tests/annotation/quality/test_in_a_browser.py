from annotation.jobs.running import run_now
from annotation.quality.sampling import freeze_samples
from tests.support.axe import axe_violations
from tests.support.browser import log_in
from tests.support.crowds import enrol, give_all
from tests.support.fixtures import add_texts


def test_disputes_are_settled_by_keyboard_alone(live_server, study, admin, page):
    first, second, third, *_ = add_texts(study)
    give_all(study, [(item, uid, said) for item in (first, second, third) for uid, said in [("a", "yes"), ("b", "no")]])
    log_in(page, live_server.url, "admin")
    page.goto(f"{live_server.url}/s/village/disputes/")

    def press(key):
        with page.expect_navigation():
            page.keyboard.press(key)
        return page.locator("[data-item]").all_inner_texts()

    assert press("s") == [second.text]
    assert press("1") == [third.text]
    assert press("u") == [second.text]
    page.keyboard.type("nsee 1")
    page.keyboard.press("Escape")
    assert press("2") == [third.text]
    with page.expect_navigation():
        page.dispatch_event("body", "keydown", {"key": "১", "code": "Digit1"})
    assert press("3") == []

    assert list(study.items.order_by("pk").values_list("label", flat=True)[:3]) == ["unsure", "no", "yes"]
    assert second.decisions.latest("pk").note == "see 1"


def test_full_pages_fit_a_phone_and_axe_finds_nothing(live_server, study, admin, page):
    items, people = add_texts(study, gold="yes"), {f"p{number}": {"gender": "woman"} for number in range(5)}
    enrol(study, **people)
    biased = {"biased": "yes", "against": "women", "said_here": "yes", "also": ["caste"]}
    give_all(study, [(item, uid, "no" if uid == "p0" else biased) for item in items for uid in people], ms=4000)
    run_now(kind="rank", study=study)
    freeze_samples(study=study, sources=study.sources.all(), selection="top", size=2, by=None)
    log_in(page, live_server.url, "admin")
    page.set_viewport_size({"width": 320, "height": 640})

    details = [f"items/{items[0].pk}/", f"annotators/{study.participants.first().pk}/"]
    for path in ["", "items/", "disputes/", "annotators/", "groups/", "sampling/", *details]:
        page.goto(f"{live_server.url}/s/village/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
        assert axe_violations(page) == [], path
