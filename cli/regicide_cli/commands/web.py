"""`regicide web`: serve the page and open it in a browser, or write it as a static site."""

import argparse
import ipaddress
import secrets
import shlex
import sys
import threading
from functools import partial
from urllib.parse import urlsplit

from regicide_cli.commands.serve import serve_until_signalled
from regicide_cli.flags.arguments import file_path, naming_flags, whole_number
from regicide_engine.errors import InputError
from regicide_server.ops import logs
from regicide_server.ops.settings import LOOPBACK, PAGE_PORT, Settings
from regicide_server.server import Server
from regicide_service.handlers import Service
from regicide_web.site import site

EVERY_INTERFACE = "0.0.0.0"
TOKEN_BYTES = 16
DRAIN_SECONDS = 1
HOME_NETWORKS = tuple(map(ipaddress.IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest first: the later ones are often a VPN's or a container engine's."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=PAGE_PORT,
        metavar="N",
        help="0 takes a free one; a browser keeps its games apart for each (default: %(default)s)",
    )
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--lan",
        action="store_true",
        help="let in the phones on this network that scan the printed QR code",
    )
    parser.add_argument(
        "--weights", type=file_path, metavar="DIR", help="value networks to use in place of ours"
    )
    parser.add_argument(
        "--export",
        type=file_path,
        metavar="FOLDER",
        help="write the page and the solver as a static site that needs no server (needs Node.js)",
    )


def run(args: argparse.Namespace) -> int:
    if args.export:
        return _export(args)
    addresses = lan_addresses() if args.lan else []
    if args.lan and not addresses:
        raise OSError("--lan: this computer is on no network; connect it to the phone's Wi-Fi")
    settings = Settings(
        host=EVERY_INTERFACE if args.lan else LOOPBACK,
        port=None,
        http_port=args.port,
        token=secrets.token_urlsafe(TOKEN_BYTES) if args.lan else None,
        drain_seconds=DRAIN_SECONDS,
    )
    with logs.as_json("error"):
        with naming_flags({"weights": "--weights"}):
            service = Service(args.weights)
        try:
            server = Server(service, settings, site())
        except OSError as error:
            advice = "If `regicide web` is not running already, choose another --port."
            raise OSError(f"{error}. {advice}") from None
        announce = partial(_announce, addresses, settings.token, not args.no_open)
        serve_until_signalled(server, announce)
    return 0


def _export(args: argparse.Namespace) -> int:
    from regicide_web.export.folder import earlier_export, export

    for flag, is_given in (("--lan", args.lan), ("--weights", args.weights)):
        if is_given:
            raise InputError(flag, "is for serving the page, and cannot go with --export")
    earlier_export(args.export)
    print("Fetching Pyodide through npm and pip, and packing the solver...", file=sys.stderr)
    size = export(args.export)
    print(f"The site is in {args.export} ({size / 1e6:.0f} MB). Put it on any host with HTTPS.")
    print(f"To try it here, run this and open http://{LOOPBACK}:8000/")
    print(f"  python3 -m http.server --bind {LOOPBACK} --directory {shlex.quote(str(args.export))}")
    return 0


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the one that a phone most likely reaches first."""
    import ifaddr

    def unlikeliness(address: ipaddress.IPv4Address) -> list[bool]:
        return [address.is_link_local, *(address not in network for network in HOME_NETWORKS)]

    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    addresses = sorted((ipaddress.IPv4Address(ip.ip) for ip in ips), key=unlikeliness)
    return [str(address) for address in addresses if not address.is_loopback]


def _announce(addresses: list[str], token: str | None, opens: bool, server: Server) -> None:
    import webbrowser

    import segno

    port = urlsplit(server.http_url or "").port
    # A browser sends nobody what follows the "#".
    here, *there = (
        f"http://{host}:{port}/" + f"#token={token}" * bool(token)
        for host in (LOOPBACK, *addresses)
    )
    if there:
        print("On a phone on this network, scan the code. It lets in whoever has it.")
        segno.make(there[0]).terminal(compact=True, border=2)
        print("\nor ".join(there))
    print(f"The page is at {here}\nCtrl+C stops it. Games stay in the browser.", flush=True)
    if opens:  # On a thread, since some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
