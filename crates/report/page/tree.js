// A program as a tree, which can be folded, fitted to its box, and dragged.
/* exported TreeView */

const NODE_HEIGHT = 20;
const LEVEL = 36;
const VIEW_HEIGHT = 520;
const TREE_MARGIN = 10;
/** Below this scale a tree scrolls, unless it is told to fit. */
const READABLE = 0.8;
/** A tree of more nodes starts out folded. */
const LARGE_TREE = 80;

/**
 * @typedef {object} TreeLook
 * @property {TreeNode[]} nodes
 * @property {(node: TreeNode) => string} classOf
 * @property {(node: TreeNode) => boolean} mayFold
 * @property {number} focus The node to bring into sight.
 */

class TreeView {
  lamps = new Lamps();
  /** @type {TreeLook | undefined} */
  look;
  /** @type {number[]} */
  path = [];
  foldChosen = false;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.view = find(".view", HTMLElement, frame);
    this.fold = find(".fold", HTMLInputElement, frame);
    this.fit = find(".fit", HTMLInputElement, frame);
    this.fold.addEventListener("change", () => (this.foldChosen = true));
    frame.addEventListener("change", () => this.draw());
    onResize(this.view, () => this.draw());
    this.view.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") this.view.scrollBy(-movementX, -movementY);
    });
  }

  /** @param {TreeLook} look */
  show(look) {
    [this.look, this.path] = [look, []];
    if (!this.foldChosen) this.fold.checked = look.nodes.length > LARGE_TREE;
    this.draw();
  }

  /**
   * @param {number[]} path
   * @param {boolean} follow Whether to scroll to its end.
   */
  light(path, follow) {
    this.path = path;
    const last = this.lamps.light(path);
    if (last && follow) reveal(this.view, find("rect", SVGElement, last));
  }

  draw() {
    if (!this.look) return;
    const { nodes, classOf, mayFold, focus } = this.look;
    const layout = layOut(nodes[0], (node) => this.fold.checked && mayFold(node));
    const width = layout.width + 2 * TREE_MARGIN;
    const fitting = (this.view.clientWidth - 2) / width;
    const wanted = clamp(VIEW_HEIGHT / (layout.levels * LEVEL + TREE_MARGIN), READABLE, 1.1);
    const scale = clamp(fitting, this.fit.checked ? 0 : READABLE, wanted);
    // A tree that is shrunk to fit keeps its height, so that its shape can be seen.
    const rise = Math.max(LEVEL, 26 / scale);
    const tall = Math.max(NODE_HEIGHT, 8 / scale);
    const height = (layout.levels - 1) * rise + tall + 2 * TREE_MARGIN;
    const picture = svg("svg", {
      width: width * scale,
      height: height * scale,
      viewBox: `${-TREE_MARGIN} ${-TREE_MARGIN} ${width} ${height}`,
      class: scale < 0.45 ? "far" : "",
    });

    this.lamps = new Lamps();
    /** @type {(spot: Spot, parent?: Spot) => void} */
    const add = (spot, parent) => {
      const { node, x } = spot;
      const [y, bend] = [spot.level * rise, (rise - tall) / 2];
      const group = svg("g", { class: `node ${node.word.kind} ${classOf(node)}${spot.hidden ? " folded" : ""}` });
      if (parent) group.append(svg("path", { d: `M${parent.x} ${y - 2 * bend}C${parent.x} ${y - bend} ${x} ${y - bend} ${x} ${y}` }));
      const rx = node.word.kind === "action" ? 10 : 4;
      group.append(
        svg("rect", { x: x - spot.width / 2, y, width: spot.width, height: tall, rx }),
        svg("text", { x, y: y + tall / 2 + 4 }, spot.text),
      );
      picture.append(group);
      this.lamps.elements[node.index] = group;
      for (const child of spot.children) add(child, spot);
    };
    add(layout.spots[0]);
    this.view.replaceChildren(picture);
    this.fit.disabled = fitting >= READABLE;
    this.lamps.light(this.path);
    reveal(this.view, find("rect", SVGElement, this.lamps.elements[focus]));
  }
}
