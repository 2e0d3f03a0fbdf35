/* The first screen of a suite or a history, which keeps its place while a sheet is open. */
/* exported Overview */

class Overview {
  #element;
  #title = document.title;
  #missing = make("p", "missing");
  #scroll = 0;
  /** @type {Element | null} */
  #focused = null;

  /**
   * @param {HTMLElement} element
   * @param {Map<string, string>} keys What stands in the address for the sheet of each link.
   */
  constructor(element, keys) {
    this.#element = element;
    history.scrollRestoration = "manual"; // A browser would scroll before the overview is back.
    for (const link of element.querySelectorAll("a"))
      link.href = addressOf({ benchmark: keys.get(link.hash), event: link.dataset.event });
    for (const series of element.querySelectorAll("article")) new Chart(series);
    addMarkKeys(element);
    this.#missing.role = "alert";
    find(element, "header", HTMLElement).after(this.#missing);
  }

  makeLink() {
    const link = make("a", "back", this.#element.matches(".suite") ? "All benchmarks" : "History");
    link.href = addressOf({});
    return link;
  }

  /** @param {HTMLElement} sheet It takes the place of the overview, or of another sheet. */
  hide(sheet) {
    if (!this.#element.hidden) [this.#scroll, this.#focused] = [scrollY, document.activeElement];
    this.#element.hidden = true;
    document.title = `${find(sheet, "h1", HTMLElement).textContent} - cgreport`;
    scrollTo(0, 0);
  }

  /** @param {string} wanted A sheet that the address names, and that the page lacks; or "". */
  show(wanted) {
    this.#missing.textContent = wanted && `This page has no comparison for “${wanted}”.`;
    document.title = this.#title;
    if (wanted) this.#scroll = 0;
    else if (!this.#element.hidden) return;
    this.#element.hidden = false;
    if (this.#focused instanceof HTMLElement) this.#focused.focus({ preventScroll: true });
    scrollTo(0, this.#scroll);
  }
}
