"""`uthan serve --https`, with a Chromium that trusts the laptop the way a phone comes to."""

import os
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from playwright.sync_api import Error

from fieldstudy.fieldwork import certificates
from tests.support import needs
from tests.support.browser import FLAGS, PHONE, chromium_path, log_in
from tests.support.facilitator import Facilitator
from tests.support.phones import on_screen


@contextmanager
def trusting(playwright, certificate, folder, *flags):
    """Chromium on Linux reads its user's authorities from an NSS database in their home."""
    certutil = needs.program("certutil", install="apt-get install libnss3-tools")
    (store := folder / "phone" / ".pki" / "nssdb").mkdir(parents=True)
    for arguments in (["-N", "--empty-password"], ["-A", "-t", "C,,", "-n", "Uthan", "-i", certificate]):
        subprocess.run([certutil, "-d", f"sql:{store}", *arguments], check=True)
    environment = os.environ | {"HOME": str(folder / "phone")}
    browser = playwright.chromium.launch(executable_path=chromium_path(), args=[*FLAGS, *flags], env=environment)
    try:
        yield browser
    finally:
        browser.close()


def test_a_phone_that_follows_the_guide_opens_with_the_laptop_off(home, playwright, page, tmp_path):
    (texts := tmp_path / "items.txt").write_text("মেয়েরা হিসাব বোঝে না।\nআজ হাটবার।\n", encoding="utf-8")
    home.json("study", "create", "village")
    home.json("import", "village", texts)
    server = home.start("--no-demo", "--https", "--host", "127.0.0.1")
    try:
        log_in(page, server.url, "admin", server.password)
        page.goto(f"{server.url}/s/village/field/new/")
        page.fill("[name=place]", "চর কাজলা")
        page.fill("[name=facilitator]", "রহিমা")
        page.get_by_role("button", name="Save the plan").click()
        link = page.locator("[data-enrol-link]").get_attribute("href")
        page.goto(f"{server.url}/https/")
        trial = page.locator("[data-action=try]").get_attribute("href")
        with page.expect_download() as download:
            page.click("[data-action=certificate]")
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            page.goto(link)

        with trusting(playwright, download.value.path(), tmp_path) as browser:
            phone = Facilitator(browser.new_page(**PHONE))
            phone.page.goto(trial)
            assert "came over HTTPS" in phone.page.locator("main").text_content()
            assert phone.set_up(link) == []
            server.stop()

            phone.page.goto(link.split("#")[0])

            on_screen(phone.page, "circle")
            phone.unlock()
            assert phone.enrol() == "F1-1-01"
    finally:
        server.stop()


class Hello(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"hello")


@contextmanager
def serving_as(name, folder):
    """A server of the test's own on this machine, with whatever name the authority's key was made to sign."""
    key = ec.generate_private_key(ec.SECP256R1())
    issued = certificates._issue(certificates.current_authority(), key, [name])
    chain = [issued, *certificates.current_authority().chain]
    (pem := folder / f"{name}.pem").write_bytes(certificates._public(chain) + certificates._private(key))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hello) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"https://{name}:{server.server_port}/"
        finally:
            server.shutdown()


def test_chromium_holds_the_authority_to_the_laptops_own_names(playwright, tmp_path):
    certificates.server_certificate(["laptop.test"])
    (authority := tmp_path / "authority.crt").write_bytes(certificates.current_authority().der)
    here = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]

    with trusting(playwright, authority, tmp_path, *here) as browser:
        page = browser.new_page()
        with serving_as("laptop.test", tmp_path) as url:
            assert page.goto(url).ok
        with serving_as("bank.test", tmp_path) as url, pytest.raises(Error, match="ERR_CERT"):
            page.goto(url)
