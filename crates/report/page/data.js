// What src/page writes into a page, and how it is unpacked.
/* exported readTree, readText, readTrack */

/**
 * @typedef {{name: string, arity: number, bracketed: boolean, kind: string}} Word
 * @typedef {{ops: string, numbers: number[]}} Source
 * @typedef {{
 *   name: string, ray: [number, number, number] | null, beam: number, range: number | null,
 *   is_touch: boolean, may_miss: boolean,
 * }} SensorView
 * @typedef {{
 *   name: string, radius: number, outline: number[] | null, sensors: SensorView[], actions: string[],
 *   move_name: string,
 * }} Robot
 * @typedef {{
 *   name: string, seed: string, arguments: string | null, scene: number, tiles: number, tile_size: number,
 * }} Place
 * @typedef {[words: string, remark: string, shows: string, flag: boolean]} Phrase
 * @typedef {Record<"depth" | "phrase" | "shows" | "count" | "nodes", string>} PackedText
 * @typedef {Record<"node" | "frame" | "first" | "second" | "age", string> & {scale: number}} Decisions
 * @typedef {{first: number, second: number, age: number}} Decision
 * @typedef {"moves" | "x" | "y" | "heading" | "collisions" | "bumps" | "tiles" | "action" | "path" | "ran"} Column
 * @typedef {Record<Column, string> & {
 *   verdict: string, solved: boolean, length: number, every: number, scale: number,
 *   readings: string[], lost: string[], decisions: Decisions, paths: string[], won: [number, number][],
 * }} Replay
 * @typedef {{label: string, generation: number | null, source: Source, text: PackedText,
 *   steering: Steering | null, replays: Replay[]}} Driver
 * @typedef {{
 *   axes: "metric" | "room", robot: Robot, words: Word[], phrases: Phrase[], maps: Place[],
 *   drivers: Driver[], commands: {stored: string | null, piped: string} | null,
 * }} RobotReplays
 * @typedef {ReturnType<typeof readTrack>} Track
 * @typedef {ReturnType<typeof readText>[number]} Line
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
 * A program's lines of plain text. `watched` is the node whose decision a line `shows`.
 * @param {PackedText} text
 * @param {Phrase[]} phrases
 */
function readText(text, phrases) {
  const [depths, offsets, counts, all] = [text.depth, text.shows, text.count, text.nodes].map(
    unpack,
  );
  return unpack(text.phrase).map((phrase, line) => {
    const [[words, remark, shows, flag], nodes] = [phrases[phrase], all.splice(0, counts[line])];
    return {
      depth: depths[line],
      words,
      remark,
      shows,
      flag,
      nodes,
      watched: nodes[0] + offsets[line],
    };
  });
}

/**
 * For each frame that has any, the decisions of its nodes.
 * @param {Decisions} table
 */
function readDecisions({ node, frame, first, second, age, scale }) {
  const [frames, firsts, seconds, ages] = [frame, first, second, age].map(unpack);
  /** @type {(Map<number, Decision> | undefined)[]} */
  const decisions = [];
  unpack(node).forEach((node, row) => {
    const decision = { first: firsts[row] / scale, second: seconds[row] / scale, age: ages[row] };
    (decisions[frames[row]] ??= new Map()).set(node, decision);
  });
  return decisions;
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
    bumps: unpack(replay.bumps),
    tiles: unpack(replay.tiles),
    action: unpack(replay.action),
    path: unpack(replay.path).map((path) => paths[path]),
    readings: replay.readings.map(unpack),
    lost: replay.lost.map(unpack),
    decisions: readDecisions(replay.decisions),
    isThinned: replay.every > 1,
    ran: new Set(unpack(replay.ran)),
    won: replay.won,
  };
}
