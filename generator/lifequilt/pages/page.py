"""Make one HTML file that runs a quilt in a browser, from the files in `web/` and the page's data.

There is no build step: each JavaScript module becomes a `data:` URL in an import map.
"""

import logging
import re
from dataclasses import replace
from importlib import resources
from urllib.parse import quote, urlsplit

from jinja2 import Environment, StrictUndefined

from lifequilt.errors import InputError
from lifequilt.loading.layout import start_of
from lifequilt.loading.settling import Settings, is_unbounded
from lifequilt.pages.page_data import LARGEST_PROGRAM, page_data
from lifequilt.pages.tile_menu import why_not_in_browser
from lifequilt.tilesets import catalogue
from lifequilt.tilesets.tileset import Quilt
from lifequilt.wording import option

log = logging.getLogger(__name__)

PYODIDE = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"  # package.json pins the same version
PREFERRED_SET = "bold"
WEB = resources.files("lifequilt.pages") / "web"
URL_SAFE = " !$&'()*+,/:;=@[]^`{|}"  # what a data: URL may hold as it is


def opening_quilt(settings: Settings) -> Quilt:
    """Return the quilt that a page opens with. With no set named, bold is used if it can be."""
    start = start_of(settings)
    start.check_is_one_program()
    quilt = start.quilt
    rule, surface = quilt.tiles.rule, quilt.as_written.grid.surface
    if not settings.tiles_were_named and catalogue.offers(PREFERRED_SET, rule, surface):
        preferred = replace(quilt, tiles=catalogue.builtin(PREFERRED_SET, rule, surface))
        quilt = preferred if preferred.program_bytes <= LARGEST_PROGRAM else quilt
    if obstacle := why_not_in_browser(quilt.tiles):
        languages = ", ".join(leg.language.name for leg in quilt.tiles.legs)
        raise InputError(
            f"a browser cannot run the {quilt.tiles.name} set ({languages}): {obstacle}; "
            f"try {option('tiles', catalogue.DEFAULT)}"
        )
    if quilt.program_bytes > LARGEST_PROGRAM:
        raise InputError(
            f"the program would be {quilt.program_bytes / 1e6:,.0f} MB, and a page runs at most "
            f"{LARGEST_PROGRAM / 1e6:.0f} MB; use a smaller grid, or evolve with {option('gif')}"
        )
    return quilt


def page_html(quilt: Quilt, settings: Settings, pyodide: str | None) -> bytes:
    """Return the page for a quilt. Its title is the source's name, without any folder."""
    source = settings.source
    title = (source and (source.path.name if source.path else source.name)) or "quilt"
    pyodide = PYODIDE if pyodide is None else _folder_url(pyodide)
    texts = {file.name: file.read_text("utf-8") for file in WEB.iterdir() if file.is_file()}
    data = page_data(quilt, title, is_unbounded(source, settings.choices)) | {
        "pyodide": pyodide,
        "harness": texts["harness.py"],
        "workers": {"Python": texts["python.worker.js"], "JavaScript": texts["node.worker.js"]},
    }
    modules = {name: _data_url(text) for name, text in texts.items() if re.match(r"\w+\.js$", name)}
    style = "\n".join(texts[f"{name}.css"] for name in ("base", "bars", "stage", "compact"))
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    html = environment.from_string(texts["page.html"]).render(
        title=title, style=style, data=data, modules={"imports": modules}
    )
    return html.encode(errors="replace")


def _data_url(text: str) -> str:
    """Return a module as a URL. Such a URL has no folder, so `./x.js` is imported as `x.js`."""
    return "data:text/javascript;charset=utf-8," + quote(
        text.replace(' from "./', ' from "'), URL_SAFE
    )


def _folder_url(url: str) -> str:
    """Return the URL of the folder that holds Pyodide, given that or the URL of its script."""
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = None
    if not url or not parts or parts.scheme not in ("", "http", "https") or parts.query:
        raise InputError(
            f"{option('pyodide')} needs the http or https URL of a folder, not {url!r}; "
            "a browser does not load Pyodide from files"
        )
    if not parts.scheme:
        log.warning("%s is a relative URL, so Python will load only from a web server", url)
    folder = re.sub(r"(^|/)pyodide\.m?js$", "", url) or "."
    return folder.rstrip("/") + "/"
