"""A certificate authority for one laptop, so that the team's phones can open Uthan over HTTPS with no internet.

A phone that trusts a root trusts it for every site, and Android may ignore any limit written in the root itself. So
the root signs one intermediate, limited to the names and addresses that the laptop had, and its key is never stored.
The key that is kept is the intermediate's, which cannot impersonate a bank.
"""

import ipaddress
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from django.conf import settings
from filelock import FileLock

from mtbias.atomic import replacing
from mtbias.errors import UserError

AUTHORITY_LIFE = timedelta(days=5 * 365)
SERVER_LIFE = timedelta(days=360)
# A phone that has been off for a while may have a slow clock.
_BACKDATED = timedelta(days=30)
_PEM = serialization.Encoding.PEM


@dataclass(frozen=True)
class Authority:
    certificate: x509.Certificate
    """The root, which phones install."""
    key: ec.EllipticCurvePrivateKey
    """The key of `signer`."""
    intermediate: x509.Certificate | None = None
    """None in an authority of release 1.0.0, which kept the root's own key."""

    @property
    def signer(self) -> x509.Certificate:
        return self.intermediate or self.certificate

    @property
    def chain(self) -> list[x509.Certificate]:
        return [self.intermediate, self.certificate] if self.intermediate else [self.certificate]

    @property
    def names(self) -> list[str]:
        """All that it may vouch for."""
        limits = self.signer.extensions.get_extension_for_class(x509.NameConstraints).value
        return [str(name.value).split("/")[0] for name in limits.permitted_subtrees or ()]

    @property
    def title(self) -> str:
        return str(self.certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)

    @property
    def fingerprint(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(":").upper()

    @property
    def der(self) -> bytes:
        return self.certificate.public_bytes(serialization.Encoding.DER)


def server_certificate(names: list[str], *, spare: Collection[str] = ()) -> tuple[Path, Path]:
    """The chain and key files for serving under these host names and addresses.

    An authority made earlier is used if it covers them all, but for any that are `spare`. Otherwise a new one is made,
    which phones must install.
    """
    # Both kinds are always named: a constraint on host names alone would leave every address open.
    wanted = list(dict.fromkeys(filter(None, map(_canonical, ["localhost", "127.0.0.1", *names]))))
    needed = set(wanted) - set(map(_canonical, spare))
    folder = _folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    with _lock():
        now = datetime.now(UTC)
        usable = [
            one
            for one in (current_authority(), *_authorities())
            if one and needed <= set(one.names)
            if one.certificate.not_valid_before_utc < now < one.certificate.not_valid_after_utc - SERVER_LIFE
        ]
        authority = usable[0] if usable else _new_authority(wanted)
        key = ec.generate_private_key(ec.SECP256R1())
        _write(folder / "server.key", _private(key))
        issued = _issue(authority, key, [name for name in wanted if name in authority.names])
        _write(folder / "server.pem", _public([issued, *authority.chain]))
    return folder / "server.pem", folder / "server.key"


def authorities_with_a_root_key() -> list[Authority]:
    """Those of release 1.0.0. On Android, whoever copies such a key can impersonate any site."""
    return [one for one in _authorities() if one.intermediate is None]


def discard_authorities() -> None:
    """Delete every authority's key, so that the next server certificate comes from a new one."""
    with _lock():
        for path in _folder().glob("*.pem"):
            path.unlink()


def current_authority() -> Authority | None:
    """The one behind the latest server certificate."""
    chain = _folder() / "server.pem"
    if not chain.exists():
        return None
    issuer = x509.load_pem_x509_certificates(chain.read_bytes())[-1]
    return next((one for one in _authorities() if one.certificate == issuer), None)


def _folder() -> Path:
    return Path(settings.UTHAN_KEYS) / "https"


def _lock() -> FileLock:
    return FileLock(settings.UTHAN_CACHE / "https.lock", timeout=30)


def _canonical(name: str) -> str:
    """Empty for what no certificate can name, such as 0.0.0.0 or a computer's name with a space in it."""
    try:
        address = ipaddress.ip_address(name.strip("[]").split("%")[0])
    except ValueError:
        try:
            host = name.rstrip(".").lower().encode("idna").decode()
        except UnicodeError:
            return ""
        return host if host.replace("-", "").replace(".", "").isalnum() else ""
    return "" if address.is_unspecified else str(address)


def _general_name(name: str, *, as_limit: bool = False) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_network(name) if as_limit else ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)


def _authorities() -> list[Authority]:
    found = []
    for path in sorted(_folder().glob("authority-*.pem")):
        content = path.read_bytes()
        try:
            key = serialization.load_pem_private_key(content, None)
            *below, root = x509.load_pem_x509_certificates(content)
        except ValueError:
            raise UserError(
                "{path} is damaged. Delete it, and install the new certificate on the phones.", path=path
            ) from None
        if isinstance(key, ec.EllipticCurvePrivateKey):
            found.append(Authority(root, key, below[0] if below else None))
    return found


def _new_authority(names: Sequence[str]) -> Authority:
    root_key, key = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())
    tag = secrets.token_hex(3)
    top = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Uthan laptop {tag}")])
    middle = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Uthan signer {tag}")])
    limits = x509.NameConstraints([_general_name(name, as_limit=True) for name in names], None)
    root = _draft(top, top, root_key, AUTHORITY_LIFE, below=1).add_extension(limits, critical=True)
    intermediate = (
        _draft(middle, top, key, AUTHORITY_LIFE, below=0)
        .add_extension(limits, critical=True)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(root_key.public_key()), critical=False)
    )
    authority = Authority(root.sign(root_key, hashes.SHA256()), key, intermediate.sign(root_key, hashes.SHA256()))
    _write(_folder() / f"authority-{tag}.pem", _public(authority.chain) + _private(key))
    return authority


def _issue(authority: Authority, key: ec.EllipticCurvePrivateKey, names: Sequence[str]) -> x509.Certificate:
    subject = x509.Name([x509.NameAttribute(NameOID.ORGANIZATION_NAME, "Uthan")])
    return (
        _draft(subject, authority.signer.subject, key, SERVER_LIFE, below=None)
        .add_extension(x509.SubjectAlternativeName([_general_name(name) for name in names]), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.key.public_key()), critical=False)
        .sign(authority.key, hashes.SHA256())
    )


def _draft(
    subject: x509.Name, issuer: x509.Name, key: ec.EllipticCurvePrivateKey, life: timedelta, *, below: int | None
) -> x509.CertificateBuilder:
    """`below` is how many authorities may stand under this one; None for a server."""
    now, is_authority = datetime.now(UTC), below is not None
    usage = x509.KeyUsage(
        digital_signature=not is_authority,
        key_cert_sign=is_authority,
        crl_sign=is_authority,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _BACKDATED)
        .not_valid_after(now + life)
        .add_extension(x509.BasicConstraints(ca=is_authority, path_length=below), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _public(certificates: Sequence[x509.Certificate]) -> bytes:
    return b"".join(certificate.public_bytes(_PEM) for certificate in certificates)


def _private(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.touch(mode=0o600)
        scratch.write_bytes(content)
