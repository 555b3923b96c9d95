"""Reading tokens, certificates and keys, for the server and its clients.

No error repeats a file's name or its contents, since either may be a secret given by mistake.
"""

import base64
import codecs
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from regicide_engine import InputError
from regicide_service.decoding import decoded

TOKEN_VARIABLE = "REGICIDE_TOKEN"
LONGEST_TOKEN = 4096
LARGEST_FILE = 1024 * 1024
_KEY_KINDS = {
    "RSA": bytes.fromhex("06092a864886f70d010101"),
    "ECDSA P-256": bytes.fromhex("06072a8648ce3d0201 06082a8648ce3d030107"),
    "ECDSA P-384": bytes.fromhex("06072a8648ce3d0201 06052b81040022"),
}
"""Those that gRPC can shake hands with, and the object identifiers that name each in DER."""


class ServerTls(NamedTuple):
    identity: tuple[bytes, bytes]
    client_authority: bytes | None


def read_token(token_file: Path | None) -> str | None:
    """From the file, or else from the environment. An empty token is an error, not "no token"."""
    if token_file is not None:
        text = decoded(io.BytesIO(_read(token_file, "token_file"))).read()
        return _checked_token(text, "token_file")
    if TOKEN_VARIABLE in os.environ:
        return _checked_token(os.environ[TOKEN_VARIABLE], TOKEN_VARIABLE)
    return None


def read_certificates(path: Path, field: str) -> bytes:
    """PEM. Python's `ssl` checks it, because gRPC does not say what it dislikes in a file."""
    import ssl  # Slow to import, and most clients have no use for it.

    pem = _read(path, field)
    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(cadata=pem.decode("ascii", "ignore"))
    except (ssl.SSLError, ValueError):
        raise InputError(field, "is not a file of PEM certificates") from None
    return pem


def read_identity(tls_cert: Path | None, tls_key: Path | None) -> tuple[bytes, bytes] | None:
    """A private key and its certificate chain, or None if neither is given."""
    if tls_cert is None and tls_key is None:
        return None
    if tls_cert is None:
        raise InputError("tls_cert", "is required with a private key")
    if tls_key is None:
        raise InputError("tls_key", "is required with a certificate")
    chain, key = read_certificates(tls_cert, "tls_cert"), _read(tls_key, "tls_key")
    _check_pair(tls_cert, tls_key)
    _check_kind(chain)
    return key, chain


def read_server_tls(
    cert: Path | None, key: Path | None, client_ca: Path | None
) -> ServerTls | None:
    if (identity := read_identity(cert, key)) is not None:
        authority = None if client_ca is None else read_certificates(client_ca, "tls_client_ca")
        return ServerTls(identity, authority)
    if client_ca is not None:
        raise InputError("tls_client_ca", "needs the server's own certificate and key too")
    return None


def _check_pair(tls_cert: Path, tls_key: Path) -> None:
    import ssl

    try:
        # With no password at all, OpenSSL would prompt for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls_cert, tls_key, password="")
    except ssl.SSLError as error:
        if error.reason == "EE_KEY_TOO_SMALL":
            raise InputError("tls_cert", "has a key that is too short to be safe") from None
        raise InputError("tls_key", "is not the certificate's key, in unencrypted PEM") from None


def _check_kind(chain: bytes) -> None:
    """OpenSSL takes more kinds than gRPC, which would start and then fail each handshake."""
    own = base64.b64decode(chain.partition(b"CERTIFICATE-----")[2].partition(b"-----")[0])
    if not any(identifier in own for identifier in _KEY_KINDS.values()):
        kinds = ", ".join(_KEY_KINDS)
        raise InputError("tls_key", f"is of a kind that gRPC cannot use; use one of {kinds}")


def _checked_token(text: str, field: str) -> str:
    token = text.strip()
    if not re.fullmatch(rf"[!-~]{{1,{LONGEST_TOKEN}}}", token):
        raise InputError(
            field, f"must hold one token of 1 to {LONGEST_TOKEN} ASCII characters, with no spaces"
        )
    return token


def _read(path: Path, field: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(field, f"the file cannot be read: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise InputError(field, f"the file is over {LARGEST_FILE // 1024} KiB")
    return data.removeprefix(codecs.BOM_UTF8)
