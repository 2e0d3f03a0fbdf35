/* The chosen function: its names, its callers and callees, its cycle, and where those stand. */
/* exported DetailsView */

const FIRST_CALLS = 6;
const FIRST_MEMBERS = 12;
const RECURSIVE_NOTE =
  "A recursive call goes to what is on the stack already, and adds nothing to its cost. " +
  "Zoom shows what runs under it.";

/**
 * @param {number} count
 * @param {string} noun
 */
function countOf(count, noun) {
  return `${grouped(count)} ${noun}`;
}

class DetailsView {
  element = make("div", "details");
  #model;
  #address;
  #actions;
  #event = 0;
  zoomButton = makeButton("", "Zoom", () => this.#actions.zoom());

  /**
   * @param {Model} model
   * @param {Address} address
   * @param {{zoom: () => void, close: () => void}} actions
   */
  constructor(model, address, actions) {
    this.#actions = actions;
    this.#model = model;
    this.#address = address;
    this.element.tabIndex = -1;
    this.element.hidden = true;
  }

  /**
   * @param {FunctionId} id
   * @param {number} event
   */
  show(id, event) {
    const hadFocus = this.element.contains(document.activeElement);
    const entry = this.#model.functions[id];
    this.#event = event;
    this.element.hidden = id === NO_FUNCTION;
    if (id === NO_FUNCTION) return this.element.replaceChildren();
    const listing = new Listing(this.#model, id, event, (callee) => this.#link(callee));
    const calls = [
      ...this.#calls("Called by", id, 0, entry.moreCallers),
      ...this.#calls("Calls", id, 1, entry.moreCallees),
      ...(entry.cycle ? this.#cycle(entry.cycle) : []),
    ];
    const toCalls = makeButton("", "Callers", () => this.#scrollTo(calls[0], 0));
    const toLine = makeButton("", "Next hot line", () => this.#scrollTo(listing.next(), 0.4));
    toCalls.hidden = !listing.hasText || calls.length === 0;
    toLine.hidden = !listing.hasText || listing.hot.length === 0;
    this.element.replaceChildren(
      ...this.#names(id, [toLine, toCalls]),
      ...makeFigures(this.#model, id, event),
      ...(listing.hasText ? [...listing.parts, ...calls] : [...calls, ...listing.parts]),
    );
    this.element.append(...explainMarks(this.element, this.element));
    this.element.scrollTop = 0;
    if (hadFocus) this.element.focus({ preventScroll: true });
    if (toLine.hidden) return;
    const hottest = listing.next();
    if (hottest.getBoundingClientRect().bottom > this.#pane().getBoundingClientRect().bottom)
      this.#scrollTo(hottest, 0.4);
  }

  /** Returns what scrolls the details. In a wide window they share that with the notes. */
  #pane() {
    const isFloating = getComputedStyle(this.element).position === "fixed";
    return (!isFloating && this.element.parentElement) || this.element;
  }

  /**
   * Scrolls the details and nothing else, which scrollIntoView() cannot do.
   * @param {Element} part
   * @param {number} share How far down the part is to be, in the room under the title.
   */
  #scrollTo(part, share) {
    const pane = this.#pane();
    const { top, height } = pane.getBoundingClientRect();
    const title = find(this.element, ".title", HTMLElement).offsetHeight;
    pane.scrollTop += part.getBoundingClientRect().top - top - title - share * (height - title);
  }

  /** @param {Reference} id */
  #link(id) {
    if (typeof id === "string") return make("span", "name", id);
    const { briefs, labels, keys } = this.#model;
    const link = makeButton("name", briefs[id], () => this.#address.go({ chosen: keys[id] }));
    link.title = labels[id];
    return link;
  }

  /**
   * @param {FunctionId} id
   * @param {HTMLElement[]} jumps
   */
  #names(id, jumps) {
    const { functions, briefs, names } = this.#model;
    const { file, object, label } = functions[id];
    const heading = make("h2", "", briefs[id]);
    const whole = briefs[id] === names[id] ? heading : make("code", "whole", names[id]);
    const copy = makeButton("", "Copy name", () => {
      // Unlike navigator.clipboard, this works in a page that a CI server gives out over HTTP.
      getSelection()?.selectAllChildren(whole);
      if (document.execCommand("copy")) copy.textContent = "Copied";
    });
    const close = makeButton("", "Close", this.#actions.close);
    const tools = make("div", "tools", copy, this.zoomButton, ...jumps, close);
    const line = label[0].match(/:(\d+|\?) $/)?.[0].trim() ?? "";
    const places = [file && file + line, object].filter((place) => place && place !== names[id]);
    return [
      make("div", "title", heading, tools),
      ...(whole === heading ? [] : [whole]),
      ...places.map((place) => make("p", "place", place ?? "")),
    ];
  }

  /**
   * @param {Call} call
   * @param {number} end This is 0 to name the caller, and 1 to name the callee.
   */
  #callRow([caller, callee, count, ...costs], end) {
    const cell = costs[this.#event];
    const other = end === 0 ? caller : callee;
    const cells = costCells(
      cell ? this.#model.costOfWay(cell, this.#event, other, "call") : undefined,
    );
    if (!cell) cells[this.#model.payload.isComparison ? 0 : 1] = make("td", "faint", "recursive");
    return make(
      "tr",
      "",
      ...cells,
      makeFigure(this.#model.functions[caller].isCommand ? "-" : new Figure(count).spell("amount")),
      make("td", "", this.#link(other)),
    );
  }

  /**
   * Returns the recursive calls by falling count, or else the others by falling cost.
   * @param {Call[]} calls
   * @param {boolean} areRecursive
   */
  #order(calls, areRecursive) {
    return calls
      .flatMap((call) => {
        const [, , count, ...costs] = call;
        const cost = costs[this.#event];
        return !cost === areRecursive ? { call, weight: new Figure(cost ?? count).weight } : [];
      })
      .sort((a, b) => compare(b.weight, a.weight))
      .map(({ call }) => call);
  }

  /**
   * @param {string} heading
   * @param {FunctionId} id
   * @param {number} end The index of the other function in a Call.
   * @param {number} absent
   */
  #calls(heading, id, end, absent = 0) {
    const { isComparison, events, noun } = this.#model.payload;
    const calls = this.#model.payload.calls.filter((call) => call[1 - end] === id);
    if (calls.length + absent === 0) return [];
    const kinds = [this.#order(calls, false), this.#order(calls, true)];
    const first = kinds.flatMap((kind) => kind.slice(0, FIRST_CALLS));
    const headings = isComparison
      ? ["change", "percent", "calls change", noun]
      : [events[this.#event].name, "percent", "calls", noun];
    const tableOf = (/** @type {Call[]} */ shown) =>
      makeTable(
        "calls",
        headings,
        shown.map((call) => this.#callRow(call, end)),
      );

    const list = make("div", "wide", calls.length > 0 ? tableOf(first) : "");
    if (calls.length > first.length)
      list.append(
        makeButton("more", `Show all ${grouped(calls.length)}`, () => {
          list.replaceChildren(tableOf(kinds.flat()));
          list.querySelectorAll("button")[FIRST_CALLS].focus();
        }),
      );
    const rest = `${countOf(absent, calls.length > 0 ? "more" : "in all")}, not in this page.`;
    const leadsBack = end === 1 && kinds[1].some(([caller, callee]) => caller !== callee);
    const notes = [absent ? rest : "", leadsBack ? RECURSIVE_NOTE : ""].filter(Boolean);
    return [make("h3", "", heading), list, ...notes.map((note) => make("p", "faint", note))];
  }

  /**
   * @param {Reference[]} ids
   * @param {string} between
   */
  links(ids, between) {
    return ids.flatMap((id, i) => (i > 0 ? [between, this.#link(id)] : [this.#link(id)]));
  }

  /** @param {number} number */
  #members(number) {
    const model = this.#model;

    return [...model.functions.keys()]
      .filter((id) => model.functions[id].cycle === number && !model.functions[id].isCycle)
      .map((id) => ({ id, self: model.figure(id, this.#event, "self").weight }))
      .sort((a, b) => compare(b.self, a.self))
      .map(({ id }) => id)
      .slice(0, FIRST_MEMBERS);
  }

  /** @param {number} number */
  #cycle(number) {
    const { cycles, nouns, isComparison } = this.#model.payload;
    const { size, costs, ways, wayCount, loop, loopLength } = cycles[number];
    const [self, cumulative] = costs[this.#event].map((cell) =>
      new Figure(cell, this.#model.totals[this.#event]).spell("percent"),
    );
    const members = this.#members(number);
    const more = (/** @type {number} */ count, /** @type {string} */ lead) =>
      count > 0 ? lead + countOf(count, "more") : "";
    const entries = ways.map((way) => make("dd", "", ...this.links(way, " → ")));
    if (wayCount === 0) entries.push(make("dd", "", "no recorded call"));
    if (wayCount > ways.length) entries.push(make("dd", "", more(wayCount - ways.length, "and ")));
    const round = [...this.links(loop, " → "), more(loopLength - loop.length, " → ")];
    const summary =
      `${countOf(size, nouns)} that call each other: ${cumulative} in all, ` +
      `${self} in the members themselves.`;
    return [
      make("h3", "", `Cycle ${number}${isComparison ? " of the new profile" : ""}`),
      make("p", "", ...marked(summary)),
      make(
        "dl",
        "cycle",
        make("dt", "", "entered by"),
        ...entries,
        make("dt", "", "one loop"),
        make("dd", "", ...round, " → ", this.#link(loop[0])),
        make("dt", "", "members"),
        make("dd", "", ...this.links(members, ", "), more(size - members.length, " and ")),
      ),
    ];
  }
}
