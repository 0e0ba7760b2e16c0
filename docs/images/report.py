"""Take the picture of the report again: `python docs/images/report.py`. It needs playwright and chromium.

The answers are scripted: the practice exam's own solutions, with two molecules changed. The picture says so.
"""

import base64
import json
import sys
import tempfile
from pathlib import Path

import evalkit
from evalkit.paths import ROOT, SAMPLE
from evalkit.report import report

sys.path.append(str(ROOT / "tests" / "report"))
from headless import chromium, settle

WRONG = "ANSWER FORM\nA: C[C@@H]1CCCC[C@@H]1O\nB: CC1CCCCC1=O\nC: CC1CCCCOC1=O"
WIDTH = 1150
FRAME = """<body style="margin: 0; padding: 18px; width: {width}px; background: #eef1f4; font: 16px system-ui">
<style>
p {{ margin: 0 0 8px }}
img {{ display: block; width: 100%; border-radius: 8px; box-shadow: 0 1px 4px #0004 }}
span {{ float: right; padding: 0 10px; border-radius: 1em; background: #f5d9a0 }}
</style>
<p><b>1. Click a cell of the leaderboard.</b> <span>A scripted example, not a model's answer</span></p>
<img src="data:image/png;base64,{board}">
<p style="margin-top: 16px"><b>2. See the molecule beside its key, and what the difference cost.</b></p>
<img src="data:image/png;base64,{item}">"""


def write_report(out: Path) -> tuple[Path, str]:
    parts = evalkit.chemo.load_exam(SAMPLE / "exam").parts
    answers = [{"id": part.id, "response": WRONG if part.id == "3.1" else part.solution} for part in parts]
    (out / "answers.json").write_text(json.dumps(answers))
    run = evalkit.chemo.score(out / "answers.json", model="scripted example", out=out)
    return report(out=out).page, run.name


def main() -> None:
    with tempfile.TemporaryDirectory() as out, chromium() as browser:
        index, run = write_report(Path(out))
        page = browser.new_page(viewport={"width": WIDTH, "height": 1000}, device_scale_factor=1.5)

        def band(first: str, last: str) -> str:
            """The page's whole width, from the top of one element to the bottom of another."""
            top, bottom = (page.locator(selector).first.bounding_box() for selector in (first, last))
            clip = {
                "x": 0,
                "y": top["y"] - 12,
                "width": WIDTH,
                "height": bottom["y"] + bottom["height"] - top["y"] + 20,
            }
            return base64.b64encode(page.screenshot(clip=clip, full_page=True)).decode()

        page.goto(index.as_uri())
        page.check("#own-only")
        cell = page.locator(f"a[href*='{run}&type=problem+3']")
        cell.evaluate("link => link.parentElement.style.cssText = 'outline: 3px solid #d55e00; outline-offset: -3px'")
        board = band("[data-task=chemo]", "[data-task=chemo]")
        cell.click()
        settle(page)
        frame = browser.new_page(device_scale_factor=1.5)
        frame.set_content(FRAME.format(width=WIDTH, board=board, item=band(".panes", ".mark")))
        frame.locator("body").screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
