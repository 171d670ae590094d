// A study's median curves, and the spread of each measure.
/* exported showStudy */

/**
 * @typedef {{name: string, values: number[], quartiles: number[], published: number | null}} Strip
 * @typedef {{curves: Series[][], spreads: Strip[][]}} StudyCharts
 */

const STRIP = { height: 48, edge: 14, bottom: 22 };

/** @param {StudyCharts} study */
function showStudy({ curves, spreads }) {
  document.querySelectorAll(".chart.curves").forEach((box, place) => {
    if (box instanceof HTMLElement) lineChart(box, curves[place]);
  });
  document.querySelectorAll(".chart.strips").forEach((box, place) => {
    const draw = () =>
      box.replaceChildren(stripChart(spreads[place], Math.max(box.clientWidth, 100)));
    draw();
    onResize(box, draw);
  });
}

/**
 * A row for each setting: a dot for each run, a box over the middle half, and the published value.
 * @param {Strip[]} strips
 * @param {number} width
 */
function stripChart(strips, width) {
  const floor = strips.length * STRIP.height;
  const all = strips.flatMap(({ values, published }) => values.concat(published ?? []));
  const x = axis(all, STRIP.edge, width - STRIP.edge, {
    spacing: 60,
    whole: all.every(Number.isInteger),
  });
  const picture = svg("svg", { width, height: floor + STRIP.bottom });
  for (const tick of x.ticks) {
    picture.append(svg("path", { class: "grid", d: `M${x.at(tick)} 0V${floor}` }));
    picture.append(svg("text", { x: x.at(tick), y: floor + 15 }, figure(tick)));
  }
  strips.forEach(({ name, values, quartiles: [low, median, high], published }, row) => {
    const [top, middle] = [row * STRIP.height, row * STRIP.height + 29];
    // The golden ratio scatters equal values evenly over the row.
    const dots = values.map(
      (value, run) => `M${x.at(value).toFixed(1)} ${middle - 6 + 12 * ((0.5 + run * 0.618) % 1)}h0`,
    );
    const figures = `median ${figure(median)}${published === null ? "" : ` · paper ${figure(published)}`}`;
    const group = svg(
      "g",
      { class: `strip ink-${row % INKS}` },
      svg("text", { class: "name", x: 0, y: top + 13 }, name, svg("tspan", { dx: 8 }, figures)),
      svg("rect", {
        class: "spread",
        x: x.at(low),
        y: middle - 9,
        width: x.at(high) - x.at(low),
        height: 18,
      }),
      svg("path", { class: "median", d: `M${x.at(median)} ${middle - 10}v20` }),
      svg("path", { class: "runs", d: dots.join("") }),
    );
    if (published !== null)
      group.append(
        svg("path", { class: "published", d: `M${x.at(published)} ${middle - 8}l7 8l-7 8l-7-8Z` }),
      );
    picture.append(group);
  });
  return picture;
}
