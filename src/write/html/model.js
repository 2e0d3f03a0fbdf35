/* A payload, with the indexes that the views need. */
/* exported Model, NO_FUNCTION */

const NO_FUNCTION = -1;

class Model {
  /** @type {Map<Flame, Tree>} */
  #trees = new Map();
  #runTotals;

  /** @param {Payload} payload */
  constructor(payload) {
    this.payload = payload;
    this.functions = payload.functions;
    this.labels = this.functions.map((entry) => entry.label.join(""));
    this.names = this.functions.map((entry) => entry.name ?? entry.label[1]);
    this.briefs = this.functions.map((entry) => entry.brief ?? entry.label[1]);
    /** These are the labels with brief names. */
    this.captions = this.functions.map(({ label }, id) => label[0] + this.briefs[id] + label[2]);
    this.keys = distinctKeys(this.labels);
    /** By event: the total of the last side, which costs are shares of. */
    this.totals = payload.events.map(({ total }) => new Figure(total).now);
    this.#runTotals = payload.events.map(({ runTotal }) => new Figure(runTotal).now);
  }

  /**
   * Returns the cost of a path, a call or a line.
   * @param {Cell} cell
   * @param {number} event
   */
  cost(cell, event) {
    return new Figure(cell, this.#runTotals[event]);
  }

  /**
   * Returns the cost of a path or a call. It is plain "new" or "gone" only if its function is.
   * @param {Cell} cell
   * @param {number} event
   * @param {FunctionId} id
   * @param {"path" | "call"} noun
   */
  costOfWay(cell, event, id, noun) {
    const cost = this.cost(cell, event);
    if (cost.status && cost.status !== this.figure(id, event, "self").status)
      cost.status = cost.status === "new" ? `new ${noun}` : `${noun} gone`;
    return cost;
  }

  /** @param {string} name */
  hasColumn(name) {
    return this.payload.columns.some((column) => column.name === name);
  }

  /** @param {FunctionId} id */
  isInlined(id) {
    return this.hasColumn("inlined") && this.figure(id, 0, "inlined").amount > 0n;
  }

  /**
   * @param {FunctionId} id
   * @param {number} event
   * @param {string} name The name of a column.
   * @returns {Figure}
   */
  figure(id, event, name) {
    const { columns } = this.payload;
    const { cells, innerCalls } = this.functions[id];
    const at = columns.findIndex((one) => one.name === name && (one.event ?? event) === event);
    const figure = new Figure(cells[at], columns[at].isCost ? this.totals[event] : undefined);
    if (name === "calls") figure.inner = BigInt(innerCalls ?? 0);
    if (name === "spread")
      Object.assign(figure, {
        isShare: true,
        total: sizeOf(this.figure(id, event, "self").amount),
      });
    return figure;
  }

  /** @param {number} event */
  rowsIn(event) {
    return this.payload.events[event].rows ?? this.payload.rows;
  }

  /**
   * Returns a flame graph. There is none if the rows are lines or sources.
   * @param {number} event
   * @param {string} view
   * @param {string} width
   */
  tree(event, view, width) {
    const flame = this.payload.flames.find(
      (flame) => flame.event === event && flame.view === view && flame.width === width,
    );
    if (flame && !this.#trees.has(flame)) this.#trees.set(flame, new Tree(flame, this));
    return flame && this.#trees.get(flame);
  }
}
