// The day's chart: the tide, or inland the temperature, over night, the golden hours and the wind.

/** @import { Formats } from "../formats.js" */
/** @import { Day } from "../types.js" */
/** @import { Series } from "./day.js" */
import { svg } from "../dom.js";
import { LABELS } from "../labels.js";
import { hourly, nights, valueAt } from "./day.js";

const HOUR_S = 3600;
// Pixels from the top.
const CURVE = { top: 44, bottom: 116, floor: 156 };
const WIND = { arrow: 174, speed: 199, floor: 208 };
const HEIGHT = 228;
// Half the width of a label, which must stay inside the chart.
const LABEL_MARGIN = 27;

export class Chart {
  #day;
  #width;
  #formats;
  #series;
  #low;
  #range;

  /**
   * @param {Day} day
   * @param {number} width In pixels. The chart is drawn at its size, so that its text is never scaled.
   * @param {Formats} formats
   */
  constructor(day, width, formats) {
    this.#day = day;
    this.#width = width;
    this.#formats = formats;
    this.#series = day.tide?.heights ?? hourly(day, "temperature");
    const values = this.#series.map(([, value]) => value);
    this.#low = Math.min(...values);
    this.#range = Math.max(...values) - this.#low || 1;
  }

  /**
   * @param {number} now
   * @param {number | undefined} chosen The moment that the user points at.
   */
  draw(now, chosen) {
    const day = this.#day;
    return svg(
      "svg",
      { width: this.#width, height: HEIGHT, class: day.tide ? "" : "inland", "aria-hidden": "true" },
      this.#band("daylight", [day.start, day.end]),
      ...nights(day).map((stretch) => this.#band("night", stretch)),
      ...day.golden_hours.map((stretch) => this.#band("golden", stretch)),
      ...this.#curve(),
      this.#cursor("present", now),
      chosen !== undefined && this.#cursor("chosen", chosen),
      ...this.#marks(),
      ...this.#wind(),
      ...this.#axis(),
    );
  }

  /** @param {number} time */
  #x(time) {
    const { start, end } = this.#day;
    return (this.#width * (Math.min(end, Math.max(start, time)) - start)) / (end - start);
  }

  /** @param {number} value */
  #y(value) {
    return CURVE.bottom - ((CURVE.bottom - CURVE.top) * (value - this.#low)) / this.#range;
  }

  /**
   * @param {number} time
   * @param {Intl.DateTimeFormatOptions} [changes]
   */
  #clock(time, changes) {
    return this.#formats.clock(new Date(time * 1000), { timeZone: this.#day.zone, ...changes });
  }

  /**
   * @param {string} kind
   * @param {[number, number]} stretch
   */
  #band(kind, [from, to]) {
    return svg("rect", { class: kind, x: this.#x(from), width: this.#x(to) - this.#x(from), height: CURVE.floor });
  }

  #curve() {
    const [first] = this.#series;
    if (!first) return [svg("text", { x: this.#width / 2, y: CURVE.floor / 2 }, LABELS.today.noForecast)];
    const line = `M${this.#series.map(([time, value]) => `${this.#x(time)},${this.#y(value)}`).join("L")}`;
    const water = `${line}V${CURVE.floor}H${this.#x(first[0])}Z`;
    return [svg("path", { class: "water", d: water }), svg("path", { class: "surface", d: line })];
  }

  #marks() {
    const { tide } = this.#day;
    const format = this.#formats;
    const marks = tide
      ? tide.turns.map(({ time, type, height }) => ({
          time,
          value: height,
          isPeak: type === "high",
          label: `${format.number(height, 1)} ${tide.unit}`,
        }))
      : extremes(this.#series).map(([time, value], index) => ({
          time,
          value,
          isPeak: index > 0,
          label: `${format.number(value)}°`,
        }));
    return marks.flatMap(({ time, value, isPeak, label }) => {
      const [cx, cy] = [this.#x(time), this.#y(value)];
      const x = Math.min(this.#width - LABEL_MARGIN, Math.max(LABEL_MARGIN, cx));
      const y = isPeak ? cy - 24 : cy + 19;
      return [
        svg("circle", { class: "turn", cx, cy, r: 3.5 }),
        svg("text", { class: "strong", x, y }, this.#clock(time)),
        svg("text", { x, y: y + 13 }, label),
      ];
    });
  }

  /**
   * @param {string} kind
   * @param {number} time
   */
  #cursor(kind, time) {
    const [x, here] = [this.#x(time), valueAt(this.#series, time)];
    return svg(
      "g",
      { class: kind },
      svg("line", { x1: x, x2: x, y2: CURVE.floor }),
      here && svg("circle", { cx: x, cy: this.#y(here.value), r: 5 }),
    );
  }

  /** Each arrow flies with the wind, and is the stronger the harder that blows. */
  #wind() {
    const every = this.#width < 400 ? 3 : 2;
    const hours = this.#day.hours.filter((hour, index) => index % every === 1 && hour.time < this.#day.end);
    const strongest = Math.max(1, ...hours.map((hour) => hour.wind ?? 0));
    return hours.flatMap(({ time, wind, bearing }) => {
      if (wind === null) return [];
      const x = this.#x(time);
      const transform = `translate(${x} ${WIND.arrow}) rotate(${bearing}) scale(${0.65 + (0.45 * wind) / strongest})`;
      return [
        bearing !== null && svg("path", { class: "arrow", d: "M0 8L-6-7L0-4L6-7Z", transform }),
        svg("text", { class: "strong", x, y: WIND.speed }, this.#formats.number(wind)),
      ];
    });
  }

  #axis() {
    const { start, end } = this.#day;
    const step = (this.#width < 400 ? 6 : 3) * HOUR_S;
    const parts = [svg("line", { class: "rule", x2: this.#width, y1: WIND.floor, y2: WIND.floor })];
    for (let time = start + step; time < end - HOUR_S; time += step) {
      const x = this.#x(time);
      parts.push(
        svg("line", { class: "rule", x1: x, x2: x, y1: WIND.floor, y2: WIND.floor + 4 }),
        svg("text", { x, y: HEIGHT - 3 }, this.#clock(time, { minute: undefined })),
      );
    }
    return parts;
  }
}

/**
 * Returns the lowest point and then the highest.
 * @param {Series} series
 */
function extremes(series) {
  const ranked = [...series].sort((one, other) => one[1] - other[1]);
  return ranked.filter((_, index) => index === 0 || index === ranked.length - 1);
}
