/* One profile or comparison: its controls, and the three views of what they choose. */
/* exported Sheet */

class Sheet {
  #element;
  #model;
  #controls = fromTemplate("controls");
  #search = find(this.#controls, "[name=search]", HTMLInputElement);
  #events = find(this.#controls, "select", HTMLSelectElement);
  #flameNotes = make("p", "");
  #flame;
  #table;
  #details;
  /** The function and the event that the details were last made for. */
  #subject = "";
  /** @type {Frame[]} The frames of the chosen function, the widest first. */
  #frames = [];
  /** @type {{text: string, matches?: Set<FunctionId>}} */
  #found = { text: "" };

  /**
   * @param {HTMLElement} element
   * @param {Address} address
   */
  constructor(element, address) {
    const model = new Model(JSON.parse(find(element, "script", HTMLScriptElement).text));
    const tree = model.tree(0, "down", "cost");
    const rows = find(element, ".rows", HTMLElement);
    this.#element = element;
    this.#model = model;
    this.#flame = tree && new FlameView(model, address, tree);
    this.#table = new TableView(model, address, rows);
    this.#details = new DetailsView(model, address, {
      zoom: () => this.#zoomOnChosen(address),
      close: () => {
        address.go({ chosen: "" });
        this.#table.focus();
      },
    });
    rows.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target === rows) this.#zoomOnChosen(address);
    });
    this.#wireControls(address);
    element.addEventListener("mouseover", ({ target }) => this.#explainMark(target));

    element.classList.toggle("flameless", !tree);
    element.classList.toggle(
      "annotated",
      model.functions.some(({ excerpts }) => excerpts),
    );
    rows.before(this.#controls, this.#flame?.element ?? "");
    find(element, ".notes", HTMLElement).prepend(this.#flameNotes);
    find(element, "aside", HTMLElement).prepend(this.#details.element);
    if (tree) find(element, "aside", HTMLElement).append(fromTemplate("help"));
  }

  /** @param {Address} address */
  #wireControls(address) {
    const { events } = this.#model.payload;
    this.#events.append(...events.map(({ name }) => new Option(name, name)));
    find(this.#controls, ".event", HTMLElement).hidden = events.length === 1;
    this.#controls.addEventListener("submit", (event) => event.preventDefault());
    this.#search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.#table.chooseFirst();
    });
    this.#controls.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement | HTMLSelectElement} */ (target);
      if (name === "search") address.go({ search: value }, "typing");
      else address.go({ [name]: value, zoom: "" });
    });
  }

  /** @param {EventTarget | null} target */
  #explainMark(target) {
    if (!(target instanceof HTMLTableCellElement)) return;
    const notes = [...this.#element.querySelectorAll(".mark")].map((note) => note.textContent);
    const mark = target.querySelector("i")?.textContent;
    target.title = notes.find((note) => note[0] === mark) ?? "";
  }

  /**
   * Zooms on the widest frame of the chosen function, and from there on each next one.
   * @param {Address} address
   */
  #zoomOnChosen(address) {
    const at = this.#frames.findIndex(({ index }) => String(index) === address.view.zoom);
    const frame = this.#frames.at((at + 1) % this.#frames.length);
    if (!frame) return;
    address.go({ zoom: String(frame.index) });
    this.#flame?.element.scrollIntoView({ block: "nearest" });
  }

  focusGraph() {
    (this.#flame ?? this.#table).focus();
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  /** @param {View} view */
  show(view) {
    const model = this.#model;
    const { events, isComparison } = model.payload;
    const event = Math.max(
      events.findIndex(({ name }) => name === view.event),
      0,
    );
    const direction = ["down", "up"].includes(view.view) ? view.view : model.payload.view;
    const width = isComparison && view.width === "change" ? "change" : "cost";
    const tree = model.tree(event, direction, width);
    const chosen = model.keys.indexOf(view.chosen);
    if (view.search !== this.#found.text)
      this.#found = { text: view.search, matches: findMatches(model, view.search) };
    const { matches } = this.#found;

    this.#events.selectedIndex = event;
    for (const value of [direction, width])
      find(this.#controls, `[type=radio][value=${value}]`, HTMLInputElement).checked = true;
    if (this.#search.value !== view.search) this.#search.value = view.search;
    this.#showShare(matches ? describeMatches(model, matches, event) : "");
    for (const part of this.#element.querySelectorAll("[data-of-event]"))
      part.toggleAttribute("hidden", part.getAttribute("data-of-event") !== String(event));
    this.#flameNotes.textContent = tree?.flame.notes.join(" ") ?? "";

    this.#frames = tree?.select(({ id, parent }) => id === chosen && parent !== undefined) ?? [];
    this.#showZoomButton(view.zoom);
    this.#showDetails(chosen, event);
    this.#table.show(view, event, chosen, matches);
    if (tree) this.#flame?.show(tree, view.zoom, chosen, matches);
  }

  /** @param {string} share */
  #showShare(share) {
    const output = find(this.#controls, ".share", HTMLOutputElement);
    output.value = share;
    output.title = share.includes("~")
      ? "~ An estimate: some paths are estimates, or not shown."
      : "";
  }

  /** @param {string} zoom */
  #showZoomButton(zoom) {
    const count = this.#frames.length;
    const at = this.#frames.findIndex(({ index }) => String(index) === zoom);
    const next = `Frame ${grouped(at + 1)} of ${grouped(count)}: next`;
    this.#details.zoomButton.hidden = count === 0;
    this.#details.zoomButton.textContent = at < 0 || count === 1 ? "Zoom" : next;
  }

  /**
   * @param {FunctionId} chosen
   * @param {number} event
   */
  #showDetails(chosen, event) {
    const subject = [chosen, event].join();
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#details.show(chosen, event);
    this.#details.element.scrollTop = 0;
    find(this.#element, "aside", HTMLElement).scrollTop = 0;
  }
}
