import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../src/host/paths";
import { allPages } from "./snippets";

const prose = (file) => readFileSync(file, "utf8").replace(/^ *```[^]*?^ *```/gm, "");

/** As GitHub names them. */
function anchorsOf(file) {
  return [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function linksOf(page) {
  return [...prose(join(packageRoot, page)).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
}

test.each(allPages())("the links of %s lead somewhere", (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const file = join(packageRoot, path ? join(dirname(page), path) : page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README links every page", () => {
  const pages = allPages().filter((page) => page.startsWith("docs"));
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(pages));
});
