import ipaddress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from annotation.installation import set_setting
from fieldstudy.fieldwork import certificates
from fieldstudy.fieldwork.certificates import current_authority, server_certificate


def verify(leaf, name):
    subject = x509.IPAddress(ipaddress.ip_address(name)) if name[0].isdigit() else x509.DNSName(name)
    trusted = Store([current_authority().certificate])
    return PolicyBuilder().store(trusted).build_server_verifier(subject).verify(leaf, [])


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
