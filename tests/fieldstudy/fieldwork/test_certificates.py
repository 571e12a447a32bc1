import ipaddress
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from annotation.installation import set_setting
from fieldstudy.fieldwork import certificates
from fieldstudy.fieldwork.certificates import current_authority, discard_authorities, server_certificate
from fieldstudy.operations import doctor, network, serving
from fieldstudy.operations.serve_command import serve


def as_android_takes_it(root):
    """Only the name and the key, without the limits written beside them."""
    key = SimpleNamespace(public_key=root.public_key)
    draft = certificates._draft(root.subject, root.subject, key, certificates.AUTHORITY_LIFE, below=5)
    return draft.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())


def verify(leaf, name, root=None):
    subject = x509.IPAddress(ipaddress.ip_address(name)) if name[0].isdigit() else x509.DNSName(name)
    *between, installed = current_authority().chain
    trusted = Store([root or as_android_takes_it(installed)])
    return PolicyBuilder().store(trusted).build_server_verifier(subject).verify(leaf, between)


def served():
    return x509.load_pem_x509_certificates((certificates._folder() / "server.pem").read_bytes())[0]


@pytest.fixture
def old_root():
    """An authority for 192.168.43.7 as release 1.0.0 stored it: the root, with its own key."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Uthan laptop 0a0b0c")])
    names = [certificates._general_name(one, as_limit=True) for one in ("localhost", "127.0.0.1", "192.168.43.7")]
    draft = certificates._draft(name, name, key, certificates.AUTHORITY_LIFE, below=0)
    root = draft.add_extension(x509.NameConstraints(names, None), critical=True).sign(key, hashes.SHA256())
    certificates._folder().mkdir()
    content = root.public_bytes(serialization.Encoding.PEM) + certificates._private(key)
    (certificates._folder() / "authority-0a0b0c.pem").write_bytes(content)
    return root


@pytest.mark.parametrize("name", ["192.168.43.7", "field-laptop.local", "localhost"])
def test_the_certificate_holds_for_each_of_the_laptops_names(name):
    chain, _ = server_certificate(["192.168.43.7", "Field-Laptop.local", "0.0.0.0", "Rahima's PC"])

    assert verify(x509.load_pem_x509_certificates(chain.read_bytes())[0], name)


@pytest.mark.parametrize("name", ["bank.example", "192.168.43.8"])
def test_a_stolen_key_cannot_vouch_for_anyone_else(name):
    server_certificate(["192.168.43.7"])
    forged = certificates._issue(current_authority(), ec.generate_private_key(ec.SECP256R1()), [name])

    with pytest.raises(VerificationError, match="constraint"):
        verify(forged, name)


def test_phones_need_not_install_again_on_a_hotspot_that_the_laptop_has_used_before():
    fingerprints = []
    for address in ["192.168.43.7", "10.42.0.1", "192.168.43.7"]:
        server_certificate([address])
        fingerprints.append(current_authority().fingerprint)

    assert fingerprints[0] == fingerprints[2] != fingerprints[1]


def test_the_guide_hands_out_the_certificate_and_never_its_key(client, db):
    assert client.get("/https/certificate").status_code == 404
    assert "--https" in client.get("/https/").text

    server_certificate(["192.168.43.7"])
    set_setting("https_port", 8443)

    page = client.get("/https/", headers={"Host": "192.168.43.7:8000"}).text
    assert "https://192.168.43.7:8443/https/" in page
    assert current_authority().fingerprint in page
    assert x509.load_der_x509_certificate(client.get("/https/certificate").content) == current_authority().certificate


def test_the_roots_key_is_stored_nowhere():
    server_certificate(["192.168.43.7"])

    stored = [path.read_bytes() for path in certificates._folder().iterdir()]
    keys = [serialization.load_pem_private_key(one, None).public_key() for one in stored if b"PRIVATE" in one]
    assert len(keys) == 2
    assert current_authority().certificate.public_key() not in keys
    assert doctor.certificates()[0] == doctor.OK


def test_phones_that_trust_an_old_authority_go_on_working_until_it_is_replaced(old_root, client, db):
    set_setting("https_port", 8443)
    server_certificate(["192.168.43.7"])

    assert verify(served(), "192.168.43.7", old_root)
    level, advice = doctor.certificates()
    assert (level, "0a0b0c" in advice, "--new-authority" in advice) == (doctor.NOTE, True, True)
    assert "no other site" not in client.get("/https/").text

    discard_authorities()
    server_certificate(["192.168.43.7"])

    assert current_authority().certificate != old_root
    assert doctor.certificates()[0] == doctor.OK
    assert "no other site" in client.get("/https/").text


def test_only_a_change_of_the_wi_fi_address_makes_a_new_authority(monkeypatch):
    listen = network.listen
    monkeypatch.setattr(network, "listen", lambda host, port: listen("127.0.0.1", port))

    def start(addresses):
        adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        with serving.serving_https("0.0.0.0", 0):
            assert verify(served(), network.own_addresses()[0])
            return current_authority().fingerprint

    wi_fi, wsl = "Intel(R) Wi-Fi 6 AX201 160MHz", "Hyper-V Virtual Ethernet Adapter"
    first = start({wi_fi: "10.61.3.7", wsl: "172.20.0.1"})

    assert start({wi_fi: "10.61.3.7", wsl: "192.168.96.1", "docker0": "172.17.0.1"}) == first
    assert network.own_addresses()[0] == "10.61.3.7"
    assert start({wi_fi: "10.94.8.7", wsl: "172.20.0.1"}) != first
    assert start({wi_fi: "10.61.3.7", "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1"}) != first
    assert start({wsl: "172.25.0.1"}) != first


def test_an_intel_mac_without_cryptography_is_told_why_it_has_no_https(monkeypatch, client, db):
    monkeypatch.setitem(sys.modules, "cryptography", None)

    assert "Intel Mac" in str(CliRunner().invoke(serve, ["--https", "--host", "127.0.0.1"]).exception)
    assert doctor.certificates()[0] == doctor.NOTE
    assert "not serving HTTPS" in client.get("/https/").text
