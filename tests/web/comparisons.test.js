/* What a comparison leads to, and the way through a suite. */
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { save, writePage } = require("./browser");
const { open, program } = require("./tab");

/** `left` and `right` call `leaf`, unless that costs nothing. */
function forked(left, right) {
  return program({
    main: [1, { left: left + 1, right: right + 1 }],
    left: [1, left ? { leaf: left } : {}],
    right: [1, right ? { leaf: right } : {}],
    ...(left + right > 0 && { leaf: left + right }),
  });
}

test("Zoom goes to the frame that changed most, however cheap it is", async (t) => {
  for (const costly of [900, 9e8]) {
    const tab = await open(t, ["--diff", forked(costly, 20), forked(costly, 50)]);
    await tab.row("leaf").click();
    await tab.click("Zoom");
    assert.deepEqual(await tab.trail(), ["All", "main", "right", "leaf"]);
    assert.match(await tab.text(".status"), /^20 → 50, \+30 /);
  }
});

test("only a function is new or gone, and else its path or its call is", async (t) => {
  const tab = await open(t, ["--diff", forked(500, 0), forked(0, 400)]);
  assert.match(await tab.statusAt(0.2, 3), /^500 → 0, -500 \(path gone\) \S*leaf/);
  assert.match(await tab.statusAt(0.8, 3), /^0 → 400, \+400 \(new path\) \S*leaf/);
  await tab.clickFrame(0.8, 3);
  assert.deepEqual(
    (await tab.cells(".calls")).map((row) => row[1]),
    ["call gone", "new call"],
  );

  const fresh = await open(t, ["--diff", forked(0, 0), forked(0, 400)]);
  assert.match(await fresh.statusAt(0.5, 3), /\(new\) \S*leaf/);
});

test("a top-down graph without changes points to the bottom-up one", async (t) => {
  /* `leaf` grows by 1 on each of 3,000 paths, and each of its callers falls by as much. */
  const spread = (moved) => {
    const callers = Array.from({ length: 3000 }, (_, i) => `f${i}`);
    return program({
      main: [0, Object.fromEntries(callers.map((name) => [name, 10]))],
      ...Object.fromEntries(callers.map((name) => [name, [9 - moved, { leaf: 1 + moved }]])),
      leaf: 3000 * (1 + moved),
    });
  };
  const tab = await open(t, ["--min-percent=1", "--diff", spread(0), spread(1)]);
  assert.match(
    await tab.text(".hint"),
    /^The top-down graph has no change to show, and the bottom-up graph has/,
  );
  await tab.click("Show bottom-up");
  assert.match(await tab.statusAt(0.05, 1), /^3,000 → 6,000, .*leaf/);
  assert.equal(await tab.text(".hint"), "");
});

test("a page opens in the event that failed its gate", async (t) => {
  const [old, now] = [10, 20].map((cost) =>
    save(`events: A B\nfn=f\n1 ${100 + cost / 10} ${cost}\n`),
  );
  const tab = await open(t, ["--event=A,B", "--fail-above=5", "--diff", old, now]);
  assert.equal(await tab.sheet.getByLabel("Event").inputValue(), "B");
  assert.deepEqual((await tab.cells(".rows"))[0].slice(0, 3), ["10", "20", "+10"]);
  await tab.sheet.getByLabel("Event").selectOption("A");
  assert.deepEqual((await tab.cells(".rows"))[0].slice(0, 3), ["101", "102", "+1"]);
});

/* Suites */

/** Returns the two folders. `make` gives the functions of a benchmark on a side. */
function suite(folder, names, make) {
  return [0, 1].map((side) => {
    const files = names.map((name, i) => program(make(i, side), `${folder}/${side}/${name}`));
    return path.dirname(files[0]);
  });
}

const NAMES = Array.from({ length: 60 }, (_, i) => `${"a_long_name".repeat(8)}_${i + 10}`);
const MANY = suite("many", NAMES, (i, side) =>
  Object.fromEntries(NAMES.map((_, f) => [`f${f}`, 1e9 + side * (1e8 - i * 1e6 + f)])),
);

test("the first screen names the folders, and has the verdicts in sight", async (t) => {
  const tab = await open(t, ["--fail-above=5", "--diff", ...MANY]);
  assert.match(
    await tab.page.locator(".suite header").innerText(),
    /Old: \S*many\/0\s+New: \S*many\/1/,
  );
  assert.ok(await tab.shows(tab.page.locator(".benchmarks .fail b")));
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 400, height: 667 },
])
  test(`a benchmark opens at its top, and the list keeps its place, at ${viewport.width} pixels`, async (t) => {
    const tab = await open(t, ["--diff", ...MANY], { viewport });
    const link = tab.page.getByRole("link", { name: NAMES[50] });
    const title = await tab.page.title();
    await link.scrollIntoViewIfNeeded();
    const place = await tab.page.evaluate(() => scrollY);
    assert.ok(place > 1000);
    for (const leave of [() => tab.page.getByText("All benchmarks").click(), () => tab.back()]) {
      await link.click();
      assert.ok(await tab.shows(tab.sheet.locator("h1")));
      assert.equal(await tab.page.title(), `${NAMES[50]} - cgreport`);
      await leave();
      await link.waitFor();
      assert.ok(await tab.shows(link.locator("..")));
      assert.equal(await tab.page.evaluate(() => scrollY), place);
      assert.equal(await tab.page.locator(":focus").textContent(), NAMES[50]);
      assert.equal(await tab.page.title(), title);
    }
  });

test("a link to a benchmark that is not there says so", async (t) => {
  const tab = await open(t, ["--diff", ...MANY]);
  await tab.page.evaluate(() => (location.hash = "benchmark=<b>lost"));
  const alert = tab.page.getByRole("alert").filter({ hasText: "“<b>lost”" });
  await alert.waitFor();
  assert.ok(await tab.shows(alert));
});

test("failing benchmarks share the room of the page alike", async (t) => {
  const names = Array.from({ length: 30 }, (_, i) => `b${i + 10}`);
  const folders = suite("room", names, (i, side) => {
    const count = i < 12 ? 2000 : 20;
    const step = i < 12 ? 30 - i : 1;
    return Object.fromEntries(
      Array.from({ length: count }, (_, f) => [`function_${f}`, 100 + side * step]),
    );
  });
  const args = ["--fail-above=5", "--diff", ...folders];
  const tab = await open(t, args);
  const counts = await tab.page
    .locator(".sheet")
    .evaluateAll((sheets) => sheets.map((sheet) => sheet.querySelectorAll("tbody tr").length));
  const failing = counts.slice(0, 12);
  assert.ok(Math.min(...failing) > 0.85 * Math.max(...failing), String(failing));
  assert.deepEqual(counts.slice(12), Array(18).fill(20));
  const { size } = writePage(...args);
  assert.ok(size > 2.6e6 && size < 3e6, String(size));
});
