// What every part of the explorer needs: elements, the state in the address, and data files.
// These are classic scripts that share one scope, because browsers refuse modules from file://.
"use strict";

/** An element. A child that is a string becomes text, never markup; empty children are left out. */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) made.setAttribute(name, value);
  }
  fill(made, children);
  return made;
}

function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function byId(id) {
  return document.getElementById(id);
}

function readState() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The address of the present state with some values changed. An empty value is removed. */
function address(changes) {
  const values = Object.entries({ ...readState(), ...changes }).filter(([, value]) => value);
  return "#" + new URLSearchParams(values);
}

const loading = new Map();
const receivers = new Map();

/** The value in a data file, which is loaded once, when first asked for. */
function load(name) {
  if (!loading.has(name)) {
    const arrival = new Promise((resolve, reject) => {
      const script = element("script", { src: `data/${name}.js` });
      receivers.set(name, resolve);
      // A sound file has called `receive` by then, and this does nothing.
      script.onload = script.onerror = () =>
        reject(new Error(`data/${name}.js is missing or damaged. Write the report again with: evalkit report`));
      document.head.append(script);
    });
    loading.set(name, arrival);
  }
  return loading.get(name);
}

/** Called by each data file. */
function receive(name, value) {
  receivers.get(name)(value);
}
