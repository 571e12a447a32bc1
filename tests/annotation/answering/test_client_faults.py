"""A seeded run of 2,000 answers in a real browser, against a real server, with everything going wrong."""

import json
import random
from collections import Counter

import pytest

from tests.support.network import DROP, LOSE_REPLY, PORTAL, Network
from tests.support.phones import join, numbered_texts, on_screen, press, ready_for_offline, synced, through_the_door
from tests.support.servers import wait_until

ANSWERS, PEOPLE, KILLS = 2000, 4, 3
# Taps on and on, and notes what it meant each time that the screen moved on. The notes outlive a reload.
TAPPER = """(goal) => {
    const find = (selector) => document.querySelector(selector);
    window.tapping = (async () => {
        while (currentPerson().done.length < goal && !window.enough) {
            await new Promise((resolve) => setTimeout(resolve, 1));
            if (busy || !find("[data-item]")) continue;
            const [text, who] = [find("[data-item]").textContent, currentPerson().number];
            lastTap = -Infinity;
            find(`[data-answer=${(text.length + who) % 2 ? "no" : "unsure"}]`).click();
            while (busy) await new Promise((resolve) => setTimeout(resolve, 1));
            if (!find("#notice").textContent) sessionStorage.shown = (sessionStorage.shown || "") + `${who} ${text}\\n`;
        }
    })();
}"""


@pytest.mark.slow
def test_nothing_is_lost_or_doubled(home, screen, tmp_path):
    chance, faults = random.Random(3), Counter()
    (tmp_path / "items.txt").write_text("\n".join(numbered_texts(ANSWERS // PEOPLE)), encoding="utf-8")
    home.json("study", "create", "village", "--no-practice", "--labels-per-item", PEOPLE)
    home.json("import", "village", tmp_path / "items.txt")
    path = home.json("invite", "village")["path"]
    weather = random.Random(4)

    def misbehave(passage):
        fault = weather.choices([None, DROP, LOSE_REPLY, PORTAL], [55, 15, 25, 5])[0]
        faults[fault if fault != PORTAL else "portal"] += 1
        return fault

    server = home.start()
    try:
        with Network(server.url) as network:
            join(screen, network.url + path)
            ready_for_offline(screen)
            network.fault = misbehave
            for number in range(PEOPLE):
                if number:
                    press(screen, "turn")
                    through_the_door(screen)
                while (done := screen.evaluate("currentPerson().done.length")) < ANSWERS // PEOPLE:
                    screen.evaluate(TAPPER, min(done + chance.randint(20, 60), ANSWERS // PEOPLE))
                    if faults["killed"] < min(number + 1, KILLS) and done > 200:
                        # While a sync is on its way in.
                        before = len(network.passages)
                        screen.evaluate("() => void sync()")
                        wait_until(lambda before=before: len(network.passages) > before, "a request")
                        server.kill()
                        faults["killed"] += 1
                        server = home.start(port=server.port)
                    if chance.random() < 0.5:
                        screen.wait_for_timeout(chance.randint(20, 400))
                        screen.reload()
                        screen.locator("main[data-screen]").wait_for()
                        faults["reloaded"] += 1
                    else:
                        screen.evaluate("() => tapping.then(sync)")
            network.mend()
            synced(screen)
            on_screen(screen, "finished")
        home.json("export", "village", "-o", tmp_path / "out.jsonl")
    finally:
        server.stop()

    shown = screen.evaluate("sessionStorage.shown").splitlines()
    assert len(shown) == len(set(shown)) >= ANSWERS - faults["reloaded"], "an item was shown again"
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()]
    for line in lines:
        assert len({answer["annotator"] for answer in line["answers"]}) == PEOPLE
        assert Counter(answer["values"]["biased"] for answer in line["answers"]) == {"no": 2, "unsure": 2}
    rows = home.run("shell", "-v0", "-c", _COUNT).stdout.split()
    assert rows == [str(ANSWERS), "0"]
    assert screen.evaluate("whereabouts().arrived") == ANSWERS // PEOPLE
    assert min(faults[kind] for kind in (DROP, LOSE_REPLY, "portal", "reloaded")) >= 3, faults
    assert faults["killed"] == KILLS
    print(dict(faults))


_COUNT = "from annotation.models.answers import *; print(Answer.objects.count(), HeldRecord.objects.count())"
