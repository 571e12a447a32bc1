"""What does the phone cost on a weak link, beside Potato's Pocket Mode?

Chromium at 360x640, 400 kbit/s, a 400 ms round trip and a 4x CPU slowdown. Bytes are counted by a proxy, headers and
both directions included. Potato is given its login for nothing; Uthan's bytes include joining and consent.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

import click
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.peers.potato import Potato
from mtbias.text.files import read_texts
from tests.support import phones
from tests.support.network import Network
from tests.support.servers import Home

COMMENTS = Path(__file__).resolve().parents[2] / "shared" / "data" / "bengali" / "comments.csv"
LINK = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
# Notes when the first screen is painted, and how long after each tap the next item is.
STOPWATCH = """
window.watch = {taps: []};
let tapped = 0, text = "";
addEventListener("click", (event) => { tapped = event.timeStamp }, true);
const painted = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
new MutationObserver(() => {
    if (!watch.begun && document.querySelector("[data-screen], .pk-text")) {
        watch.begun = true;
        painted((now) => { watch.first = now });
    }
    const item = document.querySelector("[data-item], .pk-text");
    if (!item || item.textContent === text) return;
    const from = text && tapped;
    text = item.textContent;
    if (from) painted((now) => watch.taps.push(now - from));
}).observe(document, {childList: true, subtree: true});
"""


def slow_phone(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
    page.set_default_timeout(120_000)
    page.add_init_script(STOPWATCH)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", LINK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def first_screen(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return page.wait_for_function("() => window.watch && watch.first").json_value()


def time_taps(page: Page, selector: str, count: int) -> list[float]:
    for done in range(count):
        box = page.locator(selector).first.bounding_box()
        assert box
        page.wait_for_timeout(700)
        # Not the locator's own tap, whose checks run in the slowed page and would be timed with it.
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(300)
        page.wait_for_function(f"() => watch.taps.length > {done}", polling=300)
    return page.evaluate("watch.taps")


def measure_potato(browser: Browser, texts: list[str], starts: int, taps: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {"first": [], "bytes": [], "taps": [], "each": []}
    with Potato() as potato:
        potato.import_items(texts)
        for start in range(starts):
            with Network(potato.url) as network:
                page = slow_phone(browser)
                cookies = potato.log_in(f"person{start}").cookies
                page.context.add_cookies([{"name": c.name, "value": c.value, "url": network.url} for c in cookies])
                found["first"].append(first_screen(page, network.url + potato.pocket_path))
                found["bytes"].append(spent_on_first_screen(page, network))
                if start == 0:
                    page.wait_for_timeout(5000)
                    before = spent(network)
                    found["taps"] = time_taps(page, ".pk-opt", taps)
                    found["each"] = [(spent(network) - before) / taps]
                page.context.close()
    return found


def spent(network: Network) -> int:
    return sum(passage.size for passage in network.passages)


def spent_on_first_screen(page: Page, network: Network) -> int:
    """Leaves out what the page went on to fetch afterwards."""
    fetched = page.evaluate("performance.getEntries().filter((e) => e.responseEnd <= watch.first).map((e) => e.name)")
    sizes = {network.url + passage.path: passage.size for passage in reversed(network.passages)}
    return sum(sizes.get(address, 0) for address in set(fetched))


def measure_uthan(browser: Browser, file: Path, starts: int, taps: int, answers: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {"first": [], "bytes": []}
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder) / "home")
        home.json("study", "create", "village", "--no-practice")
        home.json("import", "village", file)
        home.json("rank", "village")
        path = home.json("invite", "village")["path"]
        with home.serving() as server:
            for start in range(starts + 1):
                with Network(server.url) as network:
                    network.drop_brotli = True
                    page = slow_phone(browser)
                    first = first_screen(page, network.url + path)
                    page.evaluate("() => { window.later = settle; settle = () => {} }")
                    phones.through_the_door(page)
                    # The server's very first page also pays for loading its own code.
                    if start:
                        found["first"].append(first)
                        found["bytes"].append(spent(network))
                    if start == starts:
                        found |= work(page, network, taps, answers)
                    page.context.close()
    return found


def work(page: Page, network: Network, taps: int, answers: int) -> dict[str, list[float]]:
    """Gets ready for no signal, then answers on, while the ranker learns and each sync reorders the pack."""
    at_the_door = spent(network)
    page.evaluate("() => (settle = later)()")
    phones.ready_for_offline(page)
    ready = spent(network)
    times = time_taps(page, "[data-answer=no]", taps)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 1})
    for done in range(taps, answers):
        phones.until(page, "!busy && view.name === 'item'")
        # Some finds, for the ranker to learn from and to travel with their follow-ups.
        steps = ["yes", "stereotype", "women", "yes"] if done % 5 == 0 else ["no"]
        for selector in [*(f"[data-answer={step}]" for step in steps), *(["[data-action=done]"] * (len(steps) > 1))]:
            phones.tap(page, selector)
    phones.synced(page)
    return {"taps": times, "offline": [ready - at_the_door], "each": [(spent(network) - ready) / max(answers, taps)]}


@click.command(help=__doc__)
@click.option("--file", type=click.Path(exists=True, path_type=Path), default=COMMENTS, help="The items.")
@click.option("--starts", default=5, show_default=True, help="Cold starts.")
@click.option("--taps", default=20, show_default=True, help="Timed taps.")
@click.option("--answers", default=300, show_default=True, help="Answers over which Uthan's traffic is averaged.")
@click.option("--chromium", envvar="UTHAN_CHROMIUM", default=shutil.which("chromium"))
def main(file: Path, chromium: str, starts: int, taps: int, answers: int) -> None:
    texts = list(dict.fromkeys(read_texts(file)))
    launch = {"executable_path": chromium, "args": ["--disable-background-networking", "--disable-component-update"]}
    with sync_playwright() as driver, driver.chromium.launch(**launch) as browser:
        results = [measure_uthan(browser, file, starts, taps, answers), measure_potato(browser, texts, starts, taps)]
    print("| Median | Uthan | Pocket Mode |\n|---|---|---|")
    for label, name in [
        ("Bytes to the first question", "bytes"),
        ("First screen, cold, ms", "first"),
        ("Tap to next item, ms", "taps"),
        ("Bytes for each item and its answer", "each"),
        ("Bytes, once, to be ready for no signal", "offline"),
    ]:
        cells = [f"{statistics.median(result[name]):,.0f}" if name in result else "-" for result in results]
        print(f"| {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
