// Opens a page in Chromium with no network, and prints what a reader would find there.
// usage: node look-at-page.mjs FOLDER_WITH_NODE_MODULES CHROMIUM FILE
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [modules, executablePath, file] = process.argv.slice(2);
const { chromium } = createRequire(modules + "/")("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ offline: true });
const requests = [];
const problems = [];
page.on("request", (request) => requests.push(request.url()));
page.on("console", (message) => problems.push(message.text()));
await page.goto(pathToFileURL(file).href);

const seen = await page.evaluate(() => ({
  text: document.body.innerText,
  elements: [...new Set([...document.querySelectorAll("*")].map((element) => element.localName))],
  imageWidths: [...document.images].map((image) => image.naturalWidth),
  firstBytes: [...document.querySelectorAll("mark.first")].map((mark) => mark.textContent),
  plotWidths: [...document.querySelectorAll("path.error")].map((path) => path.getBoundingClientRect().width),
  divergedMarks: document.querySelectorAll("rect.diverged").length,
  deadLinks: [...document.links].filter((link) => !document.getElementById(link.hash.slice(1))).length,
}));
await page.setViewportSize({ width: 400, height: 800 });
const overflowsAPhone = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
await browser.close();
const fetched = requests.filter((url) => !url.startsWith("data:")).slice(1);
console.log(JSON.stringify({ ...seen, overflowsAPhone, fetched, problems }));
