/* A payload, with the indexes that the views need. */
/* exported Model, NO_FUNCTION */

const NO_FUNCTION = -1;

class Model {
  /** @type {Map<Flame, Tree>} */
  #trees = new Map();

  /** @param {Payload} payload */
  constructor(payload) {
    this.payload = payload;
    this.functions = payload.functions;
    this.labels = this.functions.map((entry) => entry.label.join(""));
    this.names = this.functions.map((entry) => entry.name ?? entry.label[1]);
    this.briefs = this.functions.map((entry) => entry.brief ?? entry.label[1]);
    this.keys = distinctKeys(this.labels);
    /** By event: the total of the last side, which costs are shares of. */
    this.totals = payload.events.map(({ total }) => new Figure(total).now);
  }

  /**
   * @param {Cell} cell
   * @param {number} event
   */
  cost(cell, event) {
    return new Figure(cell, this.totals[event]);
  }

  /**
   * @param {FunctionId} id
   * @param {number} event
   * @param {string} name The name of a column.
   */
  figure(id, event, name) {
    const { columns } = this.payload;
    const { cells, innerCalls } = this.functions[id];
    const at = columns.findIndex((one) => one.name === name && (one.event ?? event) === event);
    const figure = new Figure(cells[at], columns[at].isCost ? this.totals[event] : undefined);
    if (name === "calls") figure.inner = BigInt(innerCalls ?? 0);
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
