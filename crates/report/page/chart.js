// Line charts by generation, drawn to the width that they have.
/* exported lineChart, axis */

/**
 * `low` and `high` bound a band around the line, and `running` counts the runs that got so far.
 * @typedef {{name: string, x: number[], y: number[], low?: number[], high?: number[], running?: number[]}} Series
 * @typedef {{first: number, name: string, short: string}} Phase
 * @typedef {{x: number, y: number, label: string, choose: () => void}} Dot
 */

const CHART = { height: 250, top: 22, right: 12, bottom: 36, left: 46 };
/** A click or a tap chooses the nearest dot within this many pixels. */
const REACH = 32;
/** How many colours the style has, and how many dashes. */
const INKS = 7;

/**
 * The classes of a line. When the colours come round again, each has another dash.
 * @type {(place: number) => string}
 */
const pen = (place) => `ink-${place % INKS} dash-${(place + Math.floor(place / INKS)) % INKS}`;

/**
 * Round ticks that span `values`, and where a value lies between `from` and `to`.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 * @param {{whole?: boolean, tight?: boolean, spacing?: number}} [options]
 */
function axis(values, from, to, { whole = false, tight = false, spacing = 45 } = {}) {
  let least = values.reduce((a, b) => Math.min(a, b));
  let most = values.reduce((a, b) => Math.max(a, b));
  if (least === most) [least, most] = least > 0 ? [0, most] : [least, most + 1];
  const rough = (most - least) / Math.max(2, Math.abs(to - from) / spacing);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(
    Number(whole),
    power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10),
  );
  const [first, last] = [Math.floor(least / step + 1e-6), Math.ceil(most / step - 1e-6)];
  if (!tight) [least, most] = [first * step, last * step];
  const ticks = Array.from({ length: last - first + 1 }, (_, tick) => (first + tick) * step);
  return {
    ticks: ticks.filter((tick) => tick >= least && tick <= most),
    at: (/** @type {number} */ value) => from + ((value - least) / (most - least)) * (to - from),
  };
}

/**
 * @param {HTMLElement} box
 * @param {Series[]} series
 * @param {{stages?: Phase[], dots?: Dot[]}} [extras]
 */
function lineChart(box, series, { stages = [], dots = [] } = {}) {
  const draw = () => {
    const [width, floor] = [box.clientWidth, CHART.height - CHART.bottom];
    const x = axis(
      series.flatMap((line) => line.x),
      CHART.left,
      width - CHART.right,
      { whole: true, tight: true, spacing: 60 },
    );
    const y = axis(
      series.flatMap(({ y, low, high }) => y.concat(low ?? [], high ?? [])),
      floor,
      CHART.top,
      { spacing: 30 },
    );
    const picture = svg("svg", {
      width,
      height: CHART.height,
      role: "group",
      "aria-label": "A chart by generation",
    });

    (stages.length > 1 ? stages : []).forEach(({ first, name, short }, stage) => {
      const [left, right] = [
        x.at(first),
        stage + 1 < stages.length ? x.at(stages[stage + 1].first) : width - CHART.right,
      ];
      const label = [name, short].find((text) => 7 * text.length < right - left) ?? "";
      if (stage % 2)
        picture.append(
          svg("rect", { class: "band", x: left, y: 0, width: right - left, height: floor }),
        );
      picture.append(svg("text", { class: "stage", x: (left + right) / 2, y: 13 }, label));
    });
    for (const tick of y.ticks) {
      picture.append(
        svg("path", { class: "grid", d: `M${CHART.left} ${y.at(tick)}H${width - CHART.right}` }),
      );
      picture.append(
        svg("text", { class: "end", x: CHART.left - 7, y: y.at(tick) + 4 }, figure(tick)),
      );
    }
    picture.append(
      ...x.ticks.map((tick) => svg("text", { x: x.at(tick), y: floor + 16 }, figure(tick))),
    );
    picture.append(svg("text", { x: (CHART.left + width) / 2, y: floor + 32 }, "generation"));

    const values = series.map(() => html("b"));
    const keys = series.map(({ name, x: xs, y: ys, low, high }, place) => {
      /** @type {(values: number[]) => string[]} */
      const points = (values) =>
        values.map((value, at) => `${x.at(xs[at]).toFixed(1)} ${y.at(value).toFixed(1)}`);
      const group = svg("g", { class: `series ${pen(place)}` });
      if (low && high)
        group.append(
          svg("path", {
            class: "spread",
            d: `M${[...points(high), ...points(low).reverse()].join("L")}Z`,
          }),
        );
      group.append(svg("path", { class: "curve", d: `M${points(ys).join("L")}h0` }));
      picture.append(group);
      const sample = svg(
        "svg",
        { width: 26, height: 10, class: pen(place) },
        svg("path", { class: "curve", d: "M1 5H25" }),
      );
      const key = html("span", {}, sample, name, values[place]);
      key.addEventListener("pointerenter", () => group.classList.add("picked"));
      key.addEventListener("pointerleave", () => group.classList.remove("picked"));
      return key;
    });

    const [cursor, when] = [svg("path", { class: "cursor" }), html("span", { class: "when" })];
    /** Puts the values at the generation nearest to `pixel` into the legend. @param {number} pixel */
    const readOff = (pixel) => {
      /** @type {(xs: number[]) => number} */
      const nearest = (xs) =>
        xs.reduce(
          (best, value, at) =>
            Math.abs(x.at(value) - pixel) < Math.abs(x.at(xs[best]) - pixel) ? at : best,
          0,
        );
      const all = series.flatMap((line) => line.x);
      const generation = all[nearest(all)];
      series.forEach(({ x: xs, y: ys, running }, place) => {
        const [at, end] = [nearest(xs), xs[xs.length - 1]];
        const few =
          running && running[at] < running[0]
            ? ` (${running[at]} of ${running[0]} still running)`
            : "";
        const isPast = pixel < width && generation > end;
        values[place].textContent = isPast
          ? `ended at ${end}`
          : figure(ys[at]) + (pixel < width ? few : "");
      });
      when.textContent = pixel < width ? `at generation ${generation}` : "at the end";
      cursor.setAttribute("d", pixel < width ? `M${x.at(generation)} ${CHART.top}V${floor}` : "");
    };
    picture.addEventListener("pointermove", (event) =>
      readOff(event.clientX - picture.getBoundingClientRect().left),
    );
    picture.addEventListener("pointerleave", () => readOff(width));
    readOff(width);
    picture.append(cursor);
    for (const dot of dots) {
      const circle = svg(
        "circle",
        { class: "dot", cx: x.at(dot.x), cy: y.at(dot.y), r: 4 },
        svg("title", {}, dot.label),
      );
      picture.append(circle);
    }
    picture.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top } = picture.getBoundingClientRect();
      /** @type {(dot: Dot) => number} */
      const away = (dot) => Math.hypot(left + x.at(dot.x) - clientX, top + y.at(dot.y) - clientY);
      dots
        .filter((dot) => away(dot) <= REACH)
        .sort((a, b) => away(a) - away(b))[0]
        ?.choose();
    });
    box.replaceChildren(picture, html("div", { class: "legend" }, ...keys, when));
  };
  draw();
  onResize(box, draw);
}
