// Which items are shown: pairing two runs, filtering, and exporting. Nothing here touches the page.
"use strict";

const FILTERS = ["outcome", "type", "tag", "text", "pair"];
const PAIRS = ["first better", "second better", "both correct", "neither correct", "not comparable"];
const EXPORTED = ["id", "repeat", "type", "outcome", "points", "max_points", "question", "reference", "reply", "extracted", "reason"];

function keyOf(row) {
  return row.repeat ? `${row.id}~${row.repeat}` : row.id;
}

function outcomeOf(row, state) {
  return Object.hasOwn(row.rules ?? {}, state.rule) ? row.rules[state.rule] : row.outcome;
}

/** For each item of the first run, its rows: one, or two if the second run has the item as well. */
function joined(first, second) {
  const others = new Map(second?.map((row, index) => [keyOf(row), { ...row, index }]));
  return first.map((row, index) => {
    const other = others.get(keyOf(row));
    return { key: keyOf(row), rows: other ? [{ ...row, index }, other] : [{ ...row, index }] };
  });
}

/** One of PAIRS. A failed call or a missing verdict is no loss, so it cannot be compared. */
function pairOf({ rows }, state) {
  const outcomes = rows.map((row) => outcomeOf(row, state));
  if (rows.length < 2 || outcomes.includes("failed") || outcomes.includes("unjudged")) return "not comparable";
  const [first, second] = rows.map((row, side) => row.points ?? Number(outcomes[side] === "correct"));
  if (Math.abs(first - second) > 1e-6) return first > second ? "first better" : "second better";
  return outcomes[0] === "correct" ? "both correct" : "neither correct";
}

/** The entries that pass every filter. The text may stand in either run; the other filters look at the first. */
function filtered(entries, state) {
  const words = (state.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  return entries.filter((entry) => {
    const [row] = entry.rows;
    if (state.outcome && outcomeOf(row, state) !== state.outcome) return false;
    if (state.type && row.type !== state.type) return false;
    if (state.tag && !row.tags.includes(state.tag)) return false;
    if (state.versus && state.pair && pairOf(entry, state) !== state.pair) return false;
    return words.every((word) => searchable(entry).includes(word));
  });
}

function searchable(entry) {
  const texts = (row) => [row.id, row.question, row.reference, row.reply, row.extracted, row.reason];
  entry.text ??= entry.rows.flatMap(texts).join("\n").toLowerCase();
  return entry.text;
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** A line for each run's row of each entry. The outcome is the run's own, which its reason explains. */
function csvOf(entries, runs) {
  const sample = entries[0]?.rows[0] ?? {};
  const fields = EXPORTED.filter((name) => name in sample);
  const rules = Object.keys(sample.rules ?? {});
  const lines = entries.flatMap(({ rows }) =>
    rows.map((row, side) => {
      const { run, model, setting } = runs[side];
      return [run, model, setting, ...fields.map((name) => row[name]), ...rules.map((rule) => row.rules[rule])];
    }),
  );
  const heading = ["run", "model", "setting", ...fields, ...rules];
  return [heading, ...lines].map((line) => line.map(csvCell).join(",") + "\r\n").join("");
}

/** Quoted, and with an apostrophe wherever a spreadsheet would see a formula. */
function csvCell(value) {
  const text = String(value ?? "");
  const isFormula = /^[\s\0]*[=+\-@＝＋－＠]/.test(text) && !/^[-+]\d+(\.\d+)?$/.test(text);
  return `"${(isFormula ? "'" + text : text).replaceAll('"', '""')}"`;
}
