// A program as a tree. One that is too large for its box scrolls, under a sketch of the whole.
/* exported TreeView */

const NODE_HEIGHT = 20;
const LEVEL = 36;
const TREE_MARGIN = 10;
/** The height at which the box starts to scroll, and the scale below which a tree does not shrink. */
const VIEW_HEIGHT = 540;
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

/** The element of each node that is drawn, and which of them are lit. */
class Lamps {
  /** @type {Element[]} */
  elements = [];
  /** @type {Element[]} */
  lit = [];

  /**
   * Lights `nodes` alone, and gives the element of the last.
   * @param {number[]} nodes
   */
  light(nodes) {
    for (const element of this.lit) element.classList.remove("lit", "last");
    this.lit = nodes.flatMap((node) => this.elements[node] ?? []);
    for (const element of this.lit) element.classList.add("lit");
    this.lit.at(-1)?.classList.add("last");
    return this.lit.at(-1);
  }
}

class TreeView {
  lamps = new Lamps();
  /** @type {TreeLook | undefined} */
  look;
  /** @type {number[]} */
  path = [];
  /** The sketch's line from each node to its parent. @type {string[]} */
  twigs = [];
  litTwigs = svg("path", { class: "lit" });
  window = svg("rect");
  foldChosen = false;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.view = find(".view", HTMLElement, frame);
    this.sketch = find(".sketch", SVGSVGElement, frame);
    this.fold = find(".fold", HTMLInputElement, frame);
    this.fold.addEventListener("change", () => {
      this.foldChosen = true;
      this.draw();
    });
    onResize(this.view, () => this.draw());
    this.view.addEventListener("scroll", () => this.markWindow());
    this.view.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons === 1 && pointerType === "mouse") this.view.scrollBy(-movementX, -movementY);
    });
    this.sketch.addEventListener("pointerdown", (event) => this.goTo(event));
    this.sketch.addEventListener("pointermove", (event) => this.goTo(event));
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
    this.litTwigs.setAttribute("d", path.map((node) => this.twigs[node]).join(""));
    const last = this.lamps.light(path);
    if (last && follow) reveal(this.view, find("rect", SVGElement, last));
  }

  draw() {
    if (!this.look) return;
    const { nodes, classOf, mayFold, focus } = this.look;
    const layout = layOut(nodes[0], (node) => this.fold.checked && mayFold(node));
    const width = layout.width + 2 * TREE_MARGIN;
    const height = (layout.levels - 1) * LEVEL + NODE_HEIGHT + 2 * TREE_MARGIN;
    const fitting = Math.min((this.view.clientWidth - 2) / width, VIEW_HEIGHT / height);
    const scale = clamp(fitting, READABLE, 1.1);
    const viewBox = `${-TREE_MARGIN} ${-TREE_MARGIN} ${width} ${height}`;
    const picture = svg("svg", { width: width * scale, height: height * scale, viewBox });

    [this.lamps, this.twigs] = [new Lamps(), []];
    /** @type {Record<string, string>} */
    const sketched = {};
    /** @type {(spot: Spot, parent?: Spot) => void} */
    const add = (spot, parent) => {
      const { node, x } = spot;
      const [y, bend, kind] = [spot.level * LEVEL, (LEVEL - NODE_HEIGHT) / 2, classOf(node)];
      const group = svg("g", {
        class: `node ${node.word.kind} ${kind}${spot.hidden ? " folded" : ""}`,
      });
      if (parent) {
        group.append(
          svg("path", {
            d: `M${parent.x} ${y - 2 * bend}C${parent.x} ${y - bend} ${x} ${y - bend} ${x} ${y}`,
          }),
        );
        this.twigs[node.index] = `M${parent.x} ${y - LEVEL + bend}L${x} ${y + bend}`;
        sketched[kind] = (sketched[kind] ?? "") + this.twigs[node.index];
      }
      const rx = node.word.kind === "action" ? 10 : 4;
      group.append(
        svg("rect", { x: x - spot.width / 2, y, width: spot.width, height: NODE_HEIGHT, rx }),
        svg("text", { x, y: y + 14 }, spot.text),
      );
      picture.append(group);
      this.lamps.elements[node.index] = group;
      for (const child of spot.children) add(child, spot);
    };
    add(layout.spots[0]);
    this.view.replaceChildren(picture);

    const branches = Object.entries(sketched).map(([kind, d]) => svg("path", { class: kind, d }));
    this.sketch.replaceChildren(this.window, ...branches, this.litTwigs);
    this.sketch.setAttribute("viewBox", viewBox);
    this.sketch.toggleAttribute("hidden", fitting >= READABLE);
    this.light(this.path, false);
    reveal(this.view, find("rect", SVGElement, this.lamps.elements[focus]));
    this.markWindow();
  }

  /** Shows in the sketch which part is in sight. */
  markWindow() {
    const [{ view }, whole] = [this, this.sketch.viewBox.baseVal];
    const [across, down] = [
      whole.width / (view.scrollWidth || 1),
      whole.height / (view.scrollHeight || 1),
    ];
    const corner = { x: whole.x + view.scrollLeft * across, y: whole.y + view.scrollTop * down };
    filled(this.window, {
      ...corner,
      width: view.clientWidth * across,
      height: view.clientHeight * down,
    });
  }

  /** Scrolls to where the sketch is pressed. @param {PointerEvent} event */
  goTo({ buttons, clientX, clientY }) {
    if (buttons !== 1) return;
    const [{ view }, { x, y, width, height }] = [this, this.sketch.getBoundingClientRect()];
    view.scrollLeft = ((clientX - x) / width) * view.scrollWidth - view.clientWidth / 2;
    view.scrollTop = ((clientY - y) / height) * view.scrollHeight - view.clientHeight / 2;
  }
}
