import csv
import shutil
from urllib.parse import parse_qs, urlencode

import pytest
from headless import CHROMIUM, chromium, settle
from PIL import Image
from scripted_runs import FORMULA, MARKUP

from evalkit.report import report

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


@pytest.fixture(scope="module")
def site(made, tmp_path_factory):
    """The report, moved away from its runs."""
    out = tmp_path_factory.mktemp("site")
    shutil.copytree(made.out / "runs", out / "runs")
    (out / "sample" / "figures").mkdir(parents=True)
    Image.new("RGB", (30, 20)).save(out / "sample" / "figures" / "my #1.png")
    report(out=out)
    return shutil.move(out / "report", tmp_path_factory.mktemp("elsewhere") / "sent ü #2")


@pytest.fixture(scope="module")
def tab():
    pytest.importorskip("playwright")
    with chromium() as browser:
        yield browser.new_context(offline=True).new_page()


@pytest.fixture
def page(tab, site):
    """A fresh page that must log no error, and may load nothing but the report's files."""
    errors, tab.loaded = [], []
    listeners = {
        "pageerror": lambda error: errors.append(error.message),
        "console": lambda message: errors.append(message.text),
        "request": lambda request: tab.loaded.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1300, "height": 900})
    tab.goto((site / "index.html").as_uri())
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert errors == []
    assert all(url.startswith((site.as_uri(), "data:", "blob:")) for url in tab.loaded)


@pytest.fixture
def show(page, site):
    def go(run, **state):
        page.goto(f"{(site / 'items.html').as_uri()}#{urlencode({'run': getattr(run, 'name', run), **state})}")
        settle(page)

    return go


def listed(page):
    return page.locator("#rows b").all_inner_texts()


def click(page, selector):
    page.click(selector)
    settle(page)


def test_from_a_leaderboard_cell_to_a_wrong_molecule_and_its_deduction(page, made):
    click(page, f"a[href*='{made.exam.name}&type=problem+3']:text('11.5 / 21')")
    assert listed(page) == ["3.1", "3.2", "3.3"]
    wrong = page.locator(".mark.partial").first
    assert wrong.locator("code").all_inner_texts() == ["C[C@@H]1CCCC[C@@H]1O", "C[C@@H]1CCCC[C@H]1O"]
    assert wrong.locator("img").evaluate_all("images => images.map((image) => image.naturalWidth > 50)") == [True] * 2
    assert "Blue: stereochemistry" in wrong.inner_text()
    assert wrong.locator(".mark-deduction").inner_text() == "−2 Wrong or missing relative configuration."


def test_each_count_leads_to_as_many_items(page, made):
    cells = page.locator("td a[href*='outcome='], td a[href*='tag=truncated'], td a[href*='tag=failed']")
    links = cells.evaluate_all("links => links.map((link) => [link.href, link.textContent])")
    mine = [(url, text) for url, text in links if made.direct.name in url or made.exam.name in url]
    assert len(mine) >= 10
    for url, text in mine:
        page.goto(url)
        settle(page)
        count = int(page.inner_text("#count").split()[0])
        assert text == (f"{100 * count / 41:.1f}" if "rule=" in url else str(count)), url


def test_every_number_is_a_link_and_every_link_leads_somewhere(page, site):
    assert (
        page.locator("td:not(:has(a))").evaluate_all("cells => cells.map((c) => c.textContent.trim()).join('')") == ""
    )
    files = page.locator("a").evaluate_all("links => links.map((link) => decodeURIComponent(link.pathname))")
    assert [file for file in set(files) if not (site / file).is_file()] == []
    figure = page.locator("figure img")
    figure.scroll_into_view_if_needed()
    assert figure.evaluate("image => image.decode().then(() => image.naturalWidth)") == 30


def test_the_shipped_runs_can_be_hidden(page):
    rows = page.locator("[data-task=msqa-binary] > .scrolls tbody tr:visible")
    assert rows.filter(has_text="shipped sample").count() == rows.count() - 3 > 0
    page.check("#own-only")
    assert rows.count() == rows.filter(has_text="measured here").count() == 3
    page.uncheck("#own-only")


def test_filters_combine_and_are_kept_in_the_address(page, show, made):
    show(made.direct)
    page.select_option("[name=outcome]", "unanswered")
    settle(page)
    assert listed(page) == ["3", "4", "5"]
    page.select_option("[name=type]", "computational")
    settle(page)
    assert listed(page) == ["3"]
    page.go_back()
    page.fill("[name=text]", "hyperlink GLASS")
    page.wait_for_url("**text=*")
    page.reload()
    settle(page)
    assert listed(page) == ["4"]
    assert parse_qs(page.url.partition("#")[2])["outcome"] == ["unanswered"]
    assert page.input_value("[name=text]") == "hyperlink GLASS"
    click(page, "#clear")
    assert (len(listed(page)), page.input_value("[name=text]")) == (42, "")


