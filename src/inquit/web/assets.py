"""The scripts and the style sheet. They are looked up by name, so no address can reach another file."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from inquit.report import scripts
from inquit.web.library import NotFoundError

STATIC = Path(__file__).parent / "static"


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name == "style.css":
        return Response(scripts.styles(STATIC), media_type="text/css")
    if name == "vega.js":
        return Response(scripts.vega(), media_type="text/javascript", headers={"Cache-Control": "max-age=86400"})
    modules = {path.name: path for path in STATIC.glob("*.js")}
    if name not in modules:
        raise NotFoundError("There is no such script.")
    return Response(scripts.link(modules[name]), media_type="text/javascript")


ROUTES = [Route("/static/{name}", asset)]
