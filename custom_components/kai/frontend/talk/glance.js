// An answer's card, as the stick shows it: a title, an icon, lines with gold figures, and perhaps a curve.

/** @import { Card, Curve } from "../types.js" */
import { ART } from "../assets.js";
import { h, svg } from "../dom.js";
import { picture } from "./whale.js";

const FIGURE = /((?:(?<=\s|^)[-−])?\d+(?:[.,:]\d+)*(?:%|°[CF]?)?)/;
const TOP = 255;
// A label this near an edge, in percent, would be cut off if it were centred on its point.
const EDGE = 9;

/** @param {Card} card */
export function glance({ icon, title, lines, curve }) {
  const rows = lines.map((line) =>
    h("li", {}, ...line.split(FIGURE).map((part, index) => (index % 2 ? h("b", {}, part) : part))),
  );
  return h(
    "section",
    { class: curve ? "glance charted" : "glance" },
    h("header", {}, picture(ART.icons[icon]), h("h3", {}, title), curve && h("ul", {}, rows.shift())),
    curve && chart(curve),
    h("ul", {}, ...rows),
  );
}

/**
 * The lines say all that the curve does, so a screen reader skips it.
 * @param {Curve} curve
 */
function chart({ points, now, marks }) {
  const last = Math.max(1, points.length - 1);
  const line = `M${points.map((height, index) => `${index},${TOP - height}`).join("L")}`;
  /** @type {(index: number, kind: string, label?: HTMLElement) => HTMLElement} */
  const pin = (index, kind, label) => {
    const element = h("span", { class: kind }, label);
    element.style.left = `${(100 * index) / last}%`;
    element.style.setProperty("--height", `${(100 * (points[index] ?? 0)) / TOP}%`);
    return element;
  };
  const pins = marks.map(([index, label]) => {
    const [before = 0, here = 0, after = 0] = [-4, 0, 4].map((step) => points[index + step] ?? points[index]);
    const percent = (100 * index) / last;
    const side = percent < EDGE ? "first" : percent > 100 - EDGE ? "last" : "";
    return pin(index, `mark ${2 * here >= before + after ? "peak" : "trough"} ${side}`, h("span", {}, label));
  });
  return h(
    "div",
    { class: "curve", "aria-hidden": "true" },
    svg(
      "svg",
      { viewBox: `0 0 ${last} ${TOP}`, preserveAspectRatio: "none" },
      svg("path", { class: "water", d: `${line}V${TOP * 1.1}H0Z` }),
      svg("path", { class: "surface", d: line }),
    ),
    ...pins,
    now !== null && pin(now, "present"),
  );
}
