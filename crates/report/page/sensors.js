// What each sensor sees: a ray, a cone or a bumper's arc, with its reading as a label.
/* exported SensorViews */

/** Half the width and the height of a label, in pixels. */
const LABEL = { x: 16, y: 8 };

/**
 * An arc around the origin, through `beam` degrees about +x, for a path that is at its first point.
 * @type {(radius: number, beam: number) => string}
 */
function arc(radius, beam) {
  const half = (beam * Math.PI) / 360;
  const [x, y] = [radius * Math.cos(half), radius * Math.sin(half)];
  // In two halves, since one arc can't be a whole circle.
  const to = `A${radius} ${radius} 0 0 1`;
  return `${x} ${-y}${to} ${radius} 0${to} ${x} ${y}`;
}

class SensorViews {
  /**
   * @param {Robot} robot
   * @param {Track} track
   * @param {number} ySign
   */
  constructor(robot, track, ySign) {
    this.robot = robot;
    this.track = track;
    this.ySign = ySign;
    this.shapes = robot.sensors.map(({ is_touch, beam }) =>
      svg("path", { class: `ray ${is_touch ? "bumper" : beam ? "cone" : ""}` }),
    );
    this.labels = robot.sensors.map(() => svg("text"));
    find(".key.lost", HTMLElement).hidden = !track.lost.some((frames) => frames.includes(1));
  }

  /**
   * Each shape is as long as its reading, so noise and fold-back show as one that misses its wall.
   * @param {DOMMatrix} pose
   * @param {number} frame
   * @param {number} pixel Its length on the map.
   * @param {DOMRect} view What is in sight, with y running down.
   */
  draw(pose, frame, pixel, view) {
    /** @type {{x: number, y: number}[]} */
    const labelled = [];
    this.robot.sensors.forEach(({ ray, beam, range, is_touch }, sensor) => {
      if (!ray) return;
      const [shape, reading] = [this.shapes[sensor], this.track.readings[sensor][frame]];
      const eye = pose.translate(ray[0], ray[1]).rotate(ray[2]);
      const rim = `M${arc(this.robot.radius + 3 * pixel, beam)}`;
      const d = is_touch ? rim : beam ? `M0 0L${arc(reading, beam)}Z` : `M0 0H${reading}`;
      filled(shape, { d, transform: String(eye) });
      shape.classList.toggle("blank", reading === range);
      shape.classList.toggle("lost", Boolean(this.track.lost[sensor][frame]));
      if (is_touch) return;

      const tip = eye.transformPoint({ x: clamp(reading + 14 * pixel, 22 * pixel, 110 * pixel) });
      const x = clamp(tip.x, view.left + LABEL.x * pixel, view.right - LABEL.x * pixel);
      const y = clamp(
        tip.y * this.ySign,
        view.top + LABEL.y * pixel,
        view.bottom - LABEL.y * pixel,
      );
      const isCrowded = labelled.some((at) => Math.hypot((x - at.x) / 2, y - at.y) < 12 * pixel);
      if (!isCrowded) labelled.push({ x, y });
      this.labels[sensor].textContent = isCrowded ? "" : String(reading);
      this.labels[sensor].setAttribute("transform", `translate(${x} ${y}) scale(${pixel})`);
    });
  }
}
