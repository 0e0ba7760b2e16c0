// Draws the page from its address. Every control changes the address, so each view can be bookmarked.
"use strict";

const PAGE = 50;
const TYPING_PAUSE_MS = 120;
const form = byId("filters");

let view = { runs: [], entries: [], shown: [], position: 0 };
let drawings = 0;

async function draw() {
  const ticket = ++drawings;
  const { hash } = location;
  byId("explorer").setAttribute("aria-busy", "true");
  let problem = "";
  try {
    await drawState(readState(), () => ticket !== drawings);
  } catch (error) {
    problem = error.message;
  }
  if (ticket !== drawings) return;
  byId("problem").textContent = problem;
  byId("problem").hidden = !problem;
  byId("content").hidden = Boolean(problem);
  byId("explorer").setAttribute("aria-busy", "false");
  byId("explorer").dataset.drawn = hash;
  reveal();
}

async function drawState(state, isStale) {
  const catalogue = await load("catalogue");
  const runs = chosenRuns(catalogue, state);
  const [first, second] = await Promise.all(runs.map((run) => load(`${run.key}/rows`)));
  const sameRuns = runs.length === view.runs.length && runs.every((run, side) => run === view.runs[side]);
  const entries = sameRuns ? view.entries : joined(first, second);
  const shown = filtered(entries, state);
  const asked = shown.findIndex((entry) => entry.key === state.item);
  const lastPage = Math.max(0, Math.ceil(shown.length / PAGE) - 1);
  const position = asked >= 0 ? asked : PAGE * Math.min(Math.max(0, parseInt(state.page) - 1 || 0), lastPage);
  const sides = shown.length ? await sidesOf(shown[position], runs, catalogue.chunk) : [];
  if (isStale()) return;

  const listHadFocus = byId("rows").contains(document.activeElement);
  view = { runs, entries, shown, position };
  document.title = `${runs.map((run) => run.label).join(" and ")} · evalkit report`;
  byId("explorer").classList.toggle("item-open", asked >= 0);
  byId("explorer").classList.toggle("comparing", runs.length > 1);
  if (!sameRuns) fill(byId("runs"), runs.map((run) => runView(run, state)));
  drawFilters(catalogue, state);
  drawAgreement(state, second);
  drawList(state);
  fill(byId("item"), sides.length && [stepper(), itemView(sides, state)]);
  if (listHadFocus) byId("rows").querySelector("[aria-current]")?.focus({ preventScroll: true });
}

function chosenRuns(catalogue, state) {
  const runs = [state.run, ...(state.versus ? [state.versus] : [])].map((name) => {
    const run = catalogue.runs.find((known) => known.run === name);
    if (!run) throw new Error(name ? `This report holds no run named ${name}.` : "Choose a run on the leaderboards.");
    return run;
  });
  if (runs.length > 1 && !comparable(...runs)) throw new Error("These two runs did not get the same questions.");
  return runs;
}

function comparable(first, second) {
  return first.task === second.task && first.dataset_hash === second.dataset_hash;
}

function sidesOf(entry, runs, chunk) {
  return Promise.all(
    runs.map(async (run, side) => {
      const row = entry.rows[side];
      const details = row && (await load(`${run.key}/${Math.floor(row.index / chunk)}`))[row.index % chunk];
      return { run, row, details };
    }),
  );
}

function runView(run, state) {
  const { settings, usage, created, commit, packages } = run.manifest;
  const origin = element("span", { class: run.shipped ? "badge" : "badge own" }, run.shipped ? "shipped sample" : run.origin);
  const about = facts({ folder: run.run, model: run.model, cost: run.cost, usage, settings, created, commit, packages });
  return element(
    "div",
    {},
    element("h1", { class: "run-name" }, run.label),
    element(
      "p",
      {},
      element("b", {}, `${run.task === "chemo" ? "Score" : "Accuracy"} ${run.figure}`),
      ` in ${run.task} on ${run.title} `,
      origin,
      run.flags.map((flag) => element("span", { class: "badge flag" }, flag)),
    ),
    run.notes.map((note) => element("p", { class: "note" }, note)),
    folded("Settings, tokens and cost", about, Boolean(state.about)),
  );
}

function drawFilters(catalogue, state) {
  // Each choice is counted under the other filters, so its number is what choosing it will show.
  const counted = (name, valuesOf) => {
    const counts = tally(filtered(view.entries, { ...state, [name]: "" }).flatMap(({ rows }) => valuesOf(rows[0])));
    const values = new Set([...view.entries.flatMap(({ rows }) => valuesOf(rows[0])), state[name]].filter(Boolean));
    const inOrder = [...values].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
    return inOrder.map((value) => [value, `${value} (${counts.get(value) ?? 0})`]);
  };
  const [run] = view.runs;
  const rules = Object.keys(view.entries[0]?.rows[0].rules ?? {});
  const others = catalogue.runs.filter((other) => other !== run && comparable(run, other));
  setChoices("outcome", "all", counted("outcome", (row) => outcomeOf(row, state)), state);
  setChoices("type", "all", counted("type", (row) => row.type), state);
  setChoices("tag", "anything", counted("tag", (row) => row.tags), state);
  setChoices("rule", "the run's own", rules.map((rule) => [rule, rule]), state);
  setChoices("versus", "no other run", others.map((other) => [other.run, `${other.label}: ${other.figure}`]), state);
  if (form.elements.text.value !== (state.text ?? "") && !typing) form.elements.text.value = state.text ?? "";
}

