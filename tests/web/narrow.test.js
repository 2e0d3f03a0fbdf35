/* A phone's screen, on which nothing may be hidden or out of reach. */
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { open, program } = require("./tab");

const PHONE = { viewport: { width: 400, height: 667 } };
const NAME = "a_function_with_a_fairly_long_name";
const run = (cost, name) => program({ main: [7e9, { [NAME]: cost }], [NAME]: cost }, name);

/** Each of these can be scrolled into sight, and without scrolling sideways. */
async function assertInReach(tab, locator) {
  const all = await locator.all();
  assert.ok(all.length > 0);
  for (const one of all) {
    await one.evaluate((element) => {
      element.scrollIntoView({ block: "nearest" });
      for (let up = element; up; up = up.parentElement) up.scrollLeft = 0;
    });
    assert.ok(await tab.shows(one), await one.textContent());
    assert.ok(
      await one.evaluate((element) => element.scrollWidth <= element.offsetWidth + 1),
      "it is not cut",
    );
  }
}

test("the details cover neither the status line nor the keyboard's cursor", async (t) => {
  const tab = await open(t, ["--cycles", "testdata/paths/lua.out"], PHONE);
  const status = tab.sheet.locator(".status");
  await tab.clickFrame(0.3, 1);
  assert.ok((await tab.text("h2")) && (await tab.shows(status)));
  await tab.page.evaluate(() => scrollTo(0, 0));
  await tab.press(...Array(14).fill("ArrowDown"));
  assert.ok((await tab.shows(status)) && (await tab.shows(tab.sheet.locator(".port"))));
  await tab.page.reload();
  assert.ok(await tab.shows(status));

  await tab.row("luaV_execute").click();
  for (const key of ["ArrowDown", "PageDown", "PageDown", "PageUp", "End", "Home"]) {
    await tab.press(key);
    assert.ok(await tab.shows(tab.sheet.locator(".rows [aria-current]")), key);
  }
});

for (const [kind, args] of [
  ["profile", [run(3e9)]],
  ["comparison", ["--diff", run(1e9), run(3e9)]],
])
  test(`every figure, heading and key of a ${kind} is in reach`, async (t) => {
    const tab = await open(t, args, PHONE);
    const status = await tab.statusAt(0.1, 2);
    assert.match(status, new RegExp(`3,000,000,000.*${NAME}$`));
    await assertInReach(tab, tab.sheet.locator(".status"));
    await tab.row(NAME).click();
    await assertInReach(tab, tab.sheet.locator(".rows th button, .rows td, .help kbd"));
    await assertInReach(tab, tab.sheet.locator(".details td"));
    assert.deepEqual(await tab.cells(".calls"), [
      kind === "profile"
        ? ["3,000,000,000", "30.00%", "1", "main"]
        : ["+2,000,000,000", "+200.00%", "0", "main"],
    ]);
    await tab.sheet.locator("[data-key=calls] button").click();
    assert.ok(await tab.shows(tab.sheet.locator("[data-key=calls][aria-sort=descending]")));
  });

test("the text and the figures of the source are in reach", async (t) => {
  const args = ["-a", "-I", "testdata/sources", "testdata/made/valgrind-evaluator.out"];
  const tab = await open(t, args, PHONE);
  await tab.row("main").click();
  for (const cell of await tab.sheet.locator(".listing td").all())
    assert.ok(
      await cell.evaluate((element) => element.getBoundingClientRect().right <= innerWidth),
    );
  assert.ok((await tab.sheet.locator(".listing td:last-child").first().boundingBox()).width > 300);
});

test("every figure of a suite is in reach", async (t) => {
  const folders = [1e9, 3e9].map((cost) =>
    path.dirname(run(cost, `phone-${cost}/${NAME}_${NAME}`)),
  );
  const tab = await open(t, ["--fail-above=2", "--diff", ...folders], PHONE);
  await assertInReach(tab, tab.page.locator(".benchmarks :is(td, th)"));
});

test("the meaning of a mark is at hand in the header, the table, the search and the details", async (t) => {
  const tab = await open(t, ["testdata/made/valgrind-no-depth.out"], PHONE);
  await tab.sheet.locator(".key", { hasText: "*" }).focus();
  assert.match(await tab.tip(), /^\* An upper bound/);
  const marked = tab.sheet.locator(".rows td", { hasText: "*" }).first();
  await marked.scrollIntoViewIfNeeded();
  await tab.tip();
  await marked.hover();
  assert.match(await tab.tip(), /^\* An upper bound/);
  await marked.click();
  await tab.tip();
  assert.match(await tab.tip(), /^\* An upper bound/);
  await assertInReach(
    tab,
    tab.sheet.locator(".details .footnote", { hasText: "* An upper bound" }),
  );

  const shop = await open(t, ["testdata/shop.out"], PHONE);
  await shop.search("libc");
  await shop.sheet.locator(".share").click();
  assert.match(await shop.tip(), /^~ An estimate: this share/);
});
