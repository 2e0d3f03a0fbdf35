/*
 * What the mouse and the keys do. In shop.out, of a total of 1,000:
 *
 *   main 1000
 *     parse 850
 *       term 400 > term 200 > parse 80
 *       log 300 > write 270, an estimate, since log has two callers
 *     log 100 > write 90
 */
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { save, IS_FIREFOX } = require("./browser");
const { open, program } = require("./tab");

const SHOP = "testdata/shop.out";

test("a click zooms, and the trail leads back", async (t) => {
  const tab = await open(t, [SHOP]);
  assert.equal(await tab.text("h1"), "./shop");
  assert.equal(await tab.statusAt(0.9, 2), "10.00% (100) log.c:log[libc.so]");
  await tab.sheet.locator("canvas").dblclick(await tab.at(0.5, 3));
  assert.deepEqual(await tab.trail(), ["All", "main", "parse", "log"]);
  assert.equal(await tab.text("h2"), "log");
  assert.equal(await tab.statusAt(0.88, 2), "27.00%~ (270~) log.c:write[libc.so]");
  assert.equal((await tab.colourAt(0.88, 2))[3], 255);
  assert.equal((await tab.colourAt(0.92, 2))[3], 0);
  await tab.click("main");
  assert.deepEqual(await tab.trail(), ["All", "main"]);
});

test("bottom-up has self costs for its roots, and --callers opens so", async (t) => {
  const tab = await open(t, ["--callers", SHOP]);
  assert.equal(await tab.statusAt(0.1, 1), "36.00% (360) log.c:write[libc.so]");
  assert.equal(await tab.statusAt(0.1, 3), "27.00%~ (270~) shop.c:parse[shop]");
  await tab.sheet.getByLabel("Top-down").check();
  assert.equal(await tab.statusAt(0.1, 1), "100.00% (1,000) shop.c:main[shop]");
});

test("a long trunk goes into the trail", async (t) => {
  const trunk = [..."abcdefg"].map(
    (name, i) => `fn=${name}\ncfn=${"bcdefgh"[i]}\ncalls=1 1\n1 9\n`,
  );
  const fork = "fn=h\n1 5\ncfn=i\ncalls=1 1\n1 4\nfn=i\n1 4\n";
  const tab = await open(t, [save(`events: Ir\n${trunk.join("")}${fork}`)]);
  assert.deepEqual(await tab.trail(), ["All", ..."abcdefgh"]);
  await tab.click("All");
  assert.deepEqual(await tab.trail(), ["All"]);
});

test("the graph opens at main, with or without symbols", async (t) => {
  const tab = await open(t, ["testdata/made/valgrind-evaluator.out"]);
  assert.equal((await tab.trail()).at(-1), "main");
  assert.equal(await tab.statusAt(0.5, 0), "98.82% (8,796,378) evaluator.c:main[evaluator]");
  await tab.click("All");
  assert.equal(await tab.statusAt(0.5, 0), "100.00% (8,901,366) All");

  const started = (loader) =>
    program({
      "0x10": [0, { "0x20": 100, _dl_start: loader }],
      "0x20": [0, { "(below main)": 100 }],
      "(below main)": [0, { "0x30": 100 }],
      "0x30": [50, { work: 50 }],
      work: 50,
      _dl_start: loader,
    });
  assert.equal((await (await open(t, [started(30)])).trail()).at(-1), "0x30");
  assert.deepEqual(await (await open(t, [started(300)])).trail(), ["All"]);
});

test("a frame's tip has its whole name, its figures and the meaning of its marks", async (t) => {
  const tab = await open(t, [SHOP]);
  await tab.statusAt(0.5, 4);
  assert.match(
    await tab.tip(),
    /^write log.c \[libc.so\] this path 27.00%~ \(270~\) cumulative 36.00% \(360\) self 36.00% \(360\) calls \d+ ~ An estimate/,
  );
  await tab.sheet.locator("h1").hover();
  assert.equal(await tab.tip(), "");

  const name = `std::vector<${"std::pair<int, long>, ".repeat(20)}int>::push_back(int const&)`;
  const long = await open(t, [program({ [name]: 1 })]);
  await long.statusAt(0.99, 1);
  assert.ok((await long.tip()).startsWith(name));
  const { x, width } = await long.page.getByRole("tooltip").boundingBox();
  assert.ok(x >= 0 && x + width <= long.page.viewportSize().width + 1);
});

