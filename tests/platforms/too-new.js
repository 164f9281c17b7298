/**
 * Lists what the scripts and styles in a folder use that one of the oldest browsers lacks, by MDN's
 * tables. TypeScript says to which interface each name belongs.
 *
 *     node tests/platforms/too-new.js static
 */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import * as css from "css-tree";
import ts from "typescript";

const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** As docs/platforms.md, templates/common/old_browser.html and static/common/old-browser.js have them. */
const OLDEST = { safari: 16.2, safari_ios: 16.2, chrome: 111, firefox: 121 };

/** A browser without these only looks plainer, or the code asks before it uses them. */
const DISPENSABLE = new Set([
  ...["cursor", "scrollbar-width", "text-wrap", "safe", "subgrid", "lh", "inline-end"],
  ...["-webkit-tap-highlight-color", "-webkit-touch-callout", "-webkit-text-size-adjust"],
  ...["page", "exact", "avoid"], // Margins, colours and breaks in print
  ...["fullscreenEnabled", "fullscreenElement", "requestFullscreen", "exitFullscreen"],
  ...["ClipboardItem", "write"], // Copying an image
]);

/**
 * @param {any} feature a row of the tables, if there is one
 * @param {string} [prefix] under which it is used too
 * @returns {string[]} the browsers that lack it
 */
function lacking(feature, prefix) {
  const support = feature?.__compat?.support;
  /** @param {string} browser */
  const has = (browser) =>
    [support[browser]].flat().some((way) => {
      const isOurs = !way.flags && !way.alternative_name && [undefined, prefix].includes(way.prefix);
      return isOurs && parseFloat(String(way.version_added).replace("≤", "")) <= OLDEST[browser];
    });
  return support ? Object.keys(OLDEST).filter((browser) => !has(browser)) : [];
}

/**
 * The row of a standard name. An interface inherits, and the DOM's types split some into mixins.
 * @param {ts.Type} type
 * @param {string} name
 * @param {string} owner the variable before the dot, as in `URL.canParse`
 */
function memberRow(type, name, owner) {
  const { api, javascript } = tables;
  const kind = type.symbol?.name.replace(/^Readonly/, "") ?? "";
  const own = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name];
  const row = own ?? api[kind]?.[name] ?? javascript.builtins[kind]?.[name];
  const bases = (type.isUnion() ? type.types : (type.target ?? type).getBaseTypes?.()) ?? [];
  return row ?? bases.map((base) => memberRow(base, name, "")).find(Boolean);
}

/** @param {string[]} files */
function* inScripts(files) {
  const options = { allowJs: true, module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const program = ts.createProgram(files, { ...options, strict: true, types: [] });
  const checker = program.getTypeChecker();

  /** @param {ts.Identifier} node */
  function rowOf(node) {
    const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
    if (!declarations.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()))) {
      return undefined;
    }
    const { parent, text } = node;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) {
      return tables.api[text] ?? tables.api.Window[text] ?? tables.javascript.builtins[text];
    }
    const type = checker.getTypeAtLocation(parent.expression).getNonNullableType();
    return memberRow(checker.getApparentType(type), text, parent.expression.getText());
  }

  /** @param {ts.Node} node */
  function* walk(node) {
    const browsers = ts.isIdentifier(node) ? lacking(rowOf(node)) : [];
    if (browsers.length) {
      const file = node.getSourceFile();
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      yield { file: file.fileName, line: line + 1, name: node.getText(), browsers };
    }
    const children = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children) yield* walk(child);
  }

  for (const file of files) yield* walk(program.getSourceFile(file));
}

/**
 * @param {any} node
 * @param {string} property of the declaration that holds it
 */
function styleRow({ type, name, unit, property: own }, property) {
  const { properties, selectors, types, "at-rules": rules } = tables.css;
  if (type === "Declaration") return properties[own];
  if (type === "Identifier") return properties[property]?.[name];
  if (type === "Function") return types[name] ?? types.color[name];
  if (type === "Dimension") return types.length[unit];
  if (type === "Atrule") return rules[name];
  if (type === "NestingSelector") return selectors.nesting;
  if (type === "FeatureRange") return rules.media.range_syntax;
  return type.startsWith("Pseudo") ? selectors[name] : undefined;
}

/** @param {string} file */
function inStyles(file) {
  const found = [];
  css.walk(css.parse(readFileSync(file, "utf8"), { positions: true }), function (node) {
    const property = (this.declaration ?? node).property;
    const twin = this.block?.children.some((each) => each.property === `-webkit-${property}`);
    const isPrefixed = twin || property?.startsWith("-webkit-");
    const browsers = lacking(styleRow(node, property), isPrefixed ? "-webkit-" : undefined);
    const name = node.property ?? node.name ?? node.unit ?? node.type;
    if (browsers.length && !DISPENSABLE.has(property)) {
      found.push({ file, line: node.loc.start.line, name, browsers });
    }
  });
  return found;
}

const [folder] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const faults = [
  ...inScripts(files.filter((file) => file.endsWith(".js"))),
  ...files.filter((file) => file.endsWith(".css")).flatMap(inStyles),
].filter(({ name }) => !DISPENSABLE.has(name));
for (const { file, line, name, browsers } of faults) {
  const versions = browsers.map((browser) => `${browser} ${OLDEST[browser]}`);
  console.log(`${file}:${line}: ${name} is not in ${versions.join(", ")}`);
}
process.exitCode = faults.length ? 1 : 0;
