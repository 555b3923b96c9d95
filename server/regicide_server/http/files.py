"""A folder of files as the HTTP transport's site."""

from collections.abc import Mapping
from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope


def site_of(folder: Path, headers: Mapping[str, str]) -> ASGIApp:
    """Serves `index.html` at `/`, and each file with an ETag and these headers."""
    return Starlette(routes=[Mount("/", _Files(folder, headers))])


class _Files(StaticFiles):
    def __init__(self, folder: Path, headers: Mapping[str, str]) -> None:
        super().__init__(directory=folder, html=True)
        self._headers = headers

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(self._headers)
        return response
