// One item, as one run or two answered it.
"use strict";

const SHOWN_APART = ["prompt", "paragraphs", "reasoning", "marks", "trace", "error"];
const TRACE_COLOURS = { accept: "correct", accepted: "correct", reject: "wrong", rejected: "wrong", repeated: "wrong" };

function outcomeBadge(row, state) {
  const outcome = outcomeOf(row, state);
  const hasPoints = "points" in row && outcome !== "failed";
  const points = hasPoints ? ` ${Number(row.points.toFixed(2))}/${row.max_points}` : "";
  return element("span", { class: `badge outcome ${outcome}` }, outcome + points);
}

function itemName(row) {
  return row.id + (row.repeat ? `, repeat ${row.repeat + 1}` : "");
}

/** `sides` holds a {run, row, details} for each run, with no row where the run lacks the item. */
function itemView(sides, state) {
  const { row, run } = sides[0];
  const isExam = run.task === "chemo";
  return [
    element("h2", {}, `${isExam ? "Part" : "Question"} ${itemName(row)} `, element("small", {}, row.type)),
    element("p", { class: "question" }, row.question),
    !isExam && facts({ reference: row.reference }),
    element("div", { class: "sides" }, sides.map((side) => sideView(side, state, sides.length > 1))),
  ];
}

function sideView({ run, row, details }, state, named) {
  const name = named && element("h3", { class: "run-name" }, run.label);
  if (!row) return element("div", {}, name, element("p", { class: "note" }, "This run lacks the item."));
  const rest = Object.entries(details).filter(([field]) => !SHOWN_APART.includes(field));
  const paragraphs = details.paragraphs?.map((text) => element("li", {}, asText(text)));
  return element(
    "div",
    {},
    name,
    element("p", {}, outcomeBadge(row, state), row.tags.map((tag) => element("span", { class: "badge" }, tag))),
    details.marks ? marksView(details.marks) : verdictView(row),
    details.error && details.error !== row.reason && element("p", { class: "warning" }, details.error),
    folded("Reply", row.reply !== null && verbatim(row.reply || "(empty)"), true),
    folded("Reasoning", details.reasoning && verbatim(details.reasoning)),
    folded("Prompt", details.prompt && verbatim(details.prompt)),
    folded(`Retrieved paragraphs (${paragraphs?.length})`, paragraphs && element("ol", { class: "paragraphs" }, paragraphs)),
    folded(`Agents' trace (${details.trace?.length} steps)`, details.trace && traceView(details.trace)),
    facts(Object.fromEntries(rest)),
  );
}

function verdictView(row) {
  const rules = Object.entries(row.rules ?? {}).map(([rule, outcome]) => `${rule}: ${outcome}`);
  const read = rules.length ? { "extracted answer": row.extracted ?? "none" } : {};
  return facts({ ...read, reason: row.reason, "by rule": rules.join(", ") });
}

/** The one place that takes HTML. evalkit rendered it, with every text escaped, from the template that Jupyter gets. */
function marksView(html) {
  const sheet = element("div", {});
  sheet.innerHTML = html;
  return sheet;
}

function traceView(steps) {
  return element("ol", { class: "trace" }, steps.map(stepView));
}

/** Who did what, with its verdict and reasons in view, and the call behind it folded away. */
function stepView(event) {
  const { step, stage, role, by, round, verdict, outcome, points, reasons, answers, tasks, reply, reasoning, copy, ...rest } = event;
  const { model, input_tokens, output_tokens, truncated, ...found } = rest;
  const title = [step, stage, round && `revision ${round}`].filter(Boolean).join(", ");
  const labels = [role ?? by, points != null && `${points} points by rule`, truncated && "truncated", copy && "shared with other parts"];
  const result = verdict ?? outcome;
  const plan = tasks?.map(({ id, solver, needs }) => `${id}: ${solver}` + (needs.length ? `, after ${needs.join(", ")}` : ""));
  const call = reply != null && [facts({ model, input_tokens, output_tokens, reasoning }), verbatim(reply)];
  return element(
    "li",
    {},
    element("b", {}, `${title} `),
    result && element("span", { class: `badge ${TRACE_COLOURS[result] ?? ""}` }, result),
    labels.filter(Boolean).map((label) => element("span", { class: "badge" }, label)),
    facts({ reasons, plan, answers: Object.entries(answers ?? {}).map((answer) => answer.join(": ")), ...found }),
    folded("Its reply", call),
  );
}

function facts(values) {
  const given = Object.entries(values).filter(([, value]) => asText(value));
  const pairs = given.map(([name, value]) => [element("dt", {}, name.replaceAll("_", " ")), element("dd", {}, asText(value))]);
  return pairs.length && element("dl", {}, pairs);
}

function folded(title, content, open = false) {
  return content && element("details", { open: open && "open" }, element("summary", {}, title), content);
}

function verbatim(value) {
  return element("pre", {}, asText(value));
}

function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join("\n");
  return typeof value === "object" && value !== null ? JSON.stringify(value, null, 2) : String(value ?? "");
}
