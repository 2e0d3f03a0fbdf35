/* Shows the part of the page that the address names: an overview, or one sheet. */

class Page {
  #address = new Address((view) => this.#show(view));
  #sections = [...document.querySelectorAll("section")].filter((one) => one.matches(".sheet"));
  #keys = distinctKeys(this.#sections.map((one) => find(one, "h1", HTMLElement).textContent));
  #overview;
  /** @type {Sheet[]} Each sheet is made when it is first opened. */
  #sheets = [];
  /** The index of the sheet that is shown, or -1. */
  #current = -1;

  constructor() {
    const overview = document.querySelector("section.overview");
    const keys = new Map(this.#sections.map(({ id }, i) => [`#${id}`, this.#keys[i]]));
    this.#overview = overview instanceof HTMLElement ? new Overview(overview, keys) : undefined;
    document.addEventListener("keydown", (event) => this.#press(event));
    watchMarks();
    this.#address.follow();
  }

  /** @param {View} view */
  #show(view) {
    const index = this.#overview ? this.#keys.indexOf(view.benchmark) : 0;
    const section = this.#sections[index];
    hideTip();
    if (index >= 0 && index !== this.#current) this.#overview?.hide(section);
    this.#sections[this.#current]?.classList.toggle("current", index === this.#current);
    this.#current = index;
    if (index < 0) return this.#overview?.show(view.benchmark);
    section.classList.add("current");
    if (!this.#sheets[index]) {
      find(section, "header", HTMLElement).prepend(this.#overview?.makeLink() ?? "");
      addMarkKeys(section);
      this.#sheets[index] = new Sheet(section, this.#address);
    }
    this.#sheets[index].show(view);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "search";
    if (this.#current < 0 || isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey)
      return;
    if (event.key === "Escape") this.#sheets[this.#current].closeDetails();
    const isAimless = event.key.startsWith("Arrow") && event.target === document.body;
    if (event.altKey || (event.key !== "/" && !isAimless)) return;
    event.preventDefault();
    if (isAimless) this.#sheets[this.#current].focusGraph();
    else this.#sheets[this.#current].focusSearch();
  }
}

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => new Page());
