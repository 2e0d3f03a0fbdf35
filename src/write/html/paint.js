/* Drawing the frames that are in sight. */
/* exported Painter, ROW_HEIGHT, THINNEST */

const ROW_HEIGHT = 20;
const THINNEST = 0.7; // Nothing is drawn under a frame that is fewer pixels wide than this.
const NARROWEST_NAMED = 38;
const PADDING = 5;

/** To fit the pixels of its frame, a name loses these in turn, and then its end. */
const NAME_CUTS = [
  /(?<=^0x)0+(?=.)/, // the zeros that pad an address
  /(?<=.)\([^()]*\)[ \w&]*$/, // parameters
  /^.*[\\/](?=[\w.])/, // PHP's namespaces, and directories
  /^.*(::|->)(?=[^>)]+$)/, // all scopes
];
const COMMAND_CUTS = [/^\S*\//]; // A command loses only the directory of its program.

/**
 * A frame's left edge is at (left * scale - shift) of the canvas's width.
 * @typedef {{scale: number, shift: number, top: number}} Camera
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @typedef {object} Scene
 * @property {Tree} tree
 * @property {Frame} zoomed
 * @property {Frame | undefined} pointed The frame that the mouse or the keyboard is on.
 * @property {FunctionId} chosen
 * @property {Set<FunctionId> | undefined} matches
 */

/**
 * The functions of one file share a hue. If the file is unknown, those of one class or prefix do.
 * @param {Entry} entry
 */
function hueOf({ file, brief, label }) {
  let hash = 0;
  for (const character of file ?? (brief ?? label[1]).replace(/(.)(::|->|_).*/, "$1"))
    hash = (hash * 31 + character.charCodeAt(0)) % 65521;
  return (hash * 137.5) % 360;
}

class Painter {
  #model;
  #canvas;
  #context;
  #hues;
  #inlined;

  /**
   * @param {Model} model
   * @param {HTMLCanvasElement} canvas
   */
  constructor(model, canvas) {
    this.#model = model;
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#hues = model.functions.map(hueOf);
    this.#inlined = model.functions.map((_, id) => model.isInlined(id));
  }

  /**
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {number} width
   * @param {number} height
   */
  paint(scene, camera, width, height) {
    const theme = this.#begin(width, height);
    const scale = camera.scale * width;
    /** @type {Frame | undefined} The frame whose thin children have been drawn. */
    let filled;
    scene.tree.walk((frame) => {
      const start = frame.left * scale - camera.shift * width;
      const y = frame.depth * ROW_HEIGHT - camera.top;
      const isThin = frame.width * scale < THINNEST;
      if (start >= width || start + frame.width * scale <= 0 || y > height) return false;
      if (y <= -ROW_HEIGHT) return !isThin;
      const boxTo = (/** @type {number} */ end) => {
        const x = Math.max(start, 0);
        return { x, y, width: Math.min(end, width) - x, height: ROW_HEIGHT - 1 };
      };
      if (!isThin) {
        this.#paintFrame(scene, theme, frame, boxTo(start + frame.width * scale));
        return true;
      }
      // The later siblings are thinner still, so one plain bar stands for them all.
      const last = frame.parent?.children.at(-1) ?? frame;
      if (filled !== frame.parent)
        this.#fill(boxTo(start + (last.left + last.width - frame.left) * scale), theme.plain, 1);
      filled = frame.parent;
      if (scene.matches?.has(frame.id)) this.#fill(boxTo(start + 1), theme.match, 1);
      return false;
    });
  }

  /**
   * @param {Box} box
   * @param {string} colour
   * @param {number} opacity
   */
  #fill({ x, y, width, height }, colour, opacity) {
    this.#context.globalAlpha = opacity;
    this.#context.fillStyle = colour;
    this.#context.fillRect(x, y, width, height);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #begin(width, height) {
    const canvas = this.#canvas;
    const [across, down] = [width, height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      canvas.style.height = `${height}px`;
    }
    const style = getComputedStyle(canvas);
    this.#context.reset();
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    this.#context.textBaseline = "middle";
    const names = ["text", "faint", "plain", "match", "on-match", "tint", "grown", "fallen"];
    const colours = names.map((name) => [name, style.getPropertyValue(`--${name}`)]);
    return Object.fromEntries([...colours, ["font", `12px ${style.fontFamily}`]]);
  }

  /**
   * In a comparison a colour goes from grey to blue or orange, by the square root so that 5% shows.
   * @param {Record<string, string>} theme
   * @param {Frame} frame
   */
  #colourOf(theme, frame) {
    if (frame.id === NO_FUNCTION || !frame.cost) return theme.plain;
    if (!this.#model.payload.isComparison) return `oklch(${theme.tint} ${this.#hues[frame.id]})`;
    const [old, now, change] = [frame.cost.old, frame.cost.now, frame.cost.amount].map(Number);
    if (change === 0) return theme.plain;
    const least = frame.cost.mark ? 0 : 8; // An estimate can differ just by its rounding.
    const strength = least + (100 - least) * Math.sqrt(Math.abs(change) / Math.max(old, now));
    const colour = change > 0 ? theme.grown : theme.fallen;
    return `color-mix(in oklab, ${colour} ${Math.round(strength)}%, ${theme.plain})`;
  }

  /**
   * @param {Scene} scene
   * @param {Record<string, string>} theme
   * @param {Frame} frame
   * @param {Box} box
   */
  #paintFrame({ tree, zoomed, pointed, chosen, matches }, theme, frame, box) {
    const context = this.#context;
    const isMatch = matches?.has(frame.id);
    const isLit = isMatch && !this.#model.payload.isComparison;
    const isDim = isMatch === false || frame.depth < zoomed.depth;
    box.width -= box.width > 3 ? 1 : 0;
    this.#fill(box, isLit ? theme.match : this.#colourOf(theme, frame), isDim ? 0.35 : 1);
    context.globalAlpha = 1;

    const isChosen = frame.id === chosen && chosen !== NO_FUNCTION;
    const line = frame === pointed ? 2 : isChosen || (isMatch && !isLit) ? 1 : 0;
    if (line > 0) {
      context.lineWidth = line;
      context.strokeStyle = theme.text;
      context.strokeRect(box.x + line / 2, box.y + line / 2, box.width - line, box.height - line);
    }
    if (box.width < NARROWEST_NAMED) return;
    context.fillStyle = isDim ? theme.faint : isLit ? theme["on-match"] : theme.text;
    context.font = `${this.#inlined[frame.id] ? "italic " : ""}${theme.font}`;
    const cuts = this.#model.functions[frame.id]?.isCommand ? COMMAND_CUTS : NAME_CUTS;
    this.#paintText(frameName(this.#model, tree, frame), cuts, frame.cost, box);
  }

  /**
   * @param {string} name
   * @param {RegExp[]} cuts
   * @param {Figure | undefined} cost
   * @param {Box} box
   */
  #paintText(name, cuts, cost, box) {
    const context = this.#context;
    const isStill = !cost || (cost.isChange && cost.amount === 0n && !cost.mark);
    const inCounts = this.#model.payload.prefersCounts || cost?.spell("percent") === "-";
    const figure = isStill ? "" : cost.spell(inCounts ? "amount" : "percent");
    const room = box.width - 2 * PADDING;
    const middle = box.y + box.height / 2 + 0.5;
    const figureWidth = context.measureText(figure).width;
    context.fillText(this.#fit(name, cuts, room), box.x + PADDING, middle, room);
    if (context.measureText(name).width + 2 * PADDING + figureWidth > room) return;
    context.globalAlpha = 0.75;
    context.fillText(figure, box.x + box.width - PADDING - figureWidth, middle);
  }

  /**
   * @param {string} name
   * @param {RegExp[]} cuts
   * @param {number} room
   */
  #fit(name, cuts, room) {
    const widthOf = (/** @type {string} */ text) => this.#context.measureText(text).width;
    for (const cut of cuts) if (widthOf(name) > room) name = name.replace(cut, "");
    const width = widthOf(name);
    if (width <= room) return name;
    const characters = [...name];
    return `${characters.slice(0, Math.max((characters.length * (room - 9)) / width, 1)).join("")}…`;
  }
}
