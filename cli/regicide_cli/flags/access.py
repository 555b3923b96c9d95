"""How a command proves itself to `--server`, and checks the server in turn."""

import argparse
from dataclasses import dataclass, field

from regicide_cli.flags.arguments import file_path, flag_of, naming_flags
from regicide_engine import InputError
from regicide_server.ops.addresses import is_loopback
from regicide_server.ops.credentials import (
    TOKEN_VARIABLE,
    read_certificates,
    read_identity,
    read_token,
)

FILES = {
    "tls_ca": "use TLS, and trust the authority in this PEM file",
    "tls_cert": "use TLS, and show this PEM certificate",
    "tls_key": "its private key",
    "token_file": f"send the bearer token in this file (default: ${TOKEN_VARIABLE})",
}
FLAGS = {name: flag_of(name) for name in ("tls", *FILES)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    tls: bool
    authority: bytes | None
    identity: tuple[bytes, bytes] | None = field(repr=False)
    """A private key and its certificate chain."""
    token: str | None = field(repr=False)
    token_source: str
    """The flag or the variable that the token is read from."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("with --server")
    group.add_argument("--tls", action="store_true", help="use TLS, and trust public authorities")
    for name, summary in FILES.items():
        group.add_argument(FLAGS[name], type=file_path, metavar="FILE", help=summary)


def refuse_flags(args: argparse.Namespace) -> None:
    """For a command with no server, which would otherwise ignore them in silence."""
    for name, flag in FLAGS.items():
        if getattr(args, name):
            raise InputError(flag, "has no effect without --server")


def read(args: argparse.Namespace) -> Access:
    with naming_flags(FLAGS):
        authority = None if args.tls_ca is None else read_certificates(args.tls_ca, "tls_ca")
        identity = read_identity(args.tls_cert, args.tls_key)
        token = read_token(args.token_file)
    source = FLAGS["token_file"] if args.token_file else TOKEN_VARIABLE
    tls = bool(args.tls or authority or identity)
    if token is not None and not tls and not is_loopback(args.server.rpartition(":")[0]):
        raise InputError(source, "a token leaves this machine only over TLS; add --tls or --tls-ca")
    return Access(tls=tls, authority=authority, identity=identity, token=token, token_source=source)
