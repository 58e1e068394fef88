// The checks behind `.ci/pages`. The argument is a folder with the sites `html` and `markdown`.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const work = process.argv[2];
const PHONE = { width: 390, height: 800 };
const LEAST_POINTS = 8;
const TAB_STOPS = 25;
// Printing takes seconds, so these get every sheet and the rest get one.
const PRINTED_EVERY_WAY = ["purchasing/purchase.html", "awkward/branches.html", "awkward/texts.html"];

const filesOf = (site, extension) =>
  fs.readdirSync(path.join(work, site), { recursive: true }).filter((name) => name.endsWith(extension)).sort();
const urlOf = (name) => pathToFileURL(path.join(work, "html", name)).href;
const unfold = (page, open) =>
  page.evaluate((open) => document.querySelectorAll("details").forEach((each) => (each.open = open)), open);

// Each check returns what is wrong, in words.
const checks = {
  async width(page) {
    return page.evaluate(() => {
      const faults = [];
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} px wide`);
      for (const cell of document.querySelectorAll("th, td")) {
        const text = cell.firstChild;
        const word = text?.nodeType === Node.TEXT_NODE && /[A-Za-z]{4,}/.exec(text.data);
        if (!word) continue;
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(`a table breaks the word "${word[0]}"`);
      }
      return faults;
    });
  },

  async links(page) {
    const { ids, links } = await page.evaluate(() => ({
      ids: [...document.querySelectorAll("[id]")].map((each) => each.id),
      links: [...document.links].map((each) => each.href),
    }));
    const faults = new Set(ids).size < ids.length ? ["an id is used twice"] : [];
    for (const link of new Set(links)) {
      const url = new URL(link);
      if (["http:", "https:", "mailto:"].includes(url.protocol)) continue;
      const lands = url.hash ? ids.includes(url.hash.slice(1)) : url.protocol === "file:" && fs.existsSync(url);
      if (!lands) faults.push(`${link} leads nowhere`);
    }
    return faults;
  },

  async content(page) {
    return page.evaluate(() => {
      const active = "script, img, iframe, object, embed, form, link, svg, main style";
      const faults = [...document.querySelectorAll(active)].map((each) => `it has a <${each.localName}>`);
      for (const each of document.querySelectorAll("main *")) {
        if (each.getAttributeNames().some((name) => name.startsWith("on"))) faults.push("it has a handler");
      }
      if (document.querySelector(".prose :is(h1, h2, h3, .card)")) faults.push("a text swallows what follows it");
      return faults;
    });
  },

  async focus(page) {
    const stops = await page.locator("a[href], summary, [tabindex]").count();
    for (let stop = 0; stop < Math.min(stops, TAB_STOPS); stop++) {
      await page.keyboard.press("Tab");
      const unmarked = await page.evaluate(() => {
        const { outlineStyle, outlineWidth } = getComputedStyle(document.activeElement);
        return outlineStyle === "none" || parseFloat(outlineWidth) < 2 ? document.activeElement.outerHTML : null;
      });
      if (unmarked) return [`focus does not show on ${unmarked.slice(0, 100)}`];
    }
    return [];
  },

  async contrast(page) {
    await page.evaluate(require("axe-core").source);
    // axe cannot read text on a gradient, and takes long over rows that are all alike.
    await page.addStyleTag({ content: ".scroll { background: none } :is(.card, li):nth-child(n + 16) { display: none }" });
    const faults = [];
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const rules = ["color-contrast", "link-name", "link-in-text-block", "scrollable-region-focusable"];
      const { violations, passes } = await page.evaluate((runOnly) => axe.run({ runOnly, selectors: false }), rules);
      for (const { id, nodes } of violations) faults.push(`${colorScheme}: ${id} in ${nodes[0].html.slice(0, 100)}`);
      if (!passes.some(({ id }) => id === "color-contrast")) faults.push(`${colorScheme}: no contrast was measured`);
    }
    return faults;
  },
};

async function print(page, name) {
  const sheets = [{ format: "A4", landscape: false }];
  if (PRINTED_EVERY_WAY.includes(name)) {
    sheets.push({ format: "A4", landscape: true }, { format: "Letter", landscape: false }, { format: "Letter", landscape: true });
  }
  const folded = await page.evaluate(() =>
    [...document.querySelectorAll("details")].map((each) => each.textContent.match(/[A-Za-z0-9]{1,20}/g).at(-1)));
  const faults = [];
  for (const sheet of sheets) {
    const pdf = path.join(work, "printed.pdf");
    await page.pdf({ path: pdf, ...sheet });
    const words = execFileSync("pdftotext", ["-bbox", pdf, "-"], { encoding: "utf8", maxBuffer: 1 << 28 });
    const label = `${sheet.format}${sheet.landscape ? ", landscape" : ""}`;
    const width = Number(/<page width="([\d.]+)"/.exec(words)[1]);
    const boxes = words.matchAll(/yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">([A-Za-z]{3,})</g);
    for (const [, top, right, bottom, word] of boxes) {
      if (bottom - top < LEAST_POINTS) faults.push(`${label}: "${word}" is ${(bottom - top).toFixed(1)} pt high`);
      if (right > width - 30) faults.push(`${label}: "${word}" runs off the sheet`);
    }
    const text = words.replace(/<[^>]*>|\s/g, "");
    for (const word of folded) if (!text.includes(word)) faults.push(`${label}: the folded "${word}" is not printed`);
  }
  return faults;
}

// Mermaid itself must draw each diagram, with the words of every label.
async function mermaid(page, name) {
  const source = fs.readFileSync(path.join(work, "markdown", name), "utf8");
  const diagrams = [...source.matchAll(/^```mermaid\n(.*?)^```$/gms)].map((match) => match[1]);
  return page.evaluate(async (diagrams) => {
    const faults = [];
    const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
    for (const diagram of diagrams) {
      document.body.innerHTML = (await mermaid.render("diagram", diagram)).svg;
      const shown = letters(document.body.textContent);
      for (const [, label] of diagram.matchAll(/"(.*?)"/g)) {
        const words = label.replaceAll("<br>", "").replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
        if (!shown.includes(letters(words))) faults.push(`Mermaid loses "${words}"`);
      }
    }
    return faults;
  }, diagrams.slice(0, 3));
}

async function main() {
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"];
  const args = ["--no-first-run", ...quiet.map((name) => `--disable-${name}`)];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const context = await browser.newContext({ viewport: PHONE, offline: true });
  const report = (name, faults) => {
    console.log(`${faults.length ? "FAILED" : "ok"} ${name}`);
    for (const fault of [...new Set(faults)].slice(0, 10)) console.log(`    ${fault}`);
    if (faults.length) process.exitCode = 1;
  };

  for (const name of filesOf("html", ".html")) {
    const [page, faults] = [await context.newPage(), []];
    page.on("request", (request) => request.url() !== urlOf(name) && faults.push(`it loads ${request.url()}`));
    // A request that the page's own policy stops shows only here.
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(urlOf(name));
    faults.push(...(await print(page, name)));
    await unfold(page, true);
    for (const check of Object.values(checks)) faults.push(...(await check(page)));
    report(name, faults);
    await page.close();
  }

  const page = await context.newPage();
  await page.addScriptTag({ path: path.join(work, "node_modules/mermaid/dist/mermaid.min.js") });
  for (const name of filesOf("markdown", ".md")) report(name, await mermaid(page, name));
  await browser.close();
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
