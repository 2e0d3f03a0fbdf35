/* The line chart of one series of a history. All that it says comes from the table of its runs. */
/* exported Chart */

const MOST_DOTS = 120; // With more runs than this, only the steps have dots.
const LEAST_SPAN = 0.01; // The scale spans this much of the highest cost, so that jitter is flat.

/**
 * @typedef {object} Point
 * @property {HTMLTableRowElement} row
 * @property {string} figure
 * @property {number} cost This is NaN if the run is not sound.
 * @property {number} step The change from the sound run before, or 0 if that does not count.
 * @property {number} x This is a percentage of the width, as y is of the height.
 * @property {number} y
 */

class Chart {
  #element = fromTemplate("chart");
  #plot = find(this.#element, ".plot", HTMLElement);
  #headings;
  /** @type {Point[]} */
  #points;
  #at = -1;

  /** @param {HTMLElement} series */
  constructor(series) {
    const table = find(series, "table", HTMLTableElement);
    const [head, ...rows] = table.rows;
    if ("newestFirst" in table.dataset) rows.reverse();
    this.#headings = [...head.cells];
    const column = this.#headings.findIndex((heading) => heading.matches(".plotted"));
    let before = NaN;
    this.#points = rows.map((row, i) => {
      const figure = row.cells[column].textContent.trim();
      const cost = Number(figure.replace(/[,*~]/g, ""));
      const step = row.matches(".still") ? 0 : cost - before || 0;
      before = isNaN(cost) ? before : cost;
      return { row, figure, cost, step, x: (100 * i) / (rows.length - 1 || 1), y: NaN };
    });
    this.#draw();
    const steps = this.#points.map(({ step }) => Math.abs(step));
    this.#point(steps.lastIndexOf(steps.reduce((a, b) => Math.max(a, b))));

    this.#plot.addEventListener("pointermove", (event) => this.#point(this.#placeOf(event)));
    this.#plot.addEventListener("pointerup", (event) => {
      this.#point(this.#placeOf(event));
      if (event.pointerType !== "touch" && event.button === 0) this.#open(); // A tap only points.
    });
    this.#plot.addEventListener("keydown", (event) => this.#press(event));
    find(series, "details", HTMLElement).before(this.#element);
  }

  /**
   * @param {string} name The class of a path.
   * @param {Point[]} points
   * @param {(point: Point, i: number) => string} stroke
   */
  #path(name, points, stroke) {
    find(this.#element, `path.${name}`, SVGElement).setAttribute("d", points.map(stroke).join(""));
  }

  #draw() {
    const points = this.#points;
    const sound = points.filter(({ cost }) => !isNaN(cost));
    const [least, most] = [1, -1].map((sign) =>
      sound.toSorted((a, b) => sign * (a.cost - b.cost)).at(0),
    );
    if (least && most) {
      const span = Math.max(most.cost - least.cost, LEAST_SPAN * Math.abs(most.cost)) || 1;
      for (const point of sound) point.y = 100 - (100 * (point.cost - least.cost)) / span;
      const ends = least.y - most.y < 15 ? [least] : [most, least];
      this.#path("rules", ends, ({ y }) => `M0 ${y}H100`);
      for (const { figure, y } of ends) {
        const label = make("span", "", figure);
        label.style.top = `${y}%`;
        find(this.#element, ".scale", HTMLElement).append(label);
      }
    }
    const dot = (/** @type {Point} */ { x, y }) => `M${x} ${y}h.001`;
    this.#path("line", sound, ({ x, y }, i) => `${i ? "L" : "M"}${x} ${y}`);
    this.#path("level", sound.length > MOST_DOTS ? [] : sound, dot);
    this.#path(
      "grew",
      sound.filter(({ step }) => step > 0),
      dot,
    );
    this.#path(
      "fell",
      sound.filter(({ step }) => step < 0),
      dot,
    );
    this.#path(
      "lacking",
      points.filter(({ cost }) => isNaN(cost)),
      ({ x }) => `M${x} 0V100`,
    );
    const ends = new Set([points[0], points[points.length - 1]]);
    find(this.#element, ".axis", HTMLElement).append(
      ...[...ends].map(({ row }) => make("span", "", row.cells[0].textContent)),
    );
  }

  /** @param {PointerEvent} event */
  #placeOf({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    return Math.round(((clientX - left) / width) * (this.#points.length - 1));
  }

  /** @param {number} place */
  #point(place) {
    const at = Math.max(Math.min(place, this.#points.length - 1), 0);
    if (at === this.#at) return;
    this.#at = at;
    const point = this.#points[at];
    this.#path("cursor", [point], ({ x }) => `M${x} 0V100`);
    const [run, ...cells] = point.row.cells;
    const facts = cells.flatMap((cell, i) => {
      if (["", "-"].includes(cell.textContent.trim())) return [];
      const { textContent: heading, className } = this.#headings[i + 1];
      const value = make("span", cell.className, ...cell.cloneNode(true).childNodes);
      return [
        make("span", "", make("small", "", className === "change" ? "" : heading), " ", value),
        " ",
      ];
    });
    const address = run.querySelector("a")?.href;
    const link = Object.assign(make("a", "", "Open the comparison"), { href: address });
    const lack = "noRoom" in point.row.dataset ? "The page has no room for this comparison." : "";
    this.#plot.style.cursor = address ? "pointer" : "";
    find(this.#element, ".status", HTMLElement).replaceChildren(
      make("b", "", run.textContent),
      " ",
      ...facts,
      address ? link : make("small", "", lack),
    );
  }

  #open() {
    this.#points[this.#at].row.querySelector("a")?.click();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    obey(event, {
      ArrowLeft: () => this.#point(this.#at - 1),
      ArrowRight: () => this.#point(this.#at + 1),
      Home: () => this.#point(0),
      End: () => this.#point(Infinity),
      Enter: () => this.#open(),
    });
  }
}
