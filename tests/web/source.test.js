/* The source of a function in the details, and its diff. */
const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { save } = require("./browser");
const { open } = require("./tab");

const SOURCES = ["--annotate", "-I", "testdata/sources"];

test("the details have the lines, with their calls", async (t) => {
  const tab = await open(t, [...SOURCES, "--context=0", "testdata/shop.out"]);
  await tab.clickFrame(0.5, 1);
  assert.deepEqual(await tab.cells(".listing"), [
    ["50", "5.00%", "2", "int main(void) {"],
    ["", "", "3", "parse();"],
    ["850", "85.00%", "", "→ parse (1 call)"],
    ["", "", "4", "log();"],
    ["100", "10.00%", "", "→ log (1 call)"],
  ]);
});

test("the tint of a line counts its calls", async (t) => {
  const tab = await open(t, [...SOURCES, "testdata/made/valgrind-evaluator.out"]);
  await tab.row("main").click();
  const heats = await tab.sheet
    .locator(".listing tr[style]")
    .evaluateAll((rows) =>
      rows.map((row) => [row.cells[2].textContent, row.style.getPropertyValue("--heat")]),
    );
  /* Line 59 costs 5,792,008 with its calls, and line 58 costs 3,000,015. */
  assert.deepEqual(
    heats.filter(([, heat]) => parseFloat(heat) > 1),
    [
      ["58", "51.80%"],
      ["59", "100.00%"],
    ],
  );
});

test("a line is hot if the work goes on under a recursive call that it makes", async (t) => {
  const tab = await open(t, [...SOURCES, "testdata/made/valgrind-evaluator.out"]);
  await tab.row("apply").click();
  assert.match(await tab.text(".listing [aria-current] + tr"), /→ eval .*recursive/);
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 400, height: 667 },
])
  test(`a long function opens at its hottest line, at ${viewport.width} pixels`, async (t) => {
    const numbers = Array.from({ length: 400 }, (_, i) => i + 1);
    const source = save(numbers.map((number) => `line ${number}\n`).join(""), "long/long.c");
    const costs = numbers.map((number) => `${number} ${{ 300: 9000, 40: 500 }[number] ?? 1}\n`);
    const profile = `events: Ir\nfl=${source}\nfn=long\n${costs.join("")}fn=main\ncfn=long\ncalls=1 1\n1 9898\n`;
    const tab = await open(t, ["-a", "-I", path.dirname(source), save(profile)], { viewport });
    const line = (number) =>
      tab.sheet.locator(".listing th").getByText(`${number}`, { exact: true });
    await tab.row("long").click();
    for (const number of [300, 40, 300]) {
      assert.ok(await tab.shows(line(number)), `line ${number}`);
      assert.ok(await tab.shows(tab.sheet.getByRole("button", { name: "Callers" })));
      await tab.click("Next hot line");
    }
    await tab.click("Callers");
    assert.ok(await tab.shows(tab.sheet.locator(".calls").getByRole("button", { name: "main" })));
  });

test("a comparison has the diff of the source, with costs, and names what was edited", async (t) => {
  const [oldSource, newSource] = [
    save("void f(void) {\n  slow();\n  same();\n}\nvoid g(void) {}\n", "was/edit.c"),
    save("void f(void) {\n  quick();\n  more();\n  same();\n}\nvoid g(void) {}\n", "is/edit.c"),
  ];
  const [old, now] = [
    "fn=f\n1 1\n2 50\n3 2\ncfn=g\ncalls=5 5\n3 500\nfn=g\n5 500\n",
    "fn=f\n1 1\n2 10\n3 5\n4 2\ncfn=g\ncalls=2 6\n4 200\nfn=g\n6 200\n",
  ].map((body) => save(`events: Ir\nfl=edit.c\n${body}`));
  const places = ["--old-source-dir", path.dirname(oldSource), "-I", path.dirname(newSource)];
  const tab = await open(t, ["--annotate", "--context=1", ...places, "--diff", old, now]);
  assert.match(await tab.text(".edited"), /^Edited: f\b/);
  assert.match(await tab.row("f").textContent(), /f edited/);
  await tab.sheet.locator(".edited").getByRole("button", { name: "f" }).click();
  assert.deepEqual(await tab.cells(".listing"), [
    ["1", "1", "", "1", "void f(void) {"],
    ["50", "0", "-50", "2", "-   slow();"],
    ["0", "10", "+10", "2", "+   quick();"],
    ["0", "5", "+5", "3", "+   more();"],
    ["2", "2", "", "4", "same();"],
    ["500", "200", "-300", "", "→ g (5 → 2 calls)"],
    ["", "", "", "5", "}"],
  ]);
  assert.equal(await tab.text(".listing [aria-current] td:last-child"), "same();");
});

test("an inlined function is marked so, and has its own lines", async (t) => {
  const tab = await open(t, [
    "--inlines",
    "-a",
    "--context=0",
    "testdata/formats/recording-1-frames",
  ]);
  assert.deepEqual(
    (await tab.cells(".rows")).map((row) => row.slice(2)),
    [
      ["900", "59.92%", "-", "bump inlined spin.c [spin]"],
      ["601", "40.01%", "-", "spin inlined spin.c [spin]"],
      ["1", "0.07%", "-", "(below main) spin.c [spin]"],
    ],
  );
  await tab.statusAt(0.3, 3);
  assert.match(await tab.tip(), /^bump inlined spin.c/);
  assert.match(await tab.search("spin inlined spin.c [spin]"), /^1 match/);
  await tab.row("spin").click();
  assert.match(await tab.text(".details"), /was inlined/);
  assert.deepEqual(await tab.cells(".listing"), [
    ["601", "40.01%", "9", "while (turns--)"],
    ["", "", "10", "bump();"],
    ["900", "59.92%", "", "→ bump"],
  ]);
});
