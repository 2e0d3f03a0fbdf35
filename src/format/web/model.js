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
    /** The word by which a figure is weighed. */
    this.mainWord = payload.isComparison ? WORD.change : WORD.count;
  }

  /**
   * @param {FunctionId} id
   * @param {number} event
   * @param {FigureName} figure
   */
  words(id, event, figure) {
    const { costs, calls } = this.functions[id];
    return (figure === "calls" ? calls : costs[2 * event + (figure === "self" ? 0 : 1)]).split(" ");
  }

  /** @param {number} event */
  rowsIn(event) {
    return this.payload.events[event].rows ?? this.payload.rows;
  }

  /**
   * A cost, or the size of a change, up or down.
   * @param {string} word
   */
  weigh(word) {
    return this.payload.isComparison ? sizeOf(amountOf(word)) : amountOf(word);
  }

  /**
   * There is none where the rows are parts of functions.
   * @param {number} event
   * @param {string} view
   * @param {string} width
   */
  tree(event, view, width) {
    const flame = this.payload.flames.find(
      (flame) => flame.event === event && flame.view === view && flame.width === width,
    );
    if (flame && !this.#trees.has(flame))
      this.#trees.set(flame, new Tree(flame, this.payload.events[event].total));
    return flame && this.#trees.get(flame);
  }
}
