"""Packs: files joined, compressed and cut into pieces that are named by their hash.

So no host has to compress them, a broken download loses only a piece, and two exports never mix.
`app/solver/packs.js` reads them.
"""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

_PIECE_BYTES = 1 << 20
_GZIP = 31

Files = dict[str, bytes]


class Packer:
    """Collects the pieces, and an entry of the site's `contents.json` for each pack."""

    def __init__(self) -> None:
        self.pieces: Files = {}
        self.entries: list[dict[str, Any]] = []

    def add(self, when: str, files: Mapping[str, bytes], *, is_network: bool = False) -> None:
        """`when` it is fetched: at the `start`, `ahead` of a solo hint, or on `demand`."""
        joined = b"".join(files.values())
        strategy = zlib.Z_FILTERED if is_network else zlib.Z_DEFAULT_STRATEGY
        packer = zlib.compressobj(wbits=_GZIP, strategy=strategy)
        packed = packer.compress(_byte_planes(joined) if is_network else joined) + packer.flush()
        parts = [packed[at : at + _PIECE_BYTES] for at in range(0, len(packed), _PIECE_BYTES)]
        pieces = {f"{hashlib.sha256(part).hexdigest()[:20]}.bin": part for part in parts}
        self.pieces |= pieces
        self.entries.append(
            {
                "when": when,
                "isNetwork": is_network,
                "pieces": [[name, len(part)] for name, part in pieces.items()],
                "files": [[name, len(content)] for name, content in files.items()],
            }
        )


def uncompressed(archive: bytes) -> bytes:
    """The same `.npz`, with each array at an even offset."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(plain, "w") as target:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name)
            entry.extra = b"\0" * ((plain.tell() + len(name)) % 2)
            target.writestr(entry, source.read(name))
        target.comment = b"\0" * (sum(len(e.filename) + len(e.extra) for e in target.filelist) % 2)
    return plain.getvalue()


def _byte_planes(shorts: bytes) -> bytes:
    """Zigzag-coded 16-bit numbers, low bytes first. Weights then compress a quarter smaller."""
    numbers = np.frombuffer(shorts, "<i2")
    codes = ((numbers << 1) ^ (numbers >> 15)).astype("<i2").tobytes()
    return bytes(codes[::2] + codes[1::2])
