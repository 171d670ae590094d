// The map with the robot on it. Poses come from the trace; between two frames they are only blended.
/* exported Stage */

/** The trail is drawn in pieces of this many frames, so that a step redraws only one. */
const PIECE = 400;
/** A trail of more moves is drawn finer, or its rounds would run together. */
const LONG_TRAIL = 5000;
/** A close-up is this many robot radii across. */
const CLOSE_UP = 26;

/** A robot's outline and the arrow on it, in robot radii. @param {Robot} robot */
function body({ outline, radius }) {
  const arrow = svg("path", { class: "arrow", d: "M.75 0-.35.45-.12 0-.35-.45Z" });
  if (!outline) return [svg("circle", { class: "body", r: 1 }), arrow];
  const [x, y, right, left] = outline.map((length) => length / radius);
  const placed = `translate(${(x + right) / 2} 0) scale(${Math.min(left, (right - x) / 2)})`;
  const shape = svg("rect", { class: "body", x, y, width: right - x, height: left - y });
  return [shape, filled(arrow, { transform: placed })];
}

class Stage {
  /**
   * @param {RobotReplays} group
   * @param {Place} place
   * @param {Track} track
   */
  constructor(group, place, track) {
    this.group = group;
    this.place = place;
    this.track = track;
    this.screen = find("#stage", SVGSVGElement);
    this.ySign = group.axes === "metric" ? -1 : 1;
    /** The length of a pixel on the map, once it has been drawn. */
    this.pixel = NaN;
    this.wonCount = -1;
    this.screen.classList.toggle("long", track.moves[track.moves.length - 1] > LONG_TRAIL);
    const scenes = find("#scenes", HTMLTemplateElement).content;
    const scene = find(`svg:nth-of-type(${place.scene + 1})`, SVGSVGElement, scenes);
    this.whole = this.around(scene.viewBox.baseVal);
    this.screen.style.aspectRatio = String(clamp(this.whole.width / this.whole.height, 0.8, 1.5));

    const pieces = Math.ceil(track.x.length / PIECE);
    this.pieces = Array.from({ length: pieces }, () => ({
      trail: svg("path", { class: "trail" }),
      crosses: svg("path", { class: "cross" }),
      bumps: svg("path", { class: "bump" }),
      end: -1,
    }));
    this.won = svg("path", { class: "won" });
    this.start = svg("path", { class: "start", d: "M9 0L-6 4.5V-4.5Z" });
    this.sensors = new SensorViews(group.robot, track, this.ySign);
    this.robot = svg("g", { id: "robot" }, ...body(group.robot));
    const world = svg(
      "g",
      { transform: `scale(1 ${this.ySign})` },
      this.won,
      scene.children[0].cloneNode(true),
    );
    world.append(svg("path", { class: "ahead", d: this.line(0, track.x.length - 1) }));
    world.append(...this.pieces.map((piece) => piece.trail), this.start);
    world.append(...this.sensors.shapes, this.robot);
    world.append(...this.pieces.flatMap((piece) => [piece.crosses, piece.bumps]));
    find(".key.bump", HTMLElement).hidden = !track.bumps.at(-1);
    this.screen.replaceChildren(world, svg("g", { class: "labels" }, ...this.sensors.labels));
    find(".key.goal", HTMLElement).hidden = !find(".goal", SVGElement, scene).getAttribute("d");
  }

