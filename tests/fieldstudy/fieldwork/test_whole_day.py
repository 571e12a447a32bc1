"""Three phones, twenty people, no signal: with the real server and worker before and after, and none in between."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, log_in
from tests.support.facilitator import Facilitator
from tests.support.phones import on_screen, synced

KEY = ["unfair", "fair", "fair", "unfair", "fair", "unfair"]
LEAVER = "F1-1-03"


def plan_the_session(desk, url):
    desk.goto(f"{url}/s/village/field/")
    for name, rate in {"for_attending": "100", "for_answer": "2", "for_recording": "10"}.items():
        desk.fill(f"[name={name}]", rate)
    desk.get_by_role("button", name="Save the rates").click()
    desk.get_by_role("link", name="Plan a session").click()
    plan = {"place": "চর কাজলা", "facilitator": "রহিমা", "items_each": "5", "overlap": "2", "shared_count": "1"}
    for name, value in plan.items():
        desk.fill(f"[name={name}]", value)
    desk.get_by_role("button", name="Save the plan").click()
    return desk.locator("[data-enrol-link]").get_attribute("href")


def pass_round(phone, step, codes, turn):
    phone.go_to_step(step)
    phone.press("pass-round")
    for code in codes:
        phone.choose(code)
        turn(code)
        phone.press("turn")
    phone.unlock()


def hold_the_meeting(phone, people, midday_bundle):
    """Returns who said what of which item, as it should come out in the end."""
    said = []
    codes = [phone.enrol(by_voice=True, how="read_aloud", gender="woman")]
    codes += [phone.enrol(record=False, how="entered"), *(phone.enrol() for _ in range(people - 2))]
    ways = dict(zip(codes, ["read_aloud", "entered", *["alone"] * people], strict=False))
    pass_round(phone, "before", codes, lambda code: phone.answer(*["unfair"] * 6))
    phone.go_to_step("skit")
    phone.press("who-saw")
    phone.choose(codes[-1])
    phone.press("keep", "later", "as-group")
    said += [(text, codes[0][:-2] + "00", "no", "group") for text in phone.annotate("no", most=1)]
    phone.press("turn")
    phone.unlock()

    def annotate(code):
        value = "no" if codes.index(code) % 2 else "unsure"
        said.extend((text, code, value, ways[code]) for text in phone.annotate(value))

    pass_round(phone, "annotation", codes[:-2], annotate)
    phone.save_bundle(midday_bundle)
    # The last person taps their neighbour's code and answers one item. The facilitator moves it.
    phone.press("lock")
    phone.choose(codes[-2])
    said += [(text, codes[-1], "no", "alone") for text in phone.annotate("no", most=1)]
    phone.press("turn")
    phone.unlock()
    phone.press("people")
    phone.choose(codes[-2])
    phone.press("move", "whole-turn", "whose")
    phone.choose(codes[-1])
    pass_round(phone, "annotation", codes[-2:], annotate)

    def give_example(code):
        if code == codes[1]:
            phone.page.fill("textarea", f"{code}: মেয়েদের হাটে যেতে নেই")
        elif code == codes[2]:
            phone.record()
        phone.press(*(["done"] if code in codes[1:3] else []), "no-more")
        phone.answer(*KEY)

    pass_round(phone, "after", codes, give_example)
    phone.press("notes")
    phone.page.fill("textarea", f"{codes[0][:4]}: বৃষ্টিতে দেরি হয়েছে")
    phone.press("keep")
    return said


def upload(desk, url, path):
    desk.goto(f"{url}/s/village/field/bundles/")
    count = desk.locator("[data-receipt]").count()
    desk.set_input_files("[name=file]", path)
    desk.get_by_role("button", name="Upload").click()
    expect(desk.locator("[data-receipt]")).to_have_count(count + 1, timeout=120_000)
    return desk.locator("[data-receipt]").first.text_content()


@pytest.mark.slow
def test_a_whole_day_in_a_village_comes_home_exactly(home, new_page, tmp_path):
    (texts := tmp_path / "items.txt").write_text("".join(f"বাক্য নম্বর {n}\n" for n in range(80)), encoding="utf-8")
    home.json("study", "create", "village", "--no-practice", "--labels-per-item", 2)
    home.json("import", "village", texts)
    desk, phones = new_page(), [Facilitator(new_page(**PHONE)) for _ in range(3)]
    with home.serving("--no-demo") as server:
        url = server.url
        log_in(desk, url, "admin", server.password)
        link = plan_the_session(desk, url)
        assert [phone.set_up(link) for phone in phones] == [[], [], []]

    said = []
    for number, (phone, people) in enumerate(zip(phones, (7, 7, 6), strict=True), start=1):
        phone.page.context.set_offline(True)
        phone.page.reload()
        on_screen(phone.page, "circle")
        phone.unlock()
        said += hold_the_meeting(phone, people, tmp_path / f"{number}-midday.uthan")
        phone.press("people")
        assert phone.page.locator("[data-person]", has_text="সব শেষ").count() == people
        phone.save_bundle(tmp_path / f"{number}-evening.uthan")
    first, second, third = phones
    third.page.context.close()
    first.press("people")
    first.choose(LEAVER)
    first.press("withdraw")
    assert "৳ ১২০" in first.page.locator("main").text_content()
    first.press("erase")
    first.save_bundle(tmp_path / "1-withdrawal.uthan")

    with home.serving("--no-demo", port=server.port):
        order = ["3-evening", "1-midday", "2-midday", "1-withdrawal", "3-midday", "1-evening", "3-evening"]
        receipts = [upload(desk, url, tmp_path / f"{name}.uthan") for name in order]
        second.page.context.set_offline(False)
        synced(second.page)
        late = home.json("import-bundle", "village", tmp_path / "2-evening.uthan")
        desk.goto(f"{url}/s/village/field/1/report/")
        report = desk.locator("main").text_content()
        desk.goto(f"{url}/s/village/field/1/")
        overview = desk.locator("main").text_content()
    home.json("export", "village", "-o", tmp_path / "export.jsonl")

    lines = [json.loads(line) for line in (tmp_path / "export.jsonl").read_text(encoding="utf-8").splitlines()]
    exported = [
        (line["text"], answer["annotator"], answer["values"]["biased"], answer["how"])
        for line in lines
        for answer in line["answers"]
    ]
    assert sorted(exported) == sorted(one for one in said if one[1] != LEAVER)
    assert len({code for _, code, _, how in exported if how != "group"}) == 19
    dealt = Counter(text for text, _, _, how in said if how != "group")
    assert max(dealt.values()) == 20
    # Three packs of 14 and the shared item. The third phone was a person short, whose four items lack a partner.
    assert (len(dealt), sum(people < 2 for people in dealt.values())) == (43, 4)

    given = sum(code.startswith("F1-3") for _, code, _, _ in said)
    assert receipts[0] == receipts[-1] == f"{given} of {given} answers, 2 of 2 clips"
    assert receipts[5].endswith("1 of 2 clips")
    assert (late["new_answers"], late["answers"], late["clips"]) == (0, late["of_answers"], 2)
    assert len([path for path in (home.path / "media").rglob("*") if path.suffix == ".webm"]) == 5
    assert not list((home.path / "cache" / "bundles").iterdir())
    assert "19 people answered both times. Their answers matched the key 50% of the time before, and 100%" in report
    assert "Whose bicycle? (16)" in report
    assert "Given: 5." in report
    assert overview.count("বৃষ্টিতে দেরি হয়েছে") == 3
