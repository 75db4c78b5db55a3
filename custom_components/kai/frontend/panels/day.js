// Reading a day's data at any moment. It is pure.

/** @import { Day } from "../types.js" */

/** @typedef {[number, number][]} Series Unix times and values, in order. */

/**
 * @param {Day} day
 * @param {"wind" | "gust" | "temperature"} quantity
 * @returns {Series}
 */
export function hourly(day, quantity) {
  return day.hours.flatMap((hour) => {
    const value = hour[quantity];
    return value === null ? [] : [/** @type {[number, number]} */ ([hour.time, value])];
  });
}

/**
 * Returns the value at a moment and whether it is rising, or nothing outside the series.
 * @param {Series} series
 * @param {number} time
 */
export function valueAt(series, time) {
  const index = series.findIndex(([at], place) => place > 0 && at >= time);
  const [before, after] = [series[index - 1], series[index]];
  if (!before || !after || time < before[0]) return undefined;
  const change = after[1] - before[1];
  return { value: before[1] + (change * (time - before[0])) / (after[0] - before[0]), isRising: change > 0 };
}

/**
 * Returns the stretches in which the sun is down. Near the poles it may not rise or set.
 * @param {Day} day
 * @returns {[number, number][]}
 */
export function nights({ start, end, sunrise, sunset, sun_is_up_at_noon }) {
  if (sunrise === null && sunset === null) return sun_is_up_at_noon ? [] : [[start, end]];
  /** @type {[number, number][]} */
  const stretches = [
    [start, sunrise ?? start],
    [sunset ?? end, end],
  ];
  return stretches.filter(([from, to]) => from < to);
}
