/* The frames of a flame graph, laid out under one root. Only geometry is in floating point. */
/* exported Tree, frameName */

/**
 * @typedef {object} Frame
 * @property {number} index The place of the frame in preorder.
 * @property {number} end The index that follows all frames under this one.
 * @property {FunctionId} id
 * @property {Figure | undefined} cost A root of matches has no cost.
 * @property {Frame | undefined} parent
 * @property {Frame[]} children
 * @property {number} depth
 * @property {number} left
 * @property {number} width
 */

const TRUNK_SHARE = 0.99;
const LONGEST_TRUNK = 6;

class Tree {
  /** @type {Frame[]} */
  frames = [];

  /**
   * @param {Flame} flame
   * @param {Model} model
   */
  constructor(flame, model) {
    const total = model.cost(model.payload.events[flame.event].total, flame.event);
    this.flame = flame;
    this.root = this.#add(undefined, NO_FUNCTION, 0, flame.ofMatches ? undefined : total);
    const stack = [this.root];
    let latest = this.root;
    for (const entry of flame.frames) {
      if (typeof entry === "number") {
        latest = this.#add(latest, entry, latest.width, latest.cost);
      } else {
        const [depth, id, width, cost] = entry;
        latest = this.#add(stack[depth], id, width, model.cost(cost, flame.event));
      }
      stack[latest.depth] = latest;
    }
    for (const frame of this.frames.toReversed())
      frame.end = frame.children.at(-1)?.end ?? frame.index + 1;

    this.depth = stack.length;
    const last = this.root.children.at(-1);
    const whole = Number(total.old + total.now);
    const isOfWhole = flame.width === "cost" && !flame.ofMatches;
    this.root.width = Math.max(last ? last.left + last.width : 1, isOfWhole ? whole : 0);
  }

  /**
   * @param {Frame | undefined} parent
   * @param {FunctionId} id
   * @param {number} width
   * @param {Figure | undefined} cost
   */
  #add(parent, id, width, cost) {
    const before = parent?.children.at(-1);
    const left = before ? before.left + before.width : (parent?.left ?? 0);
    const depth = parent ? parent.depth + 1 : 0;
    const index = this.frames.length;
    /** @type {Frame} */
    const frame = { index, end: index, id, cost, parent, children: [], depth, left, width };
    parent?.children.push(frame);
    this.frames.push(frame);
    return frame;
  }

  /**
   * Visits in preorder, and goes under a frame only where `visit` returns true.
   * @param {(frame: Frame) => boolean} visit
   * @param {Frame} top
   */
  walk(visit, top = this.root) {
    for (let i = top.index; i < top.end;) i = visit(this.frames[i]) ? i + 1 : this.frames[i].end;
  }

  /**
   * @param {number} position
   * @param {number} depth
   */
  frameAt(position, depth) {
    /** @type {Frame | undefined} */
    let frame = depth < 0 ? undefined : this.root;
    while (frame && frame.depth < depth)
      frame = frame.children.find(({ left, width }) => left <= position && position < left + width);
    return frame;
  }

  /**
   * Returns where the graph opens, which is past any long trunk that does not branch.
   * @returns {Frame}
   */
  start() {
    let frame = this.root;
    while (frame.children[0]?.width >= TRUNK_SHARE * this.root.width) frame = frame.children[0];
    return frame.depth > LONGEST_TRUNK && frame.children.length > 0 ? frame : this.root;
  }

  /**
   * Returns the wanted frames, the widest first.
   * @param {(frame: Frame) => boolean} isWanted
   */
  select(isWanted) {
    return this.frames.filter(isWanted).sort((a, b) => b.width - a.width);
  }
}

/**
 * @param {Model} model
 * @param {Tree} tree
 * @param {Frame} frame
 */
function frameName(model, tree, frame) {
  if (frame.parent) return model.briefs[frame.id];
  return tree.flame.ofMatches ? "All matches" : "All";
}