test("a bar lies under its figure, and a name is cut once, at its start", async (t) => {
  const scopes = "some_long_namespace::".repeat(8);
  const names = [
    `${scopes}Box<int>::open(int, long)`,
    `${scopes}plain`,
    "Shape::area(Square const&, int)",
    "Shape::area(Circle const&, int)",
  ];
  const tab = await open(t, [program(Object.fromEntries(names.map((name, i) => [name, 9 - i])))]);
  assert.deepEqual(await tab.names(), [
    `${scopes}Box::open`,
    `${scopes}plain`,
    "Shape::area",
    "Shape::area",
  ]);
  assert.match(await tab.text(".rows tbody tr:last-child small"), /^\(Circle const&, int\)/);
  const cuts = await tab.sheet.locator(".rows td:last-child > *").evaluateAll((parts) =>
    parts
      .filter((part) => part.scrollWidth > part.clientWidth)
      .map((part) => getComputedStyle(part))
      .filter(({ textOverflow }) => textOverflow === "ellipsis")
      .map(({ direction }) => direction),
  );
  assert.deepEqual(cuts, ["rtl", "rtl"]);
  const gap = await tab.sheet
    .locator(".rows td[style]")
    .first()
    .evaluate((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      const { backgroundSize, backgroundPositionY } = getComputedStyle(cell);
      const barTop = cell.getBoundingClientRect().bottom - parseFloat(backgroundSize.split(" ")[1]);
      return backgroundPositionY === "100%" && barTop - range.getBoundingClientRect().bottom;
    });
  assert.ok(gap !== false && gap >= 0);
});

test("Escape in the details returns to the row or the graph that they came from", async (t) => {
  const tab = await open(t, [SHOP]);
  const focused = () => tab.page.locator(":focus");
  await tab.row("term").click();
  await tab.sheet.locator(".calls").getByRole("button", { name: "parse" }).first().click();
  await tab.press("Escape");
  assert.equal(await focused().locator("bdi").textContent(), "term");
  await tab.press("ArrowDown");
  assert.equal(await tab.text("h2"), "parse");
  await tab.clickFrame(0.5, 1);
  await tab.click("Close");
  assert.equal(await focused().getAttribute("class"), "port");
});

test("a search lights frames, filters rows, and counts nested matches once", async (t) => {
  const tab = await open(t, [SHOP]);
  assert.equal(await tab.search("TERM"), "1 match: 32.00% self, 40.00% cumulative");
  assert.deepEqual(await tab.colourAt(0.3, 3), [255, 204, 51, 255]);
  assert.ok((await tab.colourAt(0.5, 3))[3] < 128);
  assert.equal(
    await tab.search("libc"),
    "2 matches by file or object: 40.00% self, 40.00%~ cumulative",
  );
  assert.deepEqual(await tab.names(), ["write", "log"]);
  assert.equal(
    await tab.search("^(parse|log)$"),
    "2 matches as a pattern: 27.00% self, 95.00% cumulative",
  );
  assert.equal(await tab.search("nothing("), "No match");
  assert.deepEqual(await tab.names(), []);
  assert.equal(await tab.search(""), "");
  assert.equal((await tab.names()).length, 5);
});

test("a share that rests on paths that were cut is marked", async (t) => {
  const tab = await open(t, ["--min-percent=20", "--sort=cumulative", SHOP]);
  assert.match(
    await tab.search("parse|log"),
    /^2 matches as a pattern: 27.00% self, [\d.]+%~ cumulative$/,
  );
  assert.match(await tab.search("main|log"), / 100.00% cumulative$/);
});

test("a search says that a comparison lacks what is small and did not change", async (t) => {
  const [old, now] = [1e6, 2e6].map((cost) => save(`events: Ir\nfn=f\n1 ${cost}\nfn=small\n1 1\n`));
  assert.equal(
    await (await open(t, ["--diff", old, now])).search("small"),
    "No match in this page",
  );
});

test("a heading sorts, and then reverses", async (t) => {
  const tab = await open(t, [SHOP]);
  assert.deepEqual(await tab.names(), ["write", "term", "parse", "main", "log"]);
  await tab.click("cumulative");
  assert.deepEqual(await tab.names(), ["main", "parse", "log", "term", "write"]);
  await tab.sheet.locator("th[aria-sort=descending] button").click();
  assert.deepEqual(await tab.names(), ["write", "term", "log", "parse", "main"]);
  await tab.click("function");
  assert.deepEqual(await tab.names(), ["log", "main", "parse", "term", "write"]);
});

test("a row opens its callers, callees and cycle, which lead on", async (t) => {
  const tab = await open(t, [SHOP]);
  await tab.sheet.locator(".rows tr", { hasText: "parse" }).click();
  assert.deepEqual(await tab.cells(".calls"), [
    ["850", "85.00%", "1", "main"],
    ["", "recursive", "1", "term"],
    ["400", "40.00%", "1", "term"],
    ["300", "30.00%", "3", "log"],
  ]);
  assert.match(
    await tab.text(".details"),
    /2 functions that call each other: 85.00% in all, 55.00%/,
  );
  assert.match(await tab.text(".cycle"), /main → parse.*parse → term → parse.*term, parse/);
  await tab.sheet.locator(".calls").getByRole("button", { name: "log" }).click();
  assert.match(await tab.text("tr[aria-current]"), /log log.c/);
  await tab.click("Zoom");
  assert.deepEqual(await tab.trail(), ["All", "main", "parse", "log"]);
  await tab.click("Frame 1 of 2: next");
  assert.deepEqual(await tab.trail(), ["All", "main", "log"]);
});