def test_an_item_shows_all_behind_its_mark_and_loads_only_its_own_chunk(page, show, made):
    assert not [url for url in page.loaded if url.endswith(".js")]
    show(made.rag, item="20~5")
    item, shown = made.rag.items[119], page.locator("#item").text_content()
    for text in (item["prompt"], item["paragraphs"][0], item["reason"], f"extracted answer{item['extracted']}"):
        assert text in shown
    data = [url.rpartition("/")[2] for url in page.loaded if "/data/" in url]
    assert data == ["catalogue.js", "rows.js", "1.js"]
    assert "page 3 of 3" in page.inner_text("#pages")
    page.keyboard.press("k")
    settle(page)
    assert page.inner_text("#item h2").startswith("Question 20, repeat 5")
    click(page, "text=← Earlier")
    assert (len(listed(page)), listed(page)[0]) == (50, "9, repeat 3")


def test_two_runs_side_by_side(page, show, made):
    show(made.direct)
    page.select_option("[name=versus]", made.cot.name)
    settle(page)
    counts = ["2 first better", "4 second better", "34 both correct", "1 neither correct", "1 not comparable"]
    assert page.locator("#agreement a").all_inner_texts()[:5] == counts
    click(page, "text=first better")
    assert listed(page) == ["7", "8"]
    assert page.locator("#item .outcome").all_inner_texts() == ["correct", "wrong"]
    show(made.exam, versus=made.agents.name, pair="second better")
    assert listed(page) == ["3.2"]
    show(made.exam, versus=made.agents.name, item="9.1")
    assert "This run lacks the item." in page.inner_text("#item")


def test_the_agents_trace(page, show, made):
    show(made.agents, tag="rejected by the audit")
    page.click("text=Agents' trace")
    trace = made.agents.items[[item["id"] for item in made.agents.items].index("3.1")]["trace"]
    steps = page.locator(".trace > li").all_inner_texts()
    assert listed(page) == ["3.1"]
    assert [step.split()[0].rstrip(",") for step in steps] == [event["step"] for event in trace]
    rejection = next(event for event in trace if event.get("verdict") == "reject")
    assert rejection["reasons"][0] in steps[trace.index(rejection)]


def test_replies_and_names_are_text(page, show, made):
    assert page.locator("#bold").count() == 0
    assert "<b id=bold>" in page.inner_text("main")
    for run, item in ((made.direct, "3"), (made.exam, "3.2")):
        show(run, item=item, **({"versus": made.rag.name} if run is made.direct else {}))
        assert page.locator("#item pre").first.text_content() == MARKUP
        assert page.locator("#bold, img[src=x]").count() == 0
        assert page.evaluate("window.ran") is None


def test_the_export_holds_the_filtered_items_and_no_formula(page, show, made):
    show(made.direct, outcome="unanswered")
    with page.expect_download() as download:
        page.click("#export")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["reply"] for row in csv.DictReader(file)] == [MARKUP, f"'{FORMULA}", "Let me"]
    cells = page.evaluate("cells => cells.map(csvCell)", ["+A1", "-2+3", "@SUM(A1)", "\t=1", "\r\n=1", "-1.5", None])
    assert [cell[1] for cell in cells] == ["'"] * 5 + ["-", '"']


@pytest.mark.parametrize(("state", "message"), [({"run": "gone"}, "no run named gone"), ({"run": ""}, "Choose a run")])
def test_a_stale_address_is_explained(page, show, state, message):
    show(**state)
    assert message in page.inner_text("#problem")


def test_odd_values_in_the_address(page, show, made):
    show(made.direct, versus=made.exam.name)
    assert "did not get the same questions" in page.inner_text("#problem")
    show(made.direct, page="99", item="none", rule="constructor")
    assert (len(listed(page)), page.inner_text("#item .outcome")) == (42, "wrong")
    show(made.direct, outcome="splendid")
    assert (page.inner_text("#count"), page.is_disabled("#export")) == ("0 of 42 items", True)


def test_on_a_phone_the_list_and_the_item_take_turns(page, show, made):
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    show(made.exam, type="problem 3")
    assert not page.is_visible("#item")
    click(page, "#rows a")
    assert page.is_visible(".mark-deduction >> nth=0") and not page.is_visible("#list")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    click(page, ".to-list")
    assert listed(page) == ["3.1", "3.2", "3.3"]
