// Markdown that may have come from the web. Home Assistant's own element would load its images.
// This builds a few kinds of element and nothing else: markup stays text, and an image becomes a link.

/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";

// Each repetition is bounded, so that no text takes long to match.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]()#|!<>.-])/,
    /`(?<code>[^`]{1,500})`/,
    /!?\[(?<label>[^[\]]{0,500})\]\((?<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})(?: "[^"]{0,200}")?\)/,
    /<(?<bracketed>https?:\/\/[^\s<>]{1,2000})>/,
    /(?<bare>https?:\/\/(?:[^\s<>()]|\([^\s<>()]{0,200}\)){0,2000}(?:[^\s<>().,;:!?\]'"*]|\([^\s<>()]{0,200}\)))/,
    /\*\*(?<strong>\S.{0,500}?)\*\*/,
    /\B\*(?<starred>[^\s*][^*]{0,500})\*\B/,
    /\b_(?<underscored>[^\s_][^_]{0,500})_\b/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
const FENCE = /^\s*```/;
const HEADING = /^#{1,6}\s+/;
const ITEM = /^(\s*)(?:[-*+]|(\d{1,9})[.)])\s+/;
const QUOTE = /^>\s?/;
const RULE = /^(?:-{3,}|\*{3,}|_{3,})\s*$/;
const TABLE_ROW = /^\s*\|/;
const TABLE_RULE = /^[\s|:-]+$/;
const BLOCK_STARTS = [FENCE, HEADING, ITEM, QUOTE, RULE, TABLE_ROW, /^\s*$/];

/** @param {string} text */
export function markdown(text) {
  const lines = text.split(/\r?\n/);
  /** @type {Child[]} */
  const blocks = [];
  while (lines.length) blocks.push(takeBlock(lines));
  return blocks;
}

/**
 * Removes the lines of one block, and returns it.
 * @param {string[]} lines
 * @returns {Child}
 */
function takeBlock(lines) {
  const [first = ""] = lines;
  const takeWhile = (/** @type {(line: string) => boolean} */ test) => {
    const end = lines.findIndex((line) => !test(line));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  if (QUOTE.test(first)) {
    const quoted = takeWhile((line) => QUOTE.test(line)).map((line) => line.replace(QUOTE, ""));
    return h("blockquote", {}, ...inline(quoted.join(" ")));
  }
  if (TABLE_ROW.test(first)) return table(takeWhile((line) => TABLE_ROW.test(line)));
  if (ITEM.test(first)) return list(takeWhile((line) => ITEM.test(line) || /^\s+\S/.test(line)));
  lines.shift();
  if (!first.trim()) return null;
  if (RULE.test(first)) return h("hr");
  if (HEADING.test(first)) return h("h4", {}, ...inline(first.replace(HEADING, "")));
  if (FENCE.test(first)) {
    const code = takeWhile((line) => !FENCE.test(line));
    lines.shift();
    return h("pre", {}, code.join("\n"));
  }
  const rest = takeWhile((line) => !BLOCK_STARTS.some((start) => start.test(line)));
  return h("p", {}, ...inline([first, ...rest].join("\n")));
}

/** @param {string[]} lines An indented item goes in a list of its own, one level deep. */
function list(lines) {
  const start = (/** @type {string | undefined} */ number) => (number ? h("ol", { start: number }) : h("ul"));
  const [, margin = "", number] = ITEM.exec(lines[0] ?? "") ?? [];
  const outer = start(number);
  for (const line of lines) {
    const [marker, indent = "", ordinal] = ITEM.exec(line) ?? [];
    const content = /** @type {(Node | string)[]} */ (inline(line.slice(marker?.length).trim()));
    const last = outer.lastElementChild;
    if (!marker) last?.append(" ", ...content);
    else if (!last || indent.length <= margin.length) outer.append(h("li", {}, ...content));
    else (last.querySelector("ul, ol") ?? last.appendChild(start(ordinal))).append(h("li", {}, ...content));
  }
  return outer;
}

/** @param {string[]} lines */
function table(lines) {
  const rows = lines
    .filter((line, index) => index !== 1 || !TABLE_RULE.test(line))
    .map((line, index) => {
      const cells = line
        .trim()
        .replace(/^\||\|$/g, "")
        .split("|");
      return h("tr", {}, ...cells.map((cell) => h(index ? "td" : "th", {}, ...inline(cell.trim()))));
    });
  return h("table", {}, ...rows);
}

/**
 * @param {string} text
 * @returns {Child[]}
 */
function inline(text) {
  const parts = [];
  let at = 0;
  for (const match of text.matchAll(INLINE)) {
    parts.push(text.slice(at, match.index), span(match.groups ?? {}));
    at = match.index + match[0].length;
  }
  return [...parts, text.slice(at)];
}

/** @param {Record<string, string | undefined>} groups */
function span({ escaped, code, label, target, bracketed, bare, strong, starred, underscored }) {
  const address = target ?? bracketed ?? bare;
  if (address) return link(address, label || address);
  if (code) return h("code", {}, code);
  return escaped ?? h(strong ? "strong" : "em", {}, ...inline(strong ?? starred ?? underscored ?? ""));
}

/**
 * @param {string} address
 * @param {string} label
 */
function link(address, label) {
  if (!/^https?:\/\//i.test(address)) return label;
  return h("a", { href: address, title: address, target: "_blank", rel: "noopener noreferrer" }, label);
}
