// What src/page writes into a page, and how it is unpacked.
/* exported readTree, readTrack */

/**
 * @typedef {{name: string, arity: number, bracketed: boolean, kind: string}} Word
 * @typedef {{ops: string, numbers: number[]}} Source
 * @typedef {{name: string, ray: [number, number, number] | null}} SensorView
 * @typedef {{name: string, radius: number, sensors: SensorView[], actions: string[]}} Robot
 * @typedef {{name: string, seed: string, scene: number, tiles: number, tile_size: number}} Place
 * @typedef {"moves" | "x" | "y" | "heading" | "collisions" | "tiles" | "action" | "path" | "ran"} Column
 * @typedef {Record<Column, string> & {
 *   verdict: string, solved: boolean, length: number, every: number, scale: number,
 *   readings: string[], paths: string[], won: [number, number][],
 * }} Replay
 * @typedef {{label: string, generation: number | null, source: Source, replays: Replay[]}} Driver
 * @typedef {{axes: "metric" | "room", robot: Robot, words: Word[], maps: Place[], drivers: Driver[]}} RobotReplays
 * @typedef {ReturnType<typeof readTrack>} Track
 */

/**
 * A node of a program. `index` is its place in prefix order, so a subtree is a range of them.
 * @typedef {{
 *   index: number, size: number, label: string, word: Word,
 *   parent: TreeNode | null, children: TreeNode[],
 * }} TreeNode
 */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/**
 * The inverse of src/page/pack.rs.
 * @param {string} text
 */
function unpack(text) {
  const values = [];
  let [at, value, change] = [0, 0, 0];
  const next = () => {
    let [bits, weight, letter] = [0, 1, 32];
    for (; letter >= 32; weight *= 32) {
      letter = LETTERS.indexOf(text[at++]);
      bits += (letter % 32) * weight;
    }
    return bits % 2 ? -(bits + 1) / 2 : bits / 2;
  };
  while (at < text.length) {
    let count = 1;
    if (text[at] === "!") {
      at++;
      count = next();
    } else {
      change = next();
    }
    while (count--) values.push((value += change));
  }
  return values;
}

/**
 * A program's nodes in prefix order.
 * @param {Source} source
 * @param {Word[]} words
 */
function readTree(source, words) {
  const [ops, numbers] = [unpack(source.ops), source.numbers.values()];
  /** @type {TreeNode[]} */
  const nodes = [];
  /** @type {(parent: TreeNode | null) => TreeNode} */
  const read = (parent) => {
    const [index, word] = [nodes.length, words[ops[nodes.length]]];
    const label = word.kind === "number" ? String(numbers.next().value) : word.name;
    /** @type {TreeNode} */
    const node = { index, size: 1, label, word, parent, children: [] };
    nodes.push(node);
    node.children = Array.from({ length: word.arity }, () => read(node));
    node.size = nodes.length - index;
    return node;
  };
  read(null);
  return nodes;
}

/**
 * A replay's frames, as a list for each thing that they record.
 * @param {Replay} replay
 */
function readTrack(replay) {
  const paths = replay.paths.map(unpack);
  return {
    moves: unpack(replay.moves),
    x: unpack(replay.x).map((x) => x / replay.scale),
    y: unpack(replay.y).map((y) => y / replay.scale),
    heading: unpack(replay.heading),
    collisions: unpack(replay.collisions),
    tiles: unpack(replay.tiles),
    action: unpack(replay.action),
    path: unpack(replay.path).map((path) => paths[path]),
    readings: replay.readings.map(unpack),
    ran: new Set(unpack(replay.ran)),
    won: replay.won,
  };
}