function setChoices(name, none, choices, state) {
  const select = form.elements[name];
  fill(select, new Option(none, ""), choices.map(([value, label]) => new Option(label, value)));
  select.value = state[name] ?? "";
  select.parentElement.hidden = !choices.length;
}

function drawAgreement(state, second) {
  if (!second) return fill(byId("agreement"));
  const counts = tally(filtered(view.entries, { ...state, pair: "" }).map((entry) => pairOf(entry, state)));
  const chips = PAIRS.map((pair) => {
    const chosen = state.pair === pair;
    const href = address({ pair: chosen ? "" : pair, item: "", page: "" });
    return element("a", { href, "aria-current": chosen && "true" }, element("b", {}, String(counts.get(pair) ?? 0)), ` ${pair}`);
  });
  const swap = element("a", { href: address({ run: state.versus, versus: state.run, pair: "" }) }, "⇄ swap");
  const onlySecond = second.length - view.entries.filter(({ rows }) => rows.length > 1).length;
  const note = onlySecond > 0 && element("span", { class: "note" }, `${onlySecond} more items are in the second run alone.`);
  fill(byId("agreement"), chips, swap, note);
}

function drawList(state) {
  const { entries, shown, position } = view;
  const page = Math.floor(position / PAGE);
  const pages = Math.ceil(shown.length / PAGE);
  const rows = shown.slice(page * PAGE, (page + 1) * PAGE).map((entry) =>
    element(
      "li",
      {},
      element(
        "a",
        { href: address({ item: entry.key, page: "" }), "aria-current": entry === shown[position] && "true" },
        element("b", {}, itemName(entry.rows[0])),
        element("span", {}, entry.rows.map((row) => outcomeBadge(row, state))),
        element("span", { class: "excerpt" }, entry.rows[0].question.slice(0, 200)),
      ),
    ),
  );
  const turn = (label, to) => element("a", { href: to >= 0 && to < pages && address({ page: to + 1, item: "" }) }, label);
  fill(byId("rows"), rows);
  fill(byId("pages"), pages > 1 && [turn("← Earlier", page - 1), `page ${page + 1} of ${pages}`, turn("Later →", page + 1)]);
  byId("count").textContent = `${shown.length.toLocaleString("en")} of ${entries.length.toLocaleString("en")} items`;
  byId("clear").href = address(Object.fromEntries([...FILTERS, "page"].map((name) => [name, ""])));
  byId("clear").hidden = !FILTERS.some((name) => state[name]);
  byId("export").disabled = !shown.length;
}

function stepper() {
  const step = (label, by, title) => element("a", { href: neighbour(by), title }, label);
  const toList = address({ item: "", page: Math.floor(view.position / PAGE) + 1 });
  const list = element("a", { class: "to-list", href: toList }, "☰ List");
  return element("div", { class: "bar stepper" }, list, step("← Previous", -1, "Key: k"), step("Next →", 1, "Key: j"));
}

function neighbour(by) {
  const entry = view.shown[view.position + by];
  return entry && address({ item: entry.key, page: "" });
}

/** Brings the top of the item into view, and its row into the list's view. */
function reveal() {
  const panes = byId("item").parentElement;
  if (panes.getBoundingClientRect().top < 0) panes.scrollIntoView();
  const list = byId("rows");
  const row = list.querySelector("[aria-current]");
  if (!row) return;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight));
}

let typing = null;

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const changes = () => ({ [target.name]: target.value, page: "", ...(FILTERS.includes(target.name) && { item: "" }) });
  if (target.name !== "text") return location.assign(address(changes()));
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = null;
    location.replace(address(changes())); // so that Back does not retrace every letter
  }, TYPING_PAUSE_MS);
});

byId("export").addEventListener("click", () => {
  const file = new Blob(["\ufeff", csvOf(view.shown, view.runs)], { type: "text/csv" }); // Excel needs the BOM
  element("a", { href: URL.createObjectURL(file), download: `${view.runs[0].run}.csv` }).click();
});

document.addEventListener("keydown", (event) => {
  const by = { j: 1, k: -1 }[event.key];
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !form.contains(event.target);
  if (by && isPlain && neighbour(by)) location.assign(neighbour(by));
});

window.addEventListener("hashchange", draw);
draw();
