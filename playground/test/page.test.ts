// Drives the built page in Chromium. With SCREENSHOTS set to a folder, it leaves some there.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { chromium, type Page } from "playwright-core";

// The browser comes first: if it fails to start, no server is left running.
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const server = spawn("go", ["run", ".", "-port", "0", "-built"], {
  detached: true,
  stdio: ["ignore", "pipe", "inherit"],
});
const address = `${await once(server.stdout, "data")}`.trim();

after(async () => {
  await browser.close();
  process.kill(-Number(server.pid));
});

/** Runs a test on a new page, and fails it on an error there or a request to anywhere else. */
function onPage(name: string, run: (page: Page) => Promise<void>, width = 1200): void {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width, height: 660 } });
    page.setDefaultTimeout(20_000);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await page.goto(address);
    await shows(page, "#count", "3 matches, 1 skipped");
    await run(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const shows = (page: Page, selector: string, hasText: string) => page.locator(selector, { hasText }).first().waitFor();
const textOf = (page: Page) => page.locator("#source .cm-content").innerText();

async function replace(page: Page, editor: string, text: string): Promise<void> {
  await page.locator(`${editor} .cm-content`).focus();
  await page.keyboard.press("Control+a");
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function screenshot(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  }
}

onPage("the example shows a diff and the reason for a skip, and undo takes the rewrite back", async (page) => {
  await shows(page, "#diff .added", "4 * ((shape.side - shape.gap) * (shape.side - shape.gap))");
  await shows(page, "#findings .skip", "an effect would change");
  const before = await textOf(page);
  await page.click("#apply");
  await shows(page, "#source", "shape.side * shape.side  # in metres");
  await page.locator("#source .cm-content").press("Control+z");
  await shows(page, "#source", "square(shape.side)  # in metres");
  assert.equal(await textOf(page), before);
});

onPage("the tree follows the typing, and each shows the other's selection", async (page) => {
  await page.locator("#tree .row", { hasText: /^left:Number4$/ }).click();
  await page.locator("#source .cm-content").focus();
  await page.keyboard.type("12");
  await shows(page, "#tree .row.new", "Number12");
  await shows(page, "#tree .row:not(.new)", "Call");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#tree [aria-selected]", "Number12");
  await shows(page, "#diff .added", "12 * ((");
  await screenshot(page, "playground");
  await page.locator("#tree").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await shows(page, '#tree [aria-selected][aria-expanded="false"]', "12 * square(");
});

/** Makes the page's calls wait, as behind a slow one, while some actions run. */
async function whileBusy(page: Page, act: () => Promise<void>): Promise<void> {
  const release = await page.evaluateHandle(() => {
    const post = Worker.prototype.postMessage;
    const calls: (() => void)[] = [];
    Worker.prototype.postMessage = function (this: Worker, message: unknown) {
      calls.push(() => post.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = post;
      for (const send of calls) {
        send();
      }
    };
  });
  await act();
  await release.evaluate((run) => run());
}

onPage("keys that are typed during commands are kept, in their order", async (page) => {
  await page.selectOption("#language", "json");
  await replace(page, "#source", '{"a":[1,2]}');
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await whileBusy(page, async () => {
    await page.click("#format");
    await page.locator("#source .cm-content").focus();
    await page.keyboard.type("34");
    await page.keyboard.press("Control+z");
    await page.keyboard.type("56");
  });
  await shows(page, "#tree", "Number256");
  assert.equal((await textOf(page)).trim(), '{ "a": [1, 256] }');
});

onPage("a change of language during a command gets that command's text", async (page) => {
  await replace(page, "#source", "square(7)");
  await shows(page, "#diff .added", "7 * 7");
  await whileBusy(page, async () => {
    await page.click("#apply");
    await page.selectOption("#language", "javascript");
  });
  await shows(page, "#count", "0 matches");
  assert.equal(await textOf(page), "7 * 7");
});

onPage("after a redo the typing goes on behind its text", async (page) => {
  await replace(page, "#source", "a = 1\n");
  await page.keyboard.type("bc");
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+y");
  await shows(page, "#tree", "Namebc");
  await page.keyboard.type("d");
  await shows(page, "#tree", "Namebcd");
});

onPage("a rule reports, and users' text stays text", async (page) => {
  await replace(page, "#source", 'if a:\n  square("🌵<img src=x>")\n');
  await page.selectOption("#mode", "rule");
  await shows(page, "#findings", '2:3"🌵<img src=x>" needs no call');
  await shows(page, "#source .match", 'square("🌵<img src=x>")');
  assert.equal(await page.locator("main img:not(.cm-widgetBuffer)").count(), 0);
  await page.fill("#rule", "id: a\nlanguage: python\nrule: {patern: x}");
  await shows(page, "#problem", 'rule:3:8: unknown key "patern"');
});

onPage("a grammar shows its mistakes in place, and a link carries all", async (page) => {
  await page.selectOption("#language", "grammar");
  await shows(page, "#tree", "Setting");
  await page.fill("#pattern", "[$$$B, auto]");
  await page.fill("#template", "[$$$B]");
  await shows(page, "#diff .added", "margins = [1, 2];");
  await screenshot(page, "grammar");
  await page.click("#share");
  await page.waitForURL(/#./);
  await page.reload();
  await shows(page, "#diff .added", "margins = [1, 2];");
  await replace(page, "#grammar", "holly 1; language x; rule File = Nope;");
  await shows(page, "#grammar .cm-lintRange-error", "Nope");
  await page.goto(`${address}#damaged`);
  await shows(page, "#notice", "This link cannot be read");
});

onPage("it formats, and says why where it cannot", async (page) => {
  await page.click("#format");
  await shows(page, "#notice", "black and ruff");
  await page.selectOption("#language", "json");
  await shows(page, "#tree", "Object");
  await page.click("#format");
  await shows(page, "#source", '"sides": [4, 4]');
});

onPage("every language starts with a rewrite that works", async (page) => {
  const faults: string[] = [];
  for (const option of await page.locator("#language option").all()) {
    await page.evaluate(() => document.querySelector("#count")?.replaceChildren());
    await page.selectOption("#language", await option.getAttribute("value"));
    await shows(page, "#count", "match");
    const complaints = (await page.locator("#problem, #mistakes").allInnerTexts()).join("");
    if (complaints || (await page.isDisabled("#apply"))) {
      faults.push(`${await option.textContent()}: ${complaints || (await page.innerText("#findings"))}`);
    }
  }
  assert.deepEqual(faults, []);
});

onPage("a text that is too deep gets the parser's own message", async (page) => {
  await replace(page, "#source", "(".repeat(20_000));
  await shows(page, "#mistakes", "deeper than the limit");
  assert.equal(await page.innerText("#notice"), "");
});

onPage("the engine starts again after it has overflowed the stack", async (page) => {
  await page.workers()[0]?.evaluate("self.holly = function again() { again(); }; 0");
  await replace(page, "#source", "square(6)");
  await shows(page, "#notice", "nested too deeply");
  await replace(page, "#source", "square(7)");
  await shows(page, "#diff .added", "7 * 7");
  assert.equal(await page.innerText("#notice"), "");
});

onPage("a key in a megabyte lexes and draws little", async (page) => {
  const functions = Array.from({ length: 30_000 }, (_, i) => `def f${i}(a):\n    return g(a, ${i})\n`);
  await replace(page, "#source", functions.join(""));
  await shows(page, "#tree", "f29999");
  await page.keyboard.type("fresh");
  await shows(page, "#tree", "Namefresh");
  assert.match(await page.innerText("#cost"), /lexed \d{1,3} of 1,\d{3},\d{3} bytes/);
  assert.ok((await page.locator("#tree .row").count()) < 500);
});

onPage(
  "it fits a phone",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    await screenshot(page, "phone");
  },
  375,
);
