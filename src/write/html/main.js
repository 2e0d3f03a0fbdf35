/* Shows the part of the page that the address names: a suite's table, or one sheet. */

class Page {
  #suite = document.querySelector(".suite");
  #sections = [...document.querySelectorAll("section")].filter((one) => one !== this.#suite);
  #keys = distinctKeys(this.#sections.map((one) => find(one, "h1", HTMLElement).textContent));
  #address = new Address((view) => this.#show(view));
  /** @type {Sheet[]} Each sheet is made when it is first opened. */
  #sheets = [];
  /** The index of the sheet that is shown, or -1. */
  #current = -1;

  constructor() {
    const keyOf = new Map(this.#sections.map(({ id }, i) => [`#${id}`, this.#keys[i]]));
    for (const link of this.#suite?.querySelectorAll("a") ?? [])
      link.href = addressOf({ benchmark: keyOf.get(link.hash), event: link.dataset.event });
    document.addEventListener("keydown", (event) => this.#press(event));
    this.#address.follow();
  }

  /** @param {View} view */
  #show(view) {
    const index = this.#suite ? this.#keys.indexOf(view.benchmark) : 0;
    const section = this.#sections[index];
    this.#sections[this.#current]?.classList.remove("current");
    this.#suite?.toggleAttribute("hidden", index >= 0);
    this.#current = index;
    if (index < 0) return;
    section.classList.add("current");
    if (this.#suite && !this.#sheets[index]) {
      const back = make("a", "back", "All benchmarks");
      back.href = addressOf({});
      find(section, "header", HTMLElement).prepend(back);
    }
    this.#sheets[index] ??= new Sheet(section, this.#address);
    this.#sheets[index].show(view);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "search";
    if (this.#current < 0 || isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey)
      return;
    if (event.key === "Escape") this.#address.go({ chosen: "" });
    const isAimless = event.key.startsWith("Arrow") && event.target === document.body;
    if (event.altKey || (event.key !== "/" && !isAimless)) return;
    event.preventDefault();
    if (isAimless) this.#sheets[this.#current].focusGraph();
    else this.#sheets[this.#current].focusSearch();
  }
}

document.documentElement.classList.add("scripted");
document.addEventListener("DOMContentLoaded", () => new Page());
