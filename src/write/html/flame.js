/* The flame graph: its trail, its status line, and what the mouse and the keys do in it. */
/* exported FlameView, ZOOM_MILLISECONDS */

const ZOOM_MILLISECONDS = 220;

/**
 * Returns the camera in which a frame fills the width. Its parent is above it, except at the start.
 * @param {Frame} frame
 * @returns {Camera}
 */
function cameraOn({ left, width, depth, isStart }) {
  const row = isStart ? depth : Math.max(depth - 1, 0);
  return { scale: 1 / width, shift: left / width, top: row * ROW_HEIGHT };
}

class FlameView {
  element = fromTemplate("flame");
  #port = find(this.element, ".port", HTMLElement);
  #model;
  #address;
  #painter;
  /** @type {Scene} */
  #scene;
  /** Where the camera is flying from, and when it set out. */
  #flight;
  #request = 0;

  /**
   * @param {Model} model
   * @param {Address} address
   * @param {Tree} tree
   */
  constructor(model, address, tree) {
    const canvas = find(this.element, "canvas", HTMLCanvasElement);
    this.#model = model;
    this.#address = address;
    this.#painter = new Painter(model, canvas);
    this.#scene = { tree, zoomed: tree.root, pointed: undefined, chosen: 0, matches: undefined };
    this.#flight = { from: cameraOn(tree.root), start: -Infinity };

    canvas.addEventListener("pointermove", (event) => this.#hover(event));
    canvas.addEventListener("pointerleave", () => this.#point(undefined));
    canvas.addEventListener("click", (event) => {
      if (event.detail < 2) this.#open(this.#frameUnder(event)); // Zooming has moved the frames since.
    });
    this.#port.addEventListener("keydown", (event) => this.#press(event));
    this.#port.addEventListener("blur", () => this.#point(undefined));
    this.#port.addEventListener("scroll", () => this.#paint());
    new ResizeObserver(() => this.#measure()).observe(this.#port);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paint());
  }

  /**
   * @param {Tree} tree
   * @param {string} zoom The index of a frame, or an empty string.
   * @param {FunctionId} chosen
   * @param {Set<FunctionId> | undefined} matches
   */
  show(tree, zoom, chosen, matches) {
    const zoomed = tree.frames[parseInt(zoom)] ?? tree.start;
    if (zoomed !== this.#scene.zoomed) {
      const flies = tree === this.#scene.tree && this.#port.clientWidth > 0 && this.#request > 0;
      const isStill = !flies || matchMedia("(prefers-reduced-motion)").matches;
      this.#flight = { from: this.#camera(), start: isStill ? -Infinity : performance.now() };
      this.#port.scrollTop = 0;
    }
    const isNewSearch = matches !== this.#scene.matches;
    this.#scene = { tree, zoomed, pointed: undefined, chosen, matches };
    this.#port.style.setProperty("--needed", `${tree.depth * ROW_HEIGHT}px`);
    this.#showTrail();
    this.#showStatus(zoomed);
    find(this.element, ".hint", HTMLElement).replaceChildren(
      ...hintAt(this.#model, this.#scene, this.#address),
    );
    this.#measure();
    if (!matches || !isNewSearch) return;
    const best = tree.select((frame) => isUnder(frame, zoomed) && matches.has(frame.id)).at(0);
    this.#reveal(best ?? zoomed);
  }

  focus() {
    this.#port.focus({ preventScroll: true });
    this.bringIntoSight();
  }

  /** In a narrow window the page scrolls, and the details can lie over a part of it. */
  bringIntoSight() {
    this.element.scrollIntoView({ block: "nearest" });
  }

  #progress() {
    return Math.min((performance.now() - this.#flight.start) / ZOOM_MILLISECONDS, 1);
  }

  /** @returns {Camera} */
  #camera() {
    const { from } = this.#flight;
    const to = cameraOn(this.#scene.zoomed);
    const rest = (1 - this.#progress()) ** 3;
    return {
      scale: to.scale + (from.scale - to.scale) * rest,
      shift: to.shift + (from.shift - to.shift) * rest,
      top: to.top + (from.top - to.top) * rest + this.#port.scrollTop,
    };
  }

  /** Makes room to scroll to the deepest frame that is drawn. */
  #measure() {
    const { tree, zoomed, pointed } = this.#scene;
    const thinnest = (THINNEST * zoomed.width) / this.#port.clientWidth;
    let depth = pointed?.depth ?? 0;
    tree.walk((frame) => {
      depth = Math.max(depth, frame.depth);
      return frame.width >= thinnest;
    }, zoomed);
    const height = (depth + 1) * ROW_HEIGHT - cameraOn(zoomed).top;
    find(this.#port, ".extent", HTMLElement).style.height = `${Math.max(height, 0)}px`;
    this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => {
      const { clientWidth, clientHeight } = this.#port;
      if (this.#progress() < 1) this.#paint();
      this.#painter.paint(this.#scene, this.#camera(), clientWidth, clientHeight);
    });
  }

  #showTrail() {
    const { tree, zoomed } = this.#scene;
    const trail = find(this.element, ".trail", HTMLElement);
    const hadFocus = trail.contains(document.activeElement);
    /** @type {Frame[]} */
    const path = [zoomed];
    for (let frame = zoomed.parent; frame; frame = frame.parent) path.push(frame);
    const steps = path
      .reverse()
      .map((frame) => makeButton("", frameName(this.#model, tree, frame), () => this.#open(frame)));
    for (const step of steps) step.tabIndex = -1; // Escape and Home do the same by keyboard.
    trail.replaceChildren(...steps);
    trail.scrollLeft = trail.scrollWidth;
    if (hadFocus) this.#port.focus();
  }

  /** @param {Frame} frame */
  #showStatus(frame) {
    const { tree } = this.#scene;
    find(this.element, ".status", HTMLElement).replaceChildren(
      make("b", "", ...marked(frame.cost?.describe() ?? "")),
      " ",
      frame.parent ? this.#model.captions[frame.id] : frameName(this.#model, tree, frame),
    );
  }

  /** @param {MouseEvent} event */
  #frameUnder({ offsetX, offsetY }) {
    const { scale, shift, top } = this.#camera();
    const position = (offsetX / this.#port.clientWidth + shift) / scale;
    return this.#scene.tree.frameAt(position, Math.floor((offsetY + top) / ROW_HEIGHT));
  }

  /** @param {PointerEvent} event */
  #hover(event) {
    if (event.pointerType === "touch") return; // A tap opens the details.
    const frame = this.#frameUnder(event);
    this.#point(frame);
    if (frame?.parent) showTip(this.element, frameTip(this.#model, this.#scene.tree, frame), event);
    else hideTip();
  }

  /** @param {Frame | undefined} frame */
  #point(frame) {
    if (frame === this.#scene.pointed) return;
    this.#scene.pointed = frame;
    this.#port.style.cursor = frame ? "pointer" : "";
    this.#showStatus(frame ?? this.#scene.zoomed);
    this.#paint();
  }

  /** @param {Frame | undefined} frame */
  #open(frame) {
    if (!frame) return;
    const chosen = this.#model.keys[frame.id] ?? "";
    this.#address.go({ zoom: String(frame.index), chosen });
  }

  /**
   * Returns the next frame of the same depth that is under the zoomed frame.
   * @param {Frame} frame
   * @param {number} step
   */
  #beside(frame, step) {
    const { tree, zoomed } = this.#scene;
    for (let i = frame.index + step; i > zoomed.index && i < zoomed.end; i += step)
      if (tree.frames[i].depth === frame.depth) return tree.frames[i];
    return undefined;
  }

  /** @param {Frame | undefined} frame */
  #moveTo(frame) {
    if (!frame) return;
    if (frame.depth < this.#scene.zoomed.depth) return this.#open(frame);
    this.#point(frame);
    this.#measure();
    this.#reveal(frame);
    this.bringIntoSight();
  }

  /** @param {Frame} frame */
  #reveal(frame) {
    const port = this.#port;
    const top = frame.depth * ROW_HEIGHT - cameraOn(this.#scene.zoomed).top;
    const least = top + ROW_HEIGHT - port.clientHeight;
    port.scrollTop = Math.max(Math.min(port.scrollTop, top - ROW_HEIGHT), least);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { tree, zoomed, pointed } = this.#scene;
    const frame = pointed ?? zoomed;
    obey(event, {
      ArrowUp: () => this.#moveTo(frame.parent),
      ArrowDown: () => this.#moveTo(frame.children.at(0)),
      ArrowLeft: () => this.#moveTo(this.#beside(frame, -1)),
      ArrowRight: () => this.#moveTo(this.#beside(frame, +1)),
      Enter: () => this.#open(frame),
      Escape: () => this.#open(zoomed.parent ?? tree.root),
      Home: () => this.#open(tree.root),
    });
  }
}
