// The winner's line of descent, and what changed at each step of it.
/* exported showAncestry */

/**
 * @typedef {{born: number, fitness: number | null, source: Source, operator: string | null, direct: boolean}} Ancestor
 * @typedef {{origin: string, line: Ancestor[]}} Ancestry
 */

/** A longer subtree is told by its beginning and its size. */
const QUOTED_LETTERS = 60;
const TOLD_CHANGES = 3;

/**
 * The smallest subtrees in which two trees differ, each as it was and as it is.
 * @type {(before: TreeNode, after: TreeNode) => TreeNode[][]}
 */
function changes(before, after) {
  if (before.label !== after.label) return [[before, after]];
  const inside = after.children.flatMap((child, place) => changes(before.children[place], child));
  // Two subtrees that only happen to begin alike are one change, and not many.
  const renewed = inside.reduce((nodes, [, child]) => nodes + child.size, 0);
  return inside.length > 1 && 2 * renewed > after.size ? [[before, after]] : inside;
}

/** @type {(node: TreeNode) => (Node | string)[]} */
function quoted(node) {
  const text = oneLine(node);
  if (text.length <= QUOTED_LETTERS) return [html("code", {}, text)];
  const beginning = text.slice(0, text.lastIndexOf(" ", QUOTED_LETTERS / 2));
  return [html("code", {}, `${beginning} …`), ` (${counted(node.size, "node")})`];
}

/** @type {(change: TreeNode[]) => (Node | string)[]} */
function changeInWords([before, after]) {
  // A leaf means little without what stands beside it.
  const leaves = after.parent?.children.filter((child) => child.size === 1).slice(0, 3) ?? [];
  const head = [after.parent, ...leaves].map((node) => node?.label).join(" ");
  const place = leaves.includes(after) ? [" in ", html("code", {}, head)] : [];
  return [...quoted(before), " became ", ...quoted(after), ...place];
}

/**
 * @param {Ancestry} ancestry
 * @param {Word[]} words
 */
function showAncestry({ origin, line }, words) {
  const view = new TreeView(find("#ancestor-tree", HTMLElement));
  const trees = line.map(({ source }) => readTree(source, words));

  /** @param {number} place */
  const show = (place) => {
    const [{ born, direct }, nodes] = [line[place], trees[place]];
    const changed = place ? changes(trees[place - 1][0], nodes[0]) : [];
    /** @type {(outer: TreeNode, inner: TreeNode) => boolean} */
    const holds = (outer, { index }) => index >= outer.index && index < outer.index + outer.size;
    const fresh = changed.map(([, after]) => after);
    view.show({
      nodes,
      classOf: (node) => (fresh.some((root) => holds(root, node)) ? "changed" : ""),
      mayFold: (node) => place > 0 && !fresh.some((root) => holds(root, node) || holds(node, root)),
      focus: fresh[0]?.index ?? 0,
    });
    const when = direct ? `In generation ${born}, ` : `In several steps up to generation ${born}, `;
    const told = changed
      .slice(0, TOLD_CHANGES)
      .flatMap((change) => ["; ", ...changeInWords(change)]);
    const untold = changed.length - TOLD_CHANGES;
    const ending = untold > 0 ? `; and ${counted(untold, "more change")}.` : ".";
    const story = [when, ...(told.length ? told.slice(1) : ["nothing changed"]), ending];
    find("#change", HTMLElement).replaceChildren(...(place ? story : [`The founder: ${origin}.`]));
  };

  const last = line.length - 1;
  const rows = line.map(({ born, operator, fitness }, place) => {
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
