"""Driving a browser tab as a user would."""

from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 60_000
SELECT = """(words) => {
  const walker = document.createTreeWalker(document.querySelector("article"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !(walker.currentNode.span && walker.currentNode.data.includes(words)));
  const [node, at] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, at, node, at + words.length);
  node.parentNode.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}"""

expect.set_options(timeout=PATIENCE)


class Tab:
    origin = "file:"

    def __init__(self, page, downloads=None):
        """`downloads` is the folder to watch, for a browser that does not announce every file that it saves."""
        self.page, self.downloads, self.errors = page, downloads, []
        self.main, self.sidebar, self.status = (page.locator(part) for part in ("main", ".sidebar", ".status"))
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        # Firefox reports a refusal even though the page has shown it to the user.
        page.on("pageerror", lambda error: error.name == "Refusal" or self.errors.append(str(error)))
        page.on("request", lambda request: self._asked(request.url))

    def _asked(self, url):
        if not url.startswith((self.origin, "data:", "blob:")):
            self.errors.append(f"outside request: {url}")

    def open(self, address):
        self.page.goto(address if ":/" in address else self.origin + address)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("main")
        self.page.evaluate("() => new Promise((done) => setTimeout(done))")
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, name, role="button", within=None):
        (within or self.page).get_by_role(role, name=name, exact=True).first.click()
        self.settle()

    def corrects(self, act, *arguments, **options):
        """Do something that makes a correction, wait until it shows, and return what the page says of it."""
        self.status.evaluate("(node) => node.replaceChildren()")
        act(*arguments, **options)
        summary = self.status.locator("span").inner_text()
        self.settle()
        return summary

    def key(self, key):
        return self.corrects(self.press, key)

    def choose(self, typed):
        """Answer the dialog that asks for a character."""
        self.page.get_by_role("combobox", name="Name").fill(typed)
        return self.key("Enter")

    def select(self, words):
        self.page.evaluate(SELECT, words)
        self.settle()

    def download(self, locator):
        return self.named_download(locator)[1]

    def named_download(self, locator):
        """The name and the bytes of the file that a click saves."""
        if self.downloads is None:
            with self.page.expect_download() as started:
                locator.click()
            return started.value.suggested_filename, Path(started.value.path()).read_bytes()
        for earlier in self.downloads.iterdir():
            earlier.unlink()
        locator.click()
        for _ in range(PATIENCE // 100):
            self.page.wait_for_timeout(100)
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                return files[0].name, files[0].read_bytes()
        raise TimeoutError("Nothing was downloaded.")

    def clipboard(self):
        expect(self.status).to_contain_text("copied")
        return self.page.evaluate("() => navigator.clipboard.readText()")

    def refused(self):
        """Forget the line that the browser logs when the server refuses a request."""
        self.errors[:] = [line for line in self.errors if "status of 4" not in line]