test("the table scrolls to the row of a frame that is clicked", async (t) => {
  const tab = await open(t, ["testdata/paths/lua.out"]);
  await tab.clickFrame(0.5, 1);
  await tab.page.waitForFunction(() => {
    const port = document.querySelector(".rows");
    const { top, bottom } = port.querySelector("[aria-current]").getBoundingClientRect();
    return port.scrollTop > 0 && top > port.offsetTop && bottom <= innerHeight + 1;
  });
});

test("the address holds the view, for Back, reload and a link", async (t) => {
  const tab = await open(t, ["--event=Ir,Dr", SHOP]);
  const view = async () => [
    await tab.trail(),
    await tab.cells(".rows"),
    await tab.text(".details"),
    await tab.text(".share"),
    await tab.text(".facts[data-of-event]:visible"),
  ];
  const gestures = [
    () => tab.sheet.getByLabel("Event").selectOption("Dr"),
    () =>
      tab.sheet
        .getByLabel("Bottom-up")
        .check()
        .then(() => tab.back()),
    () => tab.clickFrame(0.2, 3),
    () => tab.click("calls"),
    () => tab.sheet.getByRole("searchbox").pressSequentially("shop"),
  ];
  const views = [await view()];
  for (const gesture of gestures) views.push(await gesture().then(view));
  assert.deepEqual(views.splice(2, 1)[0], views[1]);
  assert.equal(new Set(views.map(String)).size, views.length);

  const last = views.at(-1);
  const link = tab.page.url();
  await tab.page.reload();
  assert.deepEqual(await view(), last);
  for (views.pop(); views.length > 0;) assert.deepEqual(await tab.back().then(view), views.pop());
  await tab.page.goto("about:blank");
  await tab.page.goto(link);
  assert.deepEqual(await view(), last);
});

test("an address that makes no sense gives the usual view", async (t) => {
  const tab = await open(t, [SHOP]);
  await tab.page.goto(
    `${tab.page.url()}#event=X&view=]&zoom=-1&sort=x&order=x&chosen=%E0&__proto__=1`,
  );
  assert.deepEqual(await tab.trail(), ["All"]);
  assert.deepEqual(await tab.names(), ["write", "term", "parse", "main", "log"]);
});

test("the keyboard reaches all three views", async (t) => {
  const tab = await open(t, [SHOP]);
  await tab.press("/", "w", "r");
  assert.deepEqual(await tab.names(), ["write"]);
  await tab.press("Escape", "Tab", "ArrowDown", "ArrowDown", "ArrowRight");
  assert.equal(await tab.text(".status"), "10.00% (100) log.c:log[libc.so]");
  await tab.press("Enter");
  assert.deepEqual(await tab.trail(), ["All", "main", "log"]);
  await tab.press("Escape");
  assert.deepEqual(await tab.trail(), ["All", "main"]);
  await tab.press("Tab", "Home", "ArrowDown");
  assert.equal(await tab.text("h2"), "term");
  const tabs = IS_FIREFOX ? 5 : 4; // Firefox stops at the pane that scrolls, too.
  await tab.press(...Array(tabs).fill("Tab"), "Enter");
  assert.equal(await tab.text("h2"), "parse");
  await tab.press("Escape");
  assert.equal(await tab.text(".details"), "");
  await tab.press("/", "t", "e", "r", "Enter", "Enter");
  assert.deepEqual(await tab.trail(), ["All", "main", "parse", "term"]);
});

test("a long name is abridged, and is copied whole", async (t) => {
  const name = `std::vector<${"std::pair<int, long>, ".repeat(20)}int>::push_back(int const&)`;
  const tab = await open(t, [save(`events: Ir\nfn=${name}\n1 1\n`)]);
  await tab.clickFrame(0.5, 1);
  assert.equal(await tab.text("h2"), "std::vector::push_back");
  await tab.click("Copy name");
  await tab.press("/", "ControlOrMeta+V");
  assert.equal(await tab.sheet.getByRole("searchbox").inputValue(), name);
});

test(
  "a narrow, dark window has it all, and does not scroll sideways",
  { skip: IS_FIREFOX && "Playwright cannot make it dark" },
  async (t) => {
    const options = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
    const tab = await open(t, ["testdata/made/valgrind-cxx.out"], options);
    await tab.sheet.locator(".rows tr", { hasText: "__normal_iterator" }).first().click();
    assert.match(await tab.text("h2"), /__normal_iterator/);
    assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.ok((await tab.colourAt(0.5, 0)).slice(0, 3).every((channel) => channel < 100));
  },
);
