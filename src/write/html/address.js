/* The view is what the address says. Every gesture changes the address, and the page follows. */
/* exported Address, addressOf, distinctKeys */

/** Every part of a view is empty by default. */
const DEFAULT_VIEW = {
  benchmark: "",
  event: "",
  view: "",
  width: "",
  zoom: "",
  search: "",
  sort: "",
  order: "",
  chosen: "",
};

/** @typedef {typeof DEFAULT_VIEW} View */

/**
 * The address is never just "#", at which a browser would scroll to the top.
 * @param {Partial<View>} view
 */
function addressOf(view) {
  const given = Object.entries(view).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given).toString() || "start"}`;
}

/**
 * Returns names that can stand in an address. The second of two equal names gets a number.
 * @param {string[]} names
 */
function distinctKeys(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}\n${count}`; // No name has a newline in it.
  });
}

class Address {
  view = DEFAULT_VIEW;
  #gesture = "";
  #show;

  /** @param {(view: View) => void} show */
  constructor(show) {
    this.#show = show;
    window.addEventListener("hashchange", () => {
      if (location.hash !== addressOf(this.view)) this.follow();
    });
  }

  follow() {
    const given = new URLSearchParams(location.hash.slice(1));
    const known = [...given].filter(([key]) => Object.hasOwn(DEFAULT_VIEW, key));
    this.view = { ...DEFAULT_VIEW, ...Object.fromEntries(known) };
    this.#gesture = "";
    this.#show(this.view);
  }

  /** Makes the next change a step of its own for Back. */
  endGesture() {
    this.#gesture = "";
  }

  /**
   * @param {Partial<View>} changes
   * @param {string} [gesture] The steps of one gesture, such as typing, are one step for Back.
   */
  go(changes, gesture = "") {
    const view = { ...this.view, ...changes };
    if (addressOf(view) === addressOf(this.view)) return;
    this.view = view;
    if (gesture && gesture === this.#gesture) location.replace(addressOf(view));
    else location.assign(addressOf(view));
    this.#gesture = gesture;
    this.#show(view);
  }
}
