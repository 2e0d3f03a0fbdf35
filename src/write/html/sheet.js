/* One profile or comparison: its controls, and the three views of what they choose. */
/* exported Sheet */

const FIRST_EDITED = 8;

class Sheet {
  #element;
  #model;
  #address;
  #controls = fromTemplate("controls");
  #events = find(this.#controls, "select", HTMLSelectElement);
  #flameNotes = make("p", "");
  #search;
  #flame;
  #table;
  #details;
  /** The function and the event that the details were last made for. */
  #subject = "";
  /** @type {{frames: Frame[], width: string, at: number}} Where Zoom goes, and where it is now. */
  #tour = { frames: [], width: "", at: -1 };
  /** Gives the focus back to where the details were opened from. */
  #return = () => this.#table.focus();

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
    this.#address = address;
    this.#flame = tree && new FlameView(model, address, tree);
    this.#table = new TableView(model, address, rows);
    this.#search = new SearchBox(model, address, this.#controls, () =>
      this.#table.chooseBest(this.#search.found),
    );
    this.#details = new DetailsView(model, address, {
      zoom: () => this.#zoomOnChosen(),
      close: () => this.closeDetails(),
    });
    this.#wireControls();
    this.#wireFocus(rows);
    this.#listEdited();

    element.classList.toggle("flameless", !tree);
    element.classList.toggle("inlines", model.hasColumn("inlined"));
    element.classList.toggle(
      "annotated",
      model.functions.some(({ excerpts }) => excerpts),
    );
    rows.before(this.#controls, this.#flame?.element ?? "");
    find(element, ".notes", HTMLElement).prepend(this.#flameNotes);
    find(element, "aside", HTMLElement).prepend(this.#details.element);
    find(element, "aside", HTMLElement).append(fromTemplate("help"));
  }

  #wireControls() {
    const { events } = this.#model.payload;
    this.#events.append(...events.map(({ name }) => new Option(name, name)));
    find(this.#controls, ".event", HTMLElement).hidden = events.length === 1;
    this.#controls.addEventListener("submit", (event) => event.preventDefault());
    this.#controls.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement | HTMLSelectElement} */ (target);
      if (name !== "search") this.#address.go({ [name]: value, zoom: "" });
    });
  }

  /** @param {HTMLElement} rows */
  #wireFocus(rows) {
    rows.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && !(target instanceof HTMLButtonElement)) this.#zoomOnChosen();
    });
    rows.addEventListener("focusin", ({ target }) => {
      const id = this.#table.idAt(target);
      if (id !== undefined) this.#return = () => this.#table.focus(id);
    });
    this.#flame?.element.addEventListener("focusin", () => {
      this.#return = () => this.#flame?.focus();
    });
  }

  /** An edit often saves cost in other functions, so an edited one can be far down the table. */
  #listEdited() {
    const model = this.#model;
    const weightOf = (/** @type {FunctionId} */ id) =>
      model.figure(id, model.payload.event, "cumulative").weight;
    const ids = [...model.functions.keys()]
      .filter((id) => model.functions[id].isEdited)
      .sort((a, b) => compare(weightOf(b), weightOf(a)));
    if (ids.length === 0) return;
    const links = this.#details.links(ids.slice(0, FIRST_EDITED), ", ");
    const rest = ids.length > FIRST_EDITED ? ` and ${grouped(ids.length - FIRST_EDITED)} more` : "";
    const fact = make("li", "edited", make("span", "", "Edited:"), " ", ...links, rest);
    find(this.#element, "header > .facts:last-of-type", HTMLElement).append(fact);
  }

  /** Zooms on the chosen function's first frame, and from there on each next one. */
  #zoomOnChosen() {
    const { frames, width, at } = this.#tour;
    const frame = frames.at((at + 1) % frames.length);
    if (!frame) return;
    this.#address.go({ zoom: String(frame.index), width });
    this.#flame?.bringIntoSight();
  }

  closeDetails() {
    if (this.#details.element.hidden) return;
    this.#address.go({ chosen: "" });
    this.#return();
  }

  focusGraph() {
    (this.#flame ?? this.#table).focus();
  }

  focusSearch() {
    this.#search.focus();
  }

  /** @param {View} view */
  show(view) {
    const model = this.#model;
    const { events, isComparison } = model.payload;
    const named = events.findIndex(({ name }) => name === view.event);
    const event = named < 0 ? model.payload.event : named;
    const direction = ["down", "up"].includes(view.view) ? view.view : model.payload.view;
    const width = isComparison && view.width === "change" ? "change" : "cost";
    const tree = model.tree(event, direction, width);
    const chosen = model.keys.indexOf(view.chosen);

    this.#events.selectedIndex = event;
    for (const value of [direction, width])
      find(this.#controls, `[type=radio][value=${value}]`, HTMLInputElement).checked = true;
    for (const part of this.#element.querySelectorAll("[data-of-event]"))
      part.toggleAttribute("hidden", part.getAttribute("data-of-event") !== String(event));
    this.#flameNotes.textContent = tree?.flame.notes.join(" ") ?? "";
    this.#search.show(view.search, event);
    const matches = this.#search.found?.matches;

    this.#planTour(tree, chosen, view);
    if (tree) this.#flame?.show(tree, view.zoom, chosen, matches);
    this.#showDetails(chosen, event);
    this.#table.show(view, event, chosen, matches);
  }

  /**
   * The path that changed most can be too cheap to have a frame where widths go by cost.
   * @param {Tree | undefined} tree
   * @param {FunctionId} chosen
   * @param {View} view
   */
  #planTour(tree, chosen, view) {
    const changes = tree && this.#model.tree(tree.flame.event, tree.flame.view, "change");
    const [own, changed] = [tree, changes].map(
      (one) => one?.select(({ id, parent }) => id === chosen && parent !== undefined) ?? [],
    );
    const leaves = (changed.at(0)?.cost?.weight ?? 0n) > (own.at(0)?.cost?.weight ?? 0n);
    const at = leaves ? -1 : own.findIndex(({ index }) => String(index) === view.zoom);
    const frames = leaves ? changed : own;
    this.#tour = { frames, width: leaves ? "change" : view.width, at };
    const next = `Frame ${grouped(at + 1)} of ${grouped(frames.length)}: next`;
    this.#details.zoomButton.hidden = frames.length === 0;
    this.#details.zoomButton.textContent = at < 0 || frames.length === 1 ? "Zoom" : next;
  }

  /**
   * @param {FunctionId} chosen
   * @param {number} event
   */
  #showDetails(chosen, event) {
    const subject = [chosen, event].join();
    if (subject === this.#subject) return;
    const opens = this.#details.element.hidden && chosen !== NO_FUNCTION;
    this.#subject = subject;
    find(this.#element, "aside", HTMLElement).scrollTop = 0;
    this.#details.show(chosen, event);
    if (!opens || document.activeElement?.closest(".rows")) return;
    if (!document.activeElement?.closest(".flame")) this.#return = () => this.#table.focus(chosen);
    this.#flame?.bringIntoSight();
  }
}
