// Where the nodes of a tree go: each subtree as near its neighbour as their outlines allow.
/* exported layOut */

/**
 * `x` is the middle of the node. `hidden` counts the nodes that are folded into it.
 * @typedef {{
 *   node: TreeNode, text: string, hidden: number, width: number, x: number, level: number,
 *   children: Spot[],
 * }} Spot
 */

const NODE_LETTER = 6.9;
const NODE_GAP = 5;

/**
 * The spots of all nodes that are drawn, the root first, and the width of the whole.
 * @param {TreeNode} root
 * @param {(node: TreeNode) => boolean} isFolded
 */
function layOut(root, isFolded) {
  /** @type {Spot[]} */
  const spots = [];

  /**
   * Places the children relative to the node, and gives the subtree's two edges at each level.
   * @type {(node: TreeNode, level: number) => {spot: Spot, left: number[], right: number[]}}
   */
  const place = (node, level) => {
    const hidden = isFolded(node) ? node.size - 1 : 0;
    const text = hidden ? `${node.label} +${hidden}` : node.label;
    const width = [...text].length * NODE_LETTER + 12;
    /** @type {Spot} */
    const spot = { node, text, hidden, width, x: 0, level, children: [] };
    spots.push(spot);
    const [left, right] = /** @type {number[][]} */ ([[], []]);
    for (const child of hidden ? [] : node.children) {
      const below = place(child, level + 1);
      const overlaps = right.slice(0, below.left.length).map((edge, at) => edge - below.left[at]);
      below.spot.x = overlaps.length ? Math.max(...overlaps) + NODE_GAP : 0;
      below.left.forEach((edge, at) => (left[at] ??= edge + below.spot.x));
      below.right.forEach((edge, at) => (right[at] = edge + below.spot.x));
      spot.children.push(below.spot);
    }
    const middle = (spot.children.at(-1)?.x ?? 0) / 2;
    for (const child of spot.children) child.x -= middle;
    return {
      spot,
      left: [-width / 2, ...left.map((edge) => edge - middle)],
      right: [width / 2, ...right.map((edge) => edge - middle)],
    };
  };

  const { spot, left, right } = place(root, 0);
  spot.x = -Math.min(...left);
  for (const parent of spots) for (const child of parent.children) child.x += parent.x;
  return { spots, width: spot.x + Math.max(...right), levels: left.length };
}
