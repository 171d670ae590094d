// A program as plain text, with the values that its tests saw, and as an S-expression.
/* exported Listing, oneLine, indented */

/** @type {(node: TreeNode) => string} */
function oneLine(node) {
  const text = [node.label, ...node.children.map(oneLine)].join(" ");
  return node.word.bracketed ? `(${text})` : text;
}

/** With large calls broken over lines. @type {(node: TreeNode, indent?: string) => string} */
function indented(node, indent = "\n  ") {
  if (node.size <= 7) return oneLine(node);
  let isBroken = false;
  const parts = node.children.map((child, place) => {
    isBroken ||= place >= 3 || child.size > 1 || child.word.kind === "action";
    return (isBroken ? indent : " ") + indented(child, `${indent}  `);
  });
  return `(${node.label}${parts.join("")})`;
}

/** @type {Record<string, (a: number, b: number) => boolean>} */
const RELATIONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/**
 * What `line` says about `decision`.
 * @param {Line} line
 * @param {Decision} decision
 * @param {string} unit What a move is called.
 */
function told({ shows, flag }, { first, second, age }, unit) {
  if (shows === "input") return `saw ${first}`;
  if (shows === "share") return `${flag ? second : 100 - second}%`;
  const [a, b] = flag ? [second, first] : [first, second];
  const when = age > 1 ? `, ${counted(age - 1, unit)} earlier` : "";
  return `${a} ${shows} ${b}? ${RELATIONS[shows](a, b) ? "yes" : "no"}${when}`;
}

class Listing {
  /** @type {{line: Line, row: HTMLElement, seen: HTMLElement}[]} */
  rows = [];

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  /**
   * @param {Line[]} lines
   * @param {Word[]} words
   * @param {Set<number>} ran
   */
  show(lines, words, ran) {
    const kinds = new Map(words.map(({ name, kind }) => [name, kind]));
    /** @param {string} word */
    const tinted = (word) => {
      const kind = kinds.get(word) ?? kinds.get(word.replace(/[:,]$/, ""));
      return kind ? html("span", { class: kind }, word) : word;
    };
    this.rows = lines.map((line) => {
      const said = html("span", { class: "words" }, ...line.words.split(/( )/).map(tinted));
      const [row, seen] = [html("span", { class: "line" }, said), html("span", { class: "seen" })];
      if (line.remark) filled(row, { class: "line remarked", title: line.remark });
      row.append(seen);
      row.classList.toggle("test", line.shows in RELATIONS);
      row.style.setProperty("--depth", String(line.depth));
      row.classList.toggle("dim", !line.nodes.some((node) => ran.has(node)));
      return { line, row, seen };
    });
    const [fullest] = lines.map(({ remark }) => remark).sort((a, b) => b.length - a.length);
    find(".key.remarked", HTMLElement).textContent = fullest;
    this.box.replaceChildren(...this.rows.map(({ row }) => row));
  }

  /**
   * @param {number[]} path The nodes that ran, in order.
   * @param {Map<number, Decision> | undefined} decisions
   * @param {{unit: string, acted: boolean, follow: boolean}} how
   */
  light(path, decisions, { unit, acted, follow }) {
    const lit = new Set(path);
    /** @type {(node: number) => HTMLElement | undefined} */
    const rowOf = (node) =>
      this.rows.find(
        ({ line }) => !line.shows && !line.words.endsWith(":") && line.nodes.includes(node),
      )?.row;
    const last = acted ? rowOf(path[path.length - 1]) : undefined;
    for (const { line, row, seen } of this.rows) {
      const place = line.nodes.findLastIndex((node) => lit.has(node));
      const isShown = line.shows === "share" ? lit.has(line.watched) : place >= 0;
      const decision = line.shows && isShown ? decisions?.get(line.watched) : undefined;
      const count =
        place >= 0 && line.nodes.length > 1 ? `${place + 1} of ${line.nodes.length}` : "";
      const note = decision ? told(line, decision, unit) : count;
      // A test that still waits for one of its values has decided nothing.
      row.classList.toggle("lit", place >= 0 && (!line.shows || Boolean(decision)));
      row.classList.toggle("last", row === last);
      if (seen.textContent === note) continue;
      seen.textContent = note;
      seen.style.setProperty("--share", line.shows === "share" && note ? note : "0%");
    }
    if (last && follow) reveal(this.box, find(".words", HTMLElement, last));
  }
}