  /**
   * The map's box, widened to hold the readings' labels and a trail that leaves it.
   * @param {DOMRect} box
   */
  around(box) {
    let [left, top, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height];
    this.track.x.forEach((x, frame) => {
      const y = this.track.y[frame] * this.ySign;
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ];
    });
    const margin = 0.025 * Math.max(right - left, bottom - top);
    return new DOMRect(
      left - margin,
      top - margin,
      right - left + 2 * margin,
      bottom - top + 2 * margin,
    );
  }

  /** @type {(first: number, last: number) => string} */
  line(first, last) {
    const { x, y, isThinned } = this.track;
    let path = `M${x[first]} ${y[first]}`;
    for (let at = first + 1; at <= last; at++) {
      const gap = Math.hypot(x[at] - x[at - 1], y[at] - y[at - 1]);
      // Where frames are left out, a straight line might pass through a wall.
      if (isThinned && gap > 2 * this.group.robot.radius) path += `M${x[at]} ${y[at]}h0`;
      else if (gap) path += `L${x[at]} ${y[at]}`;
    }
    return path;
  }

  /** The degrees from +x towards +y at a frame. @param {number} frame */
  degrees(frame) {
    const heading = this.track.heading[frame];
    return this.group.axes === "metric" ? heading : 30 * heading - 90;
  }

  /**
   * @param {number} time In frames.
   * @param {boolean} closeUp
   */
  draw(time, closeUp) {
    const { track, group } = this;
    const frame = Math.ceil(time);
    const [from, share] = track.isThinned ? [frame, 0] : [Math.floor(time), time % 1];
    /** @type {(values: number[]) => number} */
    const blend = (values) => values[from] + share * (values[frame] - values[from]);
    const turn = ((((this.degrees(frame) - this.degrees(from)) % 360) + 540) % 360) - 180;
    const [x, y, degrees] = [blend(track.x), blend(track.y), this.degrees(from) + share * turn];
    const view = this.look(x, y, closeUp);

    const radius = Math.max(group.robot.radius, 6 * this.pixel);
    this.robot.setAttribute(
      "transform",
      `translate(${x} ${y}) rotate(${degrees}) scale(${radius})`,
    );
    this.robot.classList.toggle("hit", track.collisions[frame] > track.collisions[frame - 1]);
    this.drawTrail(from);
    this.sensors.draw(new DOMMatrix().translate(x, y).rotate(degrees), frame, this.pixel, view);
    if (this.wonCount !== track.tiles[frame]) {
      this.wonCount = track.tiles[frame];
      const side = this.place.tile_size;
      const squares = track.won
        .slice(0, this.wonCount)
        .map(([x, y]) => `M${x} ${y}h${side}v${side}h${-side}Z`);
      this.won.setAttribute("d", squares.join(""));
    }
  }

  /** Gives what is then in sight. @type {(x: number, y: number, closeUp: boolean) => DOMRect} */
  look(x, y, closeUp) {
    const side = CLOSE_UP * this.group.robot.radius;
    const box = closeUp
      ? new DOMRect(x - side / 2, y * this.ySign - side / 2, side, side)
      : this.whole;
    this.screen.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    const { clientWidth, clientHeight } = this.screen;
    const pixel = Math.max(box.width / (clientWidth || 1), box.height / (clientHeight || 1));
    if (pixel !== this.pixel) this.rescale(pixel);
    return box;
  }

  /** @param {number} pixel */
  rescale(pixel) {
    this.pixel = pixel;
    this.screen.style.setProperty("--px", `${pixel}px`);
    for (const piece of this.pieces) piece.end = NaN;
    const { x: xs, y: ys } = this.track;
    this.start.setAttribute(
      "transform",
      `translate(${xs[0]} ${ys[0]}) rotate(${this.degrees(0)}) scale(${pixel})`,
    );

    const power = 10 ** Math.floor(Math.log10(80 * pixel));
    const length = power * ([5, 2].find((digit) => digit * power <= 80 * pixel) ?? 1);
    const metric = length >= 1000 ? `${length / 1000} m` : `${length} mm`;
    find("#scale", HTMLElement).textContent =
      this.group.axes === "metric" ? metric : `${length / 10} ft`;
    find("#scale-bar", HTMLElement).style.width = `${length / pixel}px`;
  }

  /** @param {number} frame */
  drawTrail(frame) {
    const [{ x, y, collisions, bumps }, arm] = [this.track, 4 * this.pixel];
    this.pieces.forEach((piece, place) => {
      const first = place * PIECE;
      const end = clamp(frame, first - 1, first + PIECE);
      if (piece.end === end) return;
      piece.end = end;
      const [crosses, dots] = [new Set(), new Set()];
      for (let at = first + 1; at <= end; at++) {
        if (bumps[at] > bumps[at - 1]) dots.add(`M${x[at]} ${y[at]}h0`);
        if (collisions[at] === collisions[at - 1]) continue;
        crosses.add(
          `M${x[at] - arm} ${y[at] - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
        );
      }
      piece.trail.setAttribute("d", end < first ? "" : this.line(first, end));
      piece.bumps.setAttribute("d", [...dots].join(""));
      piece.crosses.setAttribute("d", [...crosses].join(""));
    });
  }
}
