// Fails if the page uses anything that one of the oldest supported browsers lacks, by MDN's data.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { parse, walk } from "css-tree";
import ts from "typescript";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** docs/hosting.md names these. */
const OLDEST = { safari: 15, safari_ios: 15, chrome: 94, firefox: 94 };
/** What a browser may lack, and why the page works all the same. */
const EXCUSED = {
  "dialog.js imitates dialogs": ["showModal", "close", "backdrop"],
  "Share and Full screen are offered only where they exist": [
    "share",
    "fullscreenEnabled",
    "fullscreenElement",
    "requestFullscreen",
  ],
  "the screen may lock, and the page comes back from that": ["wakeLock", "request", "release"],
  "the browser's own focus ring is drawn": ["focus-visible"],
  "it is only polish": ["cursor", "scale", "text-wrap", "forced-color-adjust", "-webkit-tap-highlight-color"],
  "it is written with and without a prefix": ["user-select"],
};
/** MDN does not list units by name, so these are the ones known to be old enough. */
const UNITS = ["px", "em", "rem", "ch", "fr", "vw", "vh", "vmin", "vmax", "s", "ms", "deg"];

const WEB = resolve(import.meta.dirname, "../../server/web");
const excused = Object.values(EXCUSED).flat();
const faults = new Set();

/** Notes a fault if MDN's `feature`, which is called `name` in `file`, is missing from any of the browsers. */
function check(file, name, feature) {
  if (!feature?.__compat || excused.includes(name)) return;
  for (const [browser, oldest] of Object.entries(OLDEST)) {
    const has = ({ version_added, prefix, alternative_name, flags }) =>
      !prefix && !alternative_name && !flags && Number.parseFloat(`${version_added}`.replace("≤", "")) <= oldest;
    if (![feature.__compat.support[browser]].flat().some(has))
      faults.add(`${file}: ${browser} ${oldest} lacks ${name}`);
  }
}

/** The names of the interfaces that `type` is, or inherits from. */
function interfacesOf(type) {
  const others = type.isUnion() ? type.types : ((type.target ?? type).getBaseTypes() ?? []);
  return [type.symbol?.name.replace(/^Readonly|Constructor$/, ""), ...others.flatMap(interfacesOf)];
}

function checkScript(source, checker) {
  const isBuiltIn = (node) =>
    checker.getSymbolAtLocation(node)?.declarations?.some((it) => it.getSourceFile().hasNoDefaultLib);
  const visit = (node) => {
    const { text: name, parent } = node;
    if (ts.isIdentifier(node) && isBuiltIn(node)) {
      const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
      const owner =
        isMember && checker.getApparentType(checker.getTypeAtLocation(parent.expression).getNonNullableType());
      const homes = owner
        ? interfacesOf(owner).map((it) => api[it] ?? javascript.builtins[it])
        : [api, api.Window, javascript.builtins];
      const key = name.startsWith("on") ? `${name.slice(2)}_event` : `${name}_static`;
      check(source.fileName, name, homes.map((home) => home?.[name] ?? home?.[key]).find(Boolean));
    } else if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) {
      // A string may be a selector.
      for (const [, pseudo] of name.matchAll(/:([a-z-]+)/g)) check(source.fileName, pseudo, css.selectors[pseudo]);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
}

function checkStyles(file) {
  const types = [css.types, ...Object.values(css.types)];
  walk(parse(readFileSync(file, "utf8"), { parseCustomProperty: true }), function (node) {
    const { type, name, property, unit } = node;
    if ((type === "Atrule" && name === "supports") || excused.includes(property)) return walk.skip;
    if (type === "Atrule") check(file, name, css["at-rules"][name]);
    if (type === "Declaration") check(file, property, css.properties[property]);
    if (type === "Identifier") check(file, name, css.properties[this.declaration?.property]?.[name]);
    if (type === "Function") check(file, name, types.find((it) => it[name])?.[name]);
    if (type.startsWith("Pseudo")) check(file, name, css.selectors[name]);
    if (type === "Dimension" && !UNITS.includes(unit)) faults.add(`${file}: the unit ${unit} may be too new`);
    // A rule inside another is left unparsed, or has an ampersand.
    if (type === "Raw" || type === "NestingSelector") check(file, "nesting", css.selectors.nesting);
  });
}

const scripts = ts.sys.readDirectory(WEB, [".js"]);
const options = { allowJs: true, target: ts.ScriptTarget.ESNext };
const program = ts.createProgram(ts.sys.readDirectory(WEB, [".js", ".ts"]), options);
for (const file of scripts) checkScript(program.getSourceFile(file), program.getTypeChecker());
ts.sys.readDirectory(WEB, [".css"]).forEach(checkStyles);
for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
