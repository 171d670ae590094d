// A run's charts, and its winner's line of descent.
/* exported showHistory, showAncestry */

/**
 * @typedef {Record<"generation" | "best_fitness" | "median_fitness" | "best_nodes" | "mean_nodes", number[]> & {
 *   stages: Phase[],
 * }} RunHistory
 * @typedef {{
 *   born: number, fitness: number | null, source: Source,
 *   operator: string | null, changed: number | null, direct: boolean,
 * }} Ancestor
 */

/** A subtree with a longer text is told by its size. */
const QUOTED_LETTERS = 70;

/**
 * @param {RunHistory} history
 * @param {Player} player
 */
function showHistory(history, player) {
  const { generation: x, stages } = history;
  const dots = player.drivers.flatMap(({ driver: { generation, label } }, place) => {
    if (generation === null) return [];
    const choose = () => player.jumpTo(place);
    return {
      x: generation,
      y: history.best_fitness[x.findIndex((at) => at >= generation)],
      label,
      choose,
    };
  });
  const fitness = [
    { name: "best", x, y: history.best_fitness },
    { name: "median", x, y: history.median_fitness },
  ];
  const size = [
    { name: "of the best", x, y: history.best_nodes },
    { name: "mean", x, y: history.mean_nodes },
  ];
  lineChart(find("#fitness", HTMLElement), fitness, { stages, dots });
  lineChart(find("#size", HTMLElement), size, { stages });
}

/**
 * @param {Ancestor[]} ancestry
 * @param {Word[]} words
 */
function showAncestry(ancestry, words) {
  const view = new TreeView(find("#ancestor-tree", HTMLElement));
  const trees = ancestry.map(({ source }) => readTree(source, words));
  /** @param {TreeNode} node */
  const quote = (node) =>
    oneLine(node).length > QUOTED_LETTERS
      ? `a subtree of ${node.size} nodes`
      : html("code", {}, oneLine(node));

  /** @param {number} place */
  const show = (place) => {
    const [{ born, changed, direct }, nodes] = [ancestry[place], trees[place]];
    const [first, end] = changed === null ? [0, 0] : [changed, changed + nodes[changed].size];
    view.show({
      nodes,
      classOf: ({ index }) => (index >= first && index < end ? "changed" : ""),
      mayFold: ({ index, size }) => changed !== null && (index >= end || index + size <= first),
      focus: first,
    });
    const story = find("#change", HTMLElement);
    if (changed === null) story.replaceChildren(`The founder, from generation ${born}.`);
    else if (direct)
      story.replaceChildren(
        `In generation ${born}, `,
        quote(trees[place - 1][first]),
        " became ",
        quote(nodes[first]),
        ".",
      );
    else
      story.replaceChildren(
        `Generation ${born} brought `,
        quote(nodes[first]),
        ". The steps just before it were not kept.",
      );
  };

  const last = ancestry.length - 1;
  const rows = ancestry.map(({ born, operator, fitness }, place) => {
    const cells = [
      born,
      operator ?? "founder",
      trees[place].length,
      fitness === null ? "" : figure(fitness),
    ];
    const spans = cells.map((cell) => html("span", {}, String(cell)));
    return filled(
      radio("ancestor", place === last, () => show(place), ...spans),
      { class: "row" },
    );
  });
  const list = find("#ancestors", HTMLElement);
  list.append(...rows);
  list.scrollTop = list.scrollHeight;
  show(last);
}
