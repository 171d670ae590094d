// A smooth program's turn over the readings of two sensors, with a dot where the robot is now.
/* exported SteeringPlot */

/** @typedef {{sensors: number[], most: number[], turns: string}} Steering */

const PLOT = { left: 52, right: 302, top: 8, bottom: 258, width: 320, height: 296 };

class SteeringPlot {
  figure = find("#steering", HTMLElement);
  dot = svg("circle", { class: "now", r: 5 });
  /** @type {{steering: Steering, axes: ReturnType<typeof axis>[]} | undefined} */
  shown;

  /**
   * @param {Steering | null} steering
   * @param {Robot} robot
   */
  show(steering, robot) {
    this.figure.hidden = !steering;
    this.shown = undefined;
    if (!steering) return;
    const { left, right, top, bottom, width, height } = PLOT;
    const [across, up] = steering.sensors.map((sensor) => `${robot.sensors[sensor].name}, mm`);
    const x = axis([0, steering.most[0]], left, right, { tight: true });
    const y = axis([0, steering.most[1]], bottom, top, { tight: true });
    this.shown = { steering, axes: [x, y] };

    const turns = unpack(steering.turns);
    const cells = Math.sqrt(turns.length);
    const side = (right - left) / cells;
    /** The squares of each turn. @type {Map<number, string>} */
    const squares = new Map();
    turns.forEach((turn, cell) => {
      const corner = `M${left + side * (cell % cells)} ${bottom - side * Math.floor(cell / cells)}`;
      squares.set(turn, `${squares.get(turn) ?? ""}${corner}h${side}v${-side}h${-side}Z`);
    });
    const patches = [...squares].map(([turn, d]) => {
      const way = turn < 0 ? "right" : "left";
      const title = svg("title", {}, `${Math.abs(turn)}% ${way}`);
      return svg("path", { class: way, d, "fill-opacity": Math.abs(turn) / 100 }, title);
    });
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${height}`,
        role: "img",
        "aria-label": `The turn by ${across} and ${up}`,
      },
      ...patches,
      svg("path", {
        class: "grid",
        fill: "none",
        d: `M${left} ${top}H${right}V${bottom}H${left}Z`,
      }),
      ...x.ticks.map((tick) => svg("text", { x: x.at(tick), y: bottom + 15 }, figure(tick))),
      ...y.ticks.map((tick) =>
        svg("text", { class: "end", x: left - 5, y: y.at(tick) + 4 }, figure(tick)),
      ),
      svg("text", { x: (left + right) / 2, y: bottom + 32 }, across),
      svg("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }, up),
      this.dot,
    );
    find(".chart", HTMLElement, this.figure).replaceChildren(picture);
  }

  /** @param {number[]} readings */
  mark(readings) {
    if (!this.shown) return;
    const { steering, axes } = this.shown;
    const [cx, cy] = steering.sensors.map((sensor, at) =>
      axes[at].at(Math.min(readings[sensor], steering.most[at])),
    );
    filled(this.dot, { cx, cy });
  }
}
