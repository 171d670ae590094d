// A program as text, broken to the width that it has.
/* exported Listing, oneLine, Lamps */

/** @type {(node: TreeNode) => string} */
function oneLine(node) {
  const text = [node.label, ...node.children.map(oneLine)].join(" ");
  return node.word.bracketed ? `(${text})` : text;
}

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

const LETTER_WIDTH = 7.9;

class Listing {
  lamps = new Lamps();

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  /**
   * @param {TreeNode[]} nodes
   * @param {Set<number>} ran
   */
  show(nodes, ran) {
    // A small program is easier to follow with one branch on a line.
    const columns = Math.min(
      nodes.length < 60 ? 44 : 80,
      (this.box.clientWidth - 30) / LETTER_WIDTH,
    );
    const widths = nodes.map((node) => node.label.length + (node.word.bracketed ? 2 : 0));
    for (const { index, parent } of nodes.toReversed())
      if (parent) widths[parent.index] += 1 + widths[index];
    this.lamps = new Lamps();
    /** @type {(node: TreeNode, indent: number) => HTMLElement} */
    const print = (node, indent) => {
      const label = html("span", { class: `word ${node.word.kind}` }, node.label);
      const whole = html("span", ran.has(node.index) ? {} : { class: "dim" }, label);
      this.lamps.elements[node.index] = label;
      let broken = false;
      node.children.forEach((child, place) => {
        broken ||= indent + widths[node.index] > columns && (place >= 2 || child.size > 1);
        whole.append(broken ? `\n${" ".repeat(indent + 2)}` : " ", print(child, indent + 2));
      });
      if (node.word.bracketed) {
        whole.prepend("(");
        whole.append(")");
      }
      return whole;
    };
    this.box.replaceChildren(print(nodes[0], 0));
  }

  /**
   * @param {number[]} nodes
   * @param {boolean} follow Whether to scroll to the last.
   */
  light(nodes, follow) {
    const last = this.lamps.light(nodes);
    if (last && follow) reveal(this.box, last);
  }
}
