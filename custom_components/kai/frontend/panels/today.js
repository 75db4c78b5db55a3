// Today at the coast. Its chart is also a slider, which reads out any moment of the day.

/** @import { Day, Host, Overview } from "../types.js" */
import { fill, h, icon } from "../dom.js";
import { LABELS } from "../labels.js";
import { Chart } from "./chart.js";
import { hourly, valueAt } from "./day.js";

const WORDS = LABELS.today;
const STEP_S = 900;

export class Today {
  #host;
  #heading = h("header");
  #readings = h("dl", { class: "readings" });
  #plot = h("div");
  #slider = h("input", { type: "range", step: STEP_S, "aria-label": WORDS.chart });
  #legend = h("div", { class: "legend" });
  /** @type {Day | undefined} */
  #day;
  /** @type {number | undefined} */
  #chosen;
  /** @type {unknown[]} */
  #drawn = [];
  element = h(
    "div",
    { class: "today" },
    this.#heading,
    this.#readings,
    h("div", { class: "chart" }, this.#plot, this.#slider),
    this.#legend,
  );

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    const slider = this.#slider;
    const choose = (/** @type {number | undefined} */ time) => {
      this.#chosen = time;
      this.#draw();
    };
    slider.addEventListener("input", () => choose(slider.valueAsNumber));
    slider.addEventListener("pointermove", ({ offsetX }) => {
      const steps = (Number(slider.max) - Number(slider.min)) / STEP_S;
      const share = Math.min(1, Math.max(0, offsetX / slider.offsetWidth));
      choose(Number(slider.min) + STEP_S * Math.round(share * steps));
    });
    for (const leaving of ["pointerleave", "blur"]) slider.addEventListener(leaving, () => choose(undefined));
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(this.#plot);
  }

  /** @param {Overview} overview */
  show({ today }) {
    this.#day = today;
    this.element.hidden = !today;
    this.#draw();
  }

  #draw() {
    const [day, width, now] = [this.#day, this.#plot.clientWidth, 60 * Math.floor(Date.now() / 60_000)];
    const inputs = [day, width, now, this.#chosen];
    if (!day || !width || inputs.every((input, index) => input === this.#drawn[index])) return;
    this.#drawn = inputs;
    const formats = this.#host.formats();
    const clock = (/** @type {number} */ at) => formats.clock(new Date(at * 1000), { timeZone: day.zone });
    const time = this.#chosen ?? now;
    const moment = this.#chosen === undefined ? `${WORDS.now}, ${clock(now)}` : clock(time);
    const readings = this.#read(day, time);
    fill(this.#heading, h("h3", {}, day.tide?.station ?? day.place), h("span", {}, moment));
    fill(
      this.#readings,
      ...readings.map(([name, value, more]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, value, h("small", {}, more))),
      ),
    );
    fill(this.#plot, new Chart(day, width, formats).draw(now, this.#chosen));
    Object.assign(this.#slider, { min: day.start, max: day.end, value: time });
    this.#slider.ariaValueText = [moment, ...readings.map((parts) => parts.join(" "))].join(", ");
    this.#drawLegend(day, clock);
  }

  /**
   * Returns each reading at a moment: its name, its value, and what else there is to say.
   * @param {Day} day
   * @param {number} time
   */
  #read(day, time) {
    const formats = this.#host.formats();
    const tide = valueAt(day.tide?.heights ?? [], time);
    const [wind, gust, temperature] = /** @type {const} */ (["wind", "gust", "temperature"]).map((quantity) =>
      valueAt(hourly(day, quantity), time),
    );
    const bearing = day.hours.filter((hour) => hour.time <= time).at(-1)?.bearing;
    const from = bearing == null ? "" : WORDS.compass[Math.round(bearing / 45) % 8];
    const readings = [
      tide && [
        WORDS.tide,
        `${formats.number(tide.value, 1)} ${day.tide?.unit}`,
        tide.isRising ? WORDS.rising : WORDS.falling,
      ],
      wind && [
        WORDS.wind,
        `${formats.number(wind.value)} ${day.wind_unit}`,
        [from, gust && WORDS.gusts(formats.number(gust.value))].filter(Boolean).join(", "),
      ],
      temperature && [WORDS.temperature, `${formats.number(temperature.value)} ${day.temperature_unit}`, ""],
    ];
    return readings.filter((reading) => reading !== undefined);
  }

  /**
   * @param {Day} day
   * @param {(time: number) => string} clock
   */
  #drawLegend(day, clock) {
    /** @type {(name: string, label: string, text: string) => HTMLElement} */
    const entry = (name, label, text) =>
      h("li", { class: name }, icon(name), h("span", {}, `${label} `, h("b", {}, text)));
    const turns = day.tide?.turns.map((it) => `${WORDS[it.type]} ${clock(it.time)}, ${it.height} ${day.tide?.unit}.`);
    const sources = [day.tide && WORDS.sources[day.tide.source], day.hours.length > 0 && WORDS.sources.weather];
    fill(
      this.#legend,
      h("p", { class: "unseen" }, turns?.join(" ")),
      h(
        "ul",
        {},
        day.sunrise !== null && entry("weather-sunset-up", WORDS.sunrise, clock(day.sunrise)),
        day.sunset !== null && entry("weather-sunset-down", WORDS.sunset, clock(day.sunset)),
        day.hours.length > 0 && entry("navigation", WORDS.wind, day.wind_unit),
        day.golden_hours.length > 0 &&
          entry("square-rounded", WORDS.golden, day.golden_hours.map((hour) => hour.map(clock).join("–")).join(", ")),
      ),
      h("small", {}, sources.filter(Boolean).join(" · ")),
    );
  }
}
