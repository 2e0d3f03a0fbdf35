/* The source lines of a function, or their diff, each with its cost and its calls. */
/* exported Listing, costCells */

const HOT_PARTS = 100n; // A line is hot if it has a hundredth of the heat of the hottest.

/** @param {Figure | undefined} cost */
function costCells(cost) {
  return [cost?.spell("amount") ?? "", cost?.spell("percent") ?? ""].map(makeFigure);
}

/**
 * @param {Cell} cell
 * @param {boolean} isRecursive
 */
function countCalls(cell, isRecursive) {
  const count = new Figure(cell);
  const last = count.spell(count.isChange ? "new" : "amount");
  if (last === "-" || count.sides.every((side) => side === 0n))
    return isRecursive ? " (recursive)" : "";
  const first = count.isChange && count.amount !== 0n ? `${count.spell("old")} → ` : "";
  return ` (${first}${last} ${isRecursive ? "recursive " : ""}${last === "1" ? "call" : "calls"})`;
}

/**
 * A recursive call has no cost, and yet an interpreter does all its work under such calls. This
 * returns, by callee, what the top-down graph has under one call that a function makes.
 * @param {Model} model
 * @param {FunctionId} id
 * @param {number} event
 */
function heatPerCall(model, id, event) {
  /** @type {Map<Reference, number>} */
  const heats = new Map();
  model.tree(event, "down", "cost")?.walk((frame) => {
    for (const child of frame.id === id ? frame.children : [])
      heats.set(child.id, (heats.get(child.id) ?? 0) + Number(child.cost?.weight));
    return frame.id !== id;
  });
  for (const [caller, callee, count] of model.payload.calls)
    if (caller === id) heats.set(callee, (heats.get(callee) ?? 0) / (callsOf(count) || 1));
  return heats;
}

/** @param {Cell} count */
function callsOf(count) {
  return Number(largest(new Figure(count).sides));
}

class Listing {
  /** @type {HTMLElement[]} */
  parts = [];
  /** @type {{row: HTMLElement, heat: bigint}[]} The hottest line comes first. */
  hot = [];
  #at = -1;
  #model;
  #event;
  #link;
  #heatPerCall;

  /**
   * @param {Model} model
   * @param {FunctionId} id
   * @param {number} event
   * @param {(callee: Reference) => HTMLElement} link
   */
  constructor(model, id, event, link) {
    const { excerpts, omitted, remark } = model.functions[id];
    const { isComparison } = model.payload;
    this.#model = model;
    this.#event = event;
    this.#link = link;
    this.hasText = excerpts?.some(({ lines }) => lines.some((line) => line.text)) ?? false;
    const isStill = isComparison && excerpts?.length === 0;
    const note = omitted?.[event] ?? remark ?? (isStill ? "None of its lines changed." : "");
    if (!excerpts?.length && !note) return;
    this.#heatPerCall = heatPerCall(model, id, event);
    this.parts = [
      make("h3", "", isComparison ? "Changes in the source" : "Source"),
      ...(excerpts ?? []).flatMap(({ heading, lines }) => this.#excerpt(heading, lines)),
      make("p", "faint", note),
    ];
    this.hot.sort((a, b) => compare(b.heat, a.heat));
    const most = this.hot.at(0)?.heat ?? 0n;
    for (const { row, heat } of this.hot) row.style.setProperty("--heat", percentOf(heat, most));
    this.hot = this.hot.filter(({ heat }) => heat * HOT_PARTS >= most);
  }

  /** Marks the next of the hot lines, and returns it. After the last comes the hottest again. */
  next() {
    this.hot[this.#at]?.row.removeAttribute("aria-current");
    this.#at = (this.#at + 1) % this.hot.length;
    this.hot[this.#at].row.setAttribute("aria-current", "true");
    return this.hot[this.#at].row;
  }

  /**
   * @param {string} heading
   * @param {Line[]} lines
   */
  #excerpt(heading, lines) {
    const { isComparison, events } = this.#model.payload;
    const costs = isComparison ? ["old", "new", "change"] : [events[this.#event].name, "percent"];
    const rows = lines.flatMap((line) => this.#line(line));
    const table = makeTable("listing", [...costs, "line", ""], rows);
    return [make("p", "place", heading), make("div", "wide", table)];
  }

  /** @param {Cell[] | undefined} cells */
  #cost(cells) {
    return cells?.[this.#event] && this.#model.cost(cells[this.#event], this.#event);
  }

  /** @param {Figure | undefined} cost */
  #cells(cost) {
    if (!this.#model.payload.isComparison) return costCells(cost);
    const change = cost?.amount ? cost.spell("amount") : "";
    return [cost?.spell("old") ?? "", cost?.spell("new") ?? "", change].map(makeFigure);
  }

  /**
   * The heat of a line is the size of its cost or its change, with those of its calls.
   * @param {Line} line
   */
  #line({ number, sign, followsGap, text, excuse, self, calls = [] }) {
    const margin = this.#model.payload.isComparison ? `${sign ?? " "} ` : "";
    const code = make("td", excuse ? "faint" : "", margin, excuse ?? text ?? "");
    const cost = this.#cost(self);
    const row = make("tr", "", ...this.#cells(cost), make("th", "", String(number || "-")), code);
    row.classList.toggle("after-gap", followsGap === true);
    if (sign) code.classList.add(sign === "+" ? "added" : "deleted");
    let heat = sizeOf(cost?.amount ?? 0n);
    const details = calls.map(([callee, count, costs]) => {
      const part = this.#cost(costs);
      const guess = count ? (this.#heatPerCall?.get(callee) ?? 0) * callsOf(count) : 0;
      heat += count && part ? sizeOf(part.amount) : BigInt(Math.round(guess));
      const words = count
        ? ["→ ", this.#link(callee), ...marked(countCalls(count, !part))]
        : ["of which inlined: ", this.#link(callee)];
      const indent = margin.replace(/./g, " ");
      return make(
        "tr",
        "call",
        ...this.#cells(part),
        make("th", ""),
        make("td", "", indent, ...words),
      );
    });
    if (heat > 0n) this.hot.push({ row, heat });
    return [row, ...details];
  }
}
