/* A page in a browser, as a test uses it. Any error in it, and any request from it, fails the test. */
const assert = require("node:assert/strict");
const { before, after } = require("node:test");
const { cgreport, save, writePage, launch, drawn, IS_FIREFOX } = require("./browser");

const ROW_HEIGHT = 20;
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

class Tab {
  constructor(page) {
    this.page = page;
    this.sheet = page.locator(".sheet:visible");
  }

  async text(selector) {
    await drawn(this.page);
    return (await this.sheet.locator(selector).first().textContent()).trim();
  }

  /** The text of each cell, row by row. */
  async cells(selector) {
    await drawn(this.page);
    return this.sheet
      .locator(`${selector} tbody tr`)
      .evaluateAll((rows) =>
        rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
      );
  }

  async names() {
    await drawn(this.page);
    return this.sheet.locator(".rows bdi").allTextContents();
  }

  async trail() {
    await drawn(this.page);
    return this.sheet.locator(".trail button").allTextContents();
  }

  /** A point in the flame graph, by its share of the width and its row. */
  async at(share, row) {
    const { width } = await this.sheet.locator("canvas").boundingBox();
    return { position: { x: Math.round(share * width), y: row * ROW_HEIGHT + 3 } };
  }

  async clickFrame(share, row) {
    await this.sheet.locator("canvas").click(await this.at(share, row));
  }

  async statusAt(share, row) {
    await this.sheet.locator("canvas").hover(await this.at(share, row));
    return this.text(".status");
  }

  /** Red, green and blue. */
  async colourAt(share, row) {
    const { position } = await this.at(share, row);
    await drawn(this.page);
    return this.sheet
      .locator("canvas")
      .evaluate(
        (canvas, { x, y }) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data],
        position,
      );
  }

  row(name) {
    return this.sheet
      .locator(".rows tbody tr")
      .filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** Whether all of an element is in the window, and nothing cuts it or lies over it. */
  async shows(locator) {
    await drawn(this.page);
    return locator.first().evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const corners = [left + 2, right - 2].flatMap((x) =>
        [top + 2, bottom - 2].map((y) => [x, y]),
      );
      return corners.every((at) => element.contains(document.elementFromPoint(...at)));
    });
  }

  /** The text of the tooltip, or "". */
  async tip() {
    await drawn(this.page);
    return (await this.page.getByRole("tooltip").allInnerTexts()).join().replace(/\s+/g, " ");
  }

  async back() {
    await this.page.evaluate(
      () => new Promise((done) => (addEventListener("hashchange", done), history.back())),
    );
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async search(text) {
    await this.sheet.getByRole("searchbox").fill(text);
    return this.text(".share");
  }

  click(name) {
    return this.sheet.getByRole("button", { name, exact: true }).first().click();
  }
}

async function open(t, args, options = {}) {
  const { url } = writePage(...args);
  const page = await browser.newPage({
    ...(!IS_FIREFOX && { reducedMotion: "reduce" }),
    ...options,
  });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return Object.assign(new Tab(page), { troubles });
}

/**
 * Returns the path of a profile. Each function has its self cost, or that and then the costs of its
 * calls by callee.
 */
function program(functions, name) {
  const parts = Object.entries(functions).map(([own, costs]) => {
    const [self, calls = {}] = [costs].flat();
    const lines = Object.entries(calls).map(([to, cost]) => `cfn=${to}\ncalls=1 1\n1 ${cost}\n`);
    return `fn=${own}\n1 ${self}\n${lines.join("")}`;
  });
  return save(`events: Ir\n${parts.join("")}`, name);
}

/** Each row as an object. */
function tsv(...args) {
  const lines = cgreport("--format=tsv", ...args)
    .toString()
    .split("\n")
    .slice(0, -1);
  const [heading, ...rows] = lines.map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(heading.map((name, i) => [name, row[i]])));
}

module.exports = { open, program, tsv };
