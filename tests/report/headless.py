"""Headless Chromium, for the tests, the benchmark and the picture of the report."""

import shutil
from contextlib import contextmanager

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_QUIET = "gpu quic background-networking component-update sync"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _QUIET.split())]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
        yield browser


def settle(page):
    """Wait until the page of items shows what its address says."""
    page.locator("#explorer").wait_for(state="attached")
    page.evaluate("""async () => {
        const explorer = document.getElementById("explorer");
        do await new Promise((resolve) => setTimeout(resolve, 4));
        while (explorer.dataset.drawn !== location.hash);
    }""")
