"""The web app: the page's files and its routes, behind a guard that lets in this user's browser alone."""

import mimetypes
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

from ivqa.core.errors import IvqaError
from ivqa.labelling.api import ROUTES
from ivqa.labelling.folder import Conflict
from ivqa.labelling.workspace import Workspace

HOST = "127.0.0.1"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",  # no photo stays behind in the browser's cache
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

mimetypes.add_type("text/javascript", ".js")  # some Windows registries say otherwise, and modules then do not load


def make_app(work: Workspace, token: str, port: int) -> FastAPI:
    """The token is the first part of every path, since a cookie would also go to other ports of this machine."""
    app = FastAPI(openapi_url=None)
    hosts = [f"{HOST}:{port}", f"localhost:{port}"]

    @app.middleware("http")
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        host, given = request.headers.get("host"), request.scope["path"].removeprefix("/").partition("/")[0]
        is_own_page = host in hosts and request.headers.get("origin", f"http://{host}") == f"http://{host}"
        if is_own_page and secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            response = await answer(request)
        else:
            response = PlainTextResponse("Open the address that `ivqa label` printed.", 403)
        response.headers.update(HEADERS)
        return response

    @app.exception_handler(IvqaError)
    @app.exception_handler(OSError)
    def report(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": work.folder.shortened(error)}, 409 if isinstance(error, Conflict) else 400)

    for routes in ROUTES:
        app.include_router(routes(work), prefix=f"/{token}/api")
    app.mount(f"/{token}", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app
