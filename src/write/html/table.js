/* Sorts and filters the rows that sheet.c wrote, and puts the chosen event's figures in them. */
/* exported TableView */

const GROUP_ROWS = 25; // sheet.c has the same number.
const NAME_ROOM = 160; // A name that cannot have this many pixels gets a line of its own.

/**
 * @typedef {object} Column
 * @property {HTMLTableCellElement} heading
 * @property {string} key
 * @property {string | undefined} figure The column of names has no figure.
 * @property {Aspect} aspect
 */

class TableView {
  #model;
  #address;
  #port;
  #table;
  /** @type {Column[]} */
  #columns;
  /** @type {Map<FunctionId, HTMLTableRowElement>} */
  #rows;
  /** The ids of the rows that are shown, in order. */
  #ids;
  #event = 0;
  #arrangement;
  /** A comparison starts with the largest changes, up or down. A heading sorts them by sign. */
  #isBySize;
  #chosen = NO_FUNCTION;
  #revealing = 0;
  #width = 0;
  #nothing = make("p", "nothing");

  /**
   * @param {Model} model
   * @param {Address} address
   * @param {HTMLElement} port
   */
  constructor(model, address, port) {
    this.#model = model;
    this.#address = address;
    this.#port = port;
    this.#isBySize = model.payload.isComparison;
    this.#table = find(port, "table", HTMLTableElement);
    this.#columns = [...port.querySelectorAll("th")].map((heading) => ({
      heading,
      key: heading.dataset.key ?? "",
      figure: heading.dataset.figure,
      aspect: /** @type {Aspect} */ (heading.dataset.aspect),
    }));
    this.#ids = model.rowsIn(this.#event);
    const rows = [...this.#table.rows].slice(1);
    this.#rows = new Map(model.payload.rows.map((id, i) => [id, rows[i]]));
    for (const row of rows.slice(this.#ids.length)) {
      row.remove(); // Only other events have this row.
      row.hidden = false;
    }
    const sorted = this.#columns.find(
      ({ heading }) => heading.getAttribute("aria-sort") !== "none",
    );
    this.usualSort = sorted ?? this.#columns[0];
    this.usualOrder = sorted?.heading.getAttribute("aria-sort") ?? "descending";
    this.#arrangement = [this.#event, "", "", ""].join();
    this.#showOrder(this.usualSort, this.usualOrder);

    for (const column of this.#columns)
      column.heading.replaceChildren(
        makeButton("", column.heading.textContent, () => this.#sortBy(column)),
      );
    port.append(this.#nothing);
    port.tabIndex = 0;
    port.setAttribute("role", "group");
    port.setAttribute("aria-label", `Table of ${model.payload.nouns}. Arrows choose a row.`);
    port.addEventListener("click", (event) => this.#click(event));
    port.addEventListener("keydown", (event) => this.#press(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(port);
    this.#drawBars();
  }

  #fit() {
    if (this.#port.clientWidth === this.#width) return;
    this.#width = this.#port.clientWidth;
    this.#table.classList.remove("stacked");
    const { left } = this.#columns[this.#columns.length - 1].heading.getBoundingClientRect();
    const used = left - this.#table.getBoundingClientRect().left;
    this.#table.classList.toggle("stacked", used + NAME_ROOM > this.#width);
  }

  /**
   * @param {View} view
   * @param {number} event
   * @param {FunctionId} chosen
   * @param {Set<FunctionId> | undefined} matches
   */
  show(view, event, chosen, matches) {
    const column = this.#columns.find(({ key }) => key === view.sort) ?? this.usualSort;
    const order = ["ascending", "descending"].includes(view.order) ? view.order : this.usualOrder;
    const arrangement = [event, view.sort, view.order, view.search].join();
    this.#isBySize = this.#model.payload.isComparison && view.sort === "";
    if (event !== this.#event) this.#showEvent(event);
    if (arrangement !== this.#arrangement) this.#arrange(column, order, matches);
    this.#arrangement = arrangement;
    this.#fit();
    if (chosen !== this.#chosen) this.#showChosen(chosen);
  }

  /** @param {FunctionId} [id] Its row gets the focus, or else the table as a whole does. */
  focus(id = NO_FUNCTION) {
    const row = this.#rows.get(id);
    if (!row?.isConnected) return this.#port.focus({ preventScroll: true });
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  }

  /**
   * Returns the function of the row that an element lies in.
   * @param {EventTarget | null} target
   */
  idAt(target) {
    const row = target instanceof Element && target.closest("tr");
    return this.#ids.find((id) => this.#rows.get(id) === row);
  }

  /**
   * Chooses the first row that has an exact match, or else the first row, or else any match.
   * @param {Found | undefined} found
   */
  chooseBest(found) {
    const { exact = [], matches = [] } = found ?? {};
    const id =
      this.#ids.find((id) => exact.includes(id)) ?? [...exact, ...this.#ids, ...matches].at(0);
    if (id !== undefined) this.#choose(id, "");
  }

  /**
   * @param {FunctionId} id
   * @param {string} gesture
   */
  #choose(id, gesture) {
    this.focus(id);
    this.#address.go({ chosen: this.#model.keys[id] }, gesture);
  }

  /**
   * @param {Column} column
   * @param {string} order
   */
  #showOrder(column, order) {
    for (const { heading } of this.#columns) heading.setAttribute("aria-sort", "none");
    column.heading.setAttribute("aria-sort", this.#isBySize && column.figure ? "other" : order);
  }

  /** @param {number} event */
  #showEvent(event) {
    this.#event = event;
    for (const [id, row] of this.#rows)
      this.#columns.forEach(({ figure, aspect }, i) => {
        if (figure) setFigure(row.cells[i], this.#model.figure(id, event, figure).spell(aspect));
      });
    this.#drawBars();
  }

  #drawBars() {
    if (this.#model.payload.isComparison) return;
    const total = Number(this.#model.totals[this.#event]);
    this.#columns.forEach(({ figure, aspect }, i) => {
      if (!figure || aspect !== "percent") return;
      for (const [id, row] of this.#rows) {
        const share = (100 * Number(this.#model.figure(id, this.#event, figure).amount)) / total;
        if (share >= 1) row.cells[i].style.setProperty("--share", `${share}%`);
        else row.cells[i].removeAttribute("style");
      }
    });
  }

  /**
   * Returns what a row is sorted by, and what breaks a tie.
   * @param {Column} column
   * @param {FunctionId} id
   * @returns {[bigint | number | string, bigint]}
   */
  #weigh({ figure, aspect }, id) {
    if (!figure) return [this.#model.names[id], 0n];
    const { amount, weight, old, now, total, isChange, isShare } = this.#model.figure(
      id,
      this.#event,
      figure,
    );
    if (isShare) return [Number(amount) / Number(total || 1n), amount];
    if (this.#isBySize || !isChange) return [weight, 0n];
    const ratio = amount === 0n ? 0 : Number(amount) / Number(sizeOf(old));
    return [{ amount, old, new: now, percent: ratio }[aspect], amount];
  }

  /**
   * Puts the rows in the order that --sort and --reverse would give.
   * @param {Column} column
   * @param {string} order
   * @param {Set<FunctionId> | undefined} matches
   */
  #arrange(column, order, matches) {
    const sign = column.figure ? -1 : 1;
    this.#ids = this.#model
      .rowsIn(this.#event)
      .filter((id) => !matches || matches.has(id))
      .map((id) => ({ id, by: this.#weigh(column, id) }))
      .sort(
        (a, b) => sign * (compare(a.by[0], b.by[0]) || compare(a.by[1], b.by[1])) || a.id - b.id,
      )
      .map(({ id }) => id);
    if (order !== (column.figure ? "descending" : "ascending")) this.#ids.reverse();

    this.#showOrder(column, order);
    for (const group of [...this.#table.tBodies]) group.remove();
    const rows = this.#ids.flatMap((id) => this.#rows.get(id) ?? []);
    for (let i = 0; i < rows.length; i += GROUP_ROWS)
      this.#table.append(make("tbody", "", ...rows.slice(i, i + GROUP_ROWS)));
    const { noun, isComparison } = this.#model.payload;
    const nothing = `No ${isComparison ? "changed " : ""}${noun} in the table matches.`;
    this.#nothing.textContent = matches && rows.length === 0 ? nothing : "";
    this.#port.scrollTop = 0;
  }

  /** @param {FunctionId} chosen */
  #showChosen(chosen) {
    const row = this.#rows.get(chosen);
    this.#rows.get(this.#chosen)?.removeAttribute("aria-current");
    this.#chosen = chosen;
    row?.setAttribute("aria-current", "true");
    const reveal = () => row?.scrollIntoView({ block: "nearest" });
    clearTimeout(this.#revealing);
    if (row && this.idAt(document.activeElement) !== undefined) return this.focus(chosen);
    // Laying out distant rows would stall a zoom, so that goes first. And where the whole page
    // scrolls, it would take the flame graph out of sight.
    if (getComputedStyle(this.#port).overflowY === "scroll")
      this.#revealing = setTimeout(reveal, ZOOM_MILLISECONDS + 50);
  }

  /** @param {Column} column */
  #sortBy({ heading, key, figure }) {
    const now = heading.getAttribute("aria-sort");
    const rises = now === "none" || now === "other" ? !figure : now === "descending";
    this.#address.go({ sort: key, order: rises ? "ascending" : "descending" });
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const id = this.idAt(target);
    if (id !== undefined) this.#choose(id, "");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const at = this.#ids.indexOf(this.idAt(event.target) ?? this.#chosen);
    const goTo = (/** @type {number} */ place) => () => {
      const id = this.#ids.at(Math.max(Math.min(place, this.#ids.length - 1), 0));
      if (id !== undefined) this.#choose(id, "rows");
    };
    obey(event, {
      ArrowUp: goTo(at - 1),
      ArrowDown: goTo(at + 1),
      PageUp: goTo(at - 10),
      PageDown: goTo(at + 10),
      Home: goTo(0),
      End: goTo(Infinity),
    });
  }
}
