"""The report, and the workbench in Chromium: opening each view for the first time, and seeing a correction."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

import inquit
from benchmarks.harness import Cases

VIEWS = ("text", "cast", "significance", "networks", "voices", "space", "methods", "review", "annotate", "download")
READING_MS = 3000
# These end when the browser has painted. A view is open once all that is in sight has been drawn.
UNTIL = """async (done) => {
  const frame = () => new Promise(requestAnimationFrame);
  do await frame(); while (!done());
  await frame();
}"""
OPEN = f"""async (hash) => {{
  const main = () => document.querySelector("main");
  const before = hash && main().firstChild;
  const inSight = (node) => node.getBoundingClientRect().top < innerHeight;
  if (hash) location.hash = hash;
  await ({UNTIL})(() => main()?.firstChild && main().firstChild !== before
    && ![...main().querySelectorAll("[aria-busy]")].some(inSight));
}}"""
PRESS = f"""async (key) => {{
  const status = document.querySelector(".status");
  status.replaceChildren();
  document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
  await ({UNTIL})(() => status.textContent);
}}"""


def cases(source: Path, folder: Path, scratch: Path) -> Cases:
    book, report = inquit.load(folder), scratch / "report.html"
    yield "Python", "write the report", lambda: book.report(report)
    program = shutil.which("chromium")
    if not program:
        return
    command = [sys.executable, "-m", "inquit", "serve", str(folder), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout.readline().strip() if server.stdout else ""
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.wait_for_timeout(READING_MS)
                yield "browser", "open the report", _loading(page, report.as_uri())
                yield "browser", "open the book in the workbench", _loading(page, address)
                page.wait_for_timeout(READING_MS)
                yield from _workbench(page, book.characters["name"][0])
        finally:
            server.kill()


def _loading(page: Page, address: str) -> Callable[[], object]:
    return lambda: (page.goto(address), page.evaluate(OPEN, ""))


def _workbench(page: Page, name: str) -> Cases:
    views = {f"the {view} view": view for view in VIEWS} | {"a character's page": f"cast?name={quote(name)}"}
    for what, view in views.items():
        yield "browser", f"open {what}", lambda view=view: page.evaluate(OPEN, f"#/{view}")
        page.wait_for_function("() => !document.querySelector('[aria-busy]')")
    page.evaluate(OPEN, "#/text?chapter=3")
    page.locator(".speech").first.click()
    yield "browser", "correct a speaker in the text", lambda: page.evaluate(PRESS, "0")
    yield "browser", "undo it", lambda: page.evaluate(PRESS, "u")
    page.evaluate(OPEN, "#/review?kind=speaker")
    yield "browser", "answer a doubt", lambda: page.evaluate(PRESS, "1")
