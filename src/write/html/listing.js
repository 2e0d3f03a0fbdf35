/* The source lines of a function, each with its cost and its calls. */
/* exported makeListing, costCells */

/** @param {Figure | undefined} cost */
function costCells(cost) {
  return [cost?.spell("amount") ?? "", cost?.spell("percent") ?? ""].map(makeFigure);
}

/**
 * @param {Line} line
 * @param {(cells: Cell[] | undefined) => Figure | undefined} costOf
 * @param {bigint} hottest
 * @param {(callee: Reference) => HTMLElement} link
 */
function makeLine({ number, text, excuse, self, calls = [] }, costOf, hottest, link) {
  const code = make("td", excuse ? "faint" : "", excuse ?? text ?? "");
  const cost = costOf(self);
  const row = make("tr", "", ...costCells(cost), make("th", "", String(number || "-")), code);
  if (cost && hottest > 0n) row.style.setProperty("--heat", percentOf(cost.amount, hottest));
  const callRows = calls.map(([callee, cell, costs]) => {
    const count = new Figure(cell).spell("amount");
    const kind = costs.length > 0 ? "" : "recursive ";
    const note = `${count === "-" ? "" : `${count} `}${kind}${count === "1" ? "call" : "calls"}`;
    const call = make("td", "", "→ ", link(callee), ` (${note})`);
    return make("tr", "call", ...costCells(costOf(costs)), make("th", ""), call);
  });
  return [row, ...callRows];
}

/**
 * @param {Model} model
 * @param {FunctionId} id
 * @param {number} event
 * @param {(callee: Reference) => HTMLElement} link
 */
function makeListing(model, id, event, link) {
  const { excerpts = [], omitted } = model.functions[id];
  if (excerpts.length === 0 && !omitted) return [];
  const costOf = (/** @type {Cell[] | undefined} */ cells) =>
    cells?.[event] && model.cost(cells[event], event);
  const all = excerpts.flatMap(({ lines }) => lines);
  const hottest = largest(all.map(({ self }) => costOf(self)?.amount ?? 0n));
  const files = excerpts.flatMap(({ heading, lines }) => {
    const body = make("tbody", "");
    lines.forEach((line, i) => {
      const rows = makeLine(line, costOf, hottest, link);
      rows[0].classList.toggle("after-gap", i > 0 && line.number !== lines[i - 1].number + 1);
      body.append(...rows);
    });
    return [make("p", "place", heading), make("div", "wide", make("table", "listing", body))];
  });
  const note = omitted ? [make("p", "faint", omitted[event])] : [];
  return [make("h3", "", "Source"), ...files, ...note];
}
