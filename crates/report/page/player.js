// Choosing a program and a map, and showing one frame of their replay everywhere at once.
/* exported Player */

/** Above this speed the text and the tree stop scrolling after the robot, which would be a blur. */
const FOLLOWED_SPEED = 4;

class Player {
  choice = find("#driver", HTMLSelectElement);
  closeUp = find("#follow", HTMLInputElement);
  listing = new Listing(find("#listing", HTMLElement));
  tree = new TreeView(find("#program-tree", HTMLElement));
  clock = new Clock(() => this.draw());
  /** @type {{group: RobotReplays, replay: Replay, track: Track, nodes: TreeNode[], stage: Stage, frame: number} | undefined} */
  now;

  /** @param {RobotReplays[]} robots */
  constructor(robots) {
    this.drivers = robots.flatMap((group) => group.drivers.map((driver) => ({ group, driver })));
    this.choice.append(...this.drivers.map(({ driver }) => html("option", {}, driver.label)));
    this.choice.hidden = this.drivers.length === 1;
    // The failures are listed first, but the page opens on what the program can do.
    this.map = Math.max(
      0,
      this.drivers[0].driver.replays.findIndex((replay) => replay.solved),
    );
    this.choice.addEventListener("change", () => this.choose(this.choice.selectedIndex));
    this.closeUp.addEventListener("change", () => this.draw());
    onResize(this.listing.box, () => {
      if (!this.now) return;
      this.listing.show(this.now.nodes, this.now.track.ran);
      this.now.frame = -1;
    });
    addEventListener("resize", () => this.draw());
    this.choose(0);
  }

  /** Replays another program on the same map. @param {number} place */
  choose(place) {
    this.choice.selectedIndex = place;
    const { group, driver } = this.drivers[place];
    this.map = Math.min(this.map, group.maps.length - 1);
    const chips = group.maps.map(({ name, seed }, map) => {
      const { solved, verdict } = driver.replays[map];
      const repeated = group.maps.filter((other) => other.name === name).length > 1;
      const mark = html(
        "i",
        { class: solved ? "solved" : "failed", role: "img", "aria-label": verdict },
        solved ? "✓" : "✕",
      );
      const chip = radio(
        "map",
        map === this.map,
        () => this.load(map),
        mark,
        repeated ? `${name}, seed ${seed}` : name,
      );
      return filled(chip, { title: verdict, "data-seed": seed });
    });
    find("#maps", HTMLElement).replaceChildren(...chips);
    this.load(this.map);
  }

  /** The same, from elsewhere on the page. @param {number} place */
  jumpTo(place) {
    this.choose(place);
    find("#replay", HTMLElement).scrollIntoView();
    this.clock.button.focus({ preventScroll: true });
  }

  /** @param {number} map */
  load(map) {
    const { group, driver } = this.drivers[this.choice.selectedIndex];
    const [replay, place, inRoom] = [driver.replays[map], group.maps[map], group.axes === "room"];
    const [track, nodes] = [readTrack(replay), readTree(driver.source, group.words)];
    this.map = map;
    this.now = { group, replay, track, nodes, stage: new Stage(group, place, track), frame: -1 };

    /** @param {TreeNode} node */
    const idle = (node) => !track.ran.has(node.index);
    this.listing.show(nodes, track.ran);
    this.tree.show({
      nodes,
      classOf: (node) => (idle(node) ? "dim" : ""),
      mayFold: idle,
      focus: 0,
    });
    const section = find("#replay", HTMLElement);
    section.classList.toggle("in-room", inRoom);
    section.classList.toggle("no-tiles", !place.tiles);
    const cells = group.robot.sensors.map(({ name }) =>
      html("div", {}, html("dt", { title: name }, name), html("dd")),
    );
    find("#readings", HTMLElement).replaceChildren(...cells);

    const [last, unit] = [track.moves.length - 1, inRoom ? "step" : "move"];
    const ticks = track.collisions.flatMap((count, frame) =>
      count > track.collisions[frame - 1] ? `M${Math.round((1000 * frame) / last)} 0v1` : [],
    );
    find("#ticks path", SVGElement).setAttribute("d", [...new Set(ticks)].join(""));
    const cut =
      track.moves[last] < replay.length
        ? `The first ${figure(track.moves[last])} ${unit}s are recorded. `
        : "";
    const thinned = replay.every > 1 ? `One frame in ${replay.every} is shown. ` : "";
    write("moves-name", unit);
    write("verdict", `${replay.verdict[0].toUpperCase()}${replay.verdict.slice(1)}.`);
    write(
      "caveat",
      `${cut}${thinned}Seed ${place.seed}; lengths in ${inRoom ? "tenths of a foot" : "mm"}.`,
    );
    this.clock.load(last + 1);
  }

  draw() {
    if (!this.now) return;
    const { group, track, nodes, stage } = this.now;
    const frame = Math.ceil(this.clock.time);
    stage.draw(this.clock.time, this.closeUp.checked);
    if (frame === this.now.frame) return;
    this.now.frame = frame;

    const refused = frame > 0 && track.moves[frame] === track.moves[frame - 1];
    const action = group.robot.actions[track.action[frame]] ?? (frame ? "wait" : "start");
    write("action", refused ? `${action} refused` : action);
    for (const name of /** @type {const} */ (["moves", "x", "y", "collisions"]))
      write(name, track[name][frame]);
    write(
      "heading",
      group.axes === "metric" ? `${track.heading[frame] % 360}°` : track.heading[frame],
    );
    write("tiles", `${track.tiles[frame]} / ${group.maps[this.map].tiles}`);
    document.querySelectorAll("#readings dd").forEach((cell, sensor) => {
      const readings = track.readings[sensor];
      const before = html(
        "small",
        { title: "what the lit tests saw" },
        frame ? `was ${readings[frame - 1]}` : "\u00a0",
      );
      cell.replaceChildren(html("span", {}, String(readings[frame])), before);
    });

    // A frame may begin in the middle of a pass, so the way down to its first node is added.
    const path = [...track.path[frame]];
    for (let node = nodes[path[0] ?? 0].parent; node; node = node.parent) path.unshift(node.index);
    const follow = !this.clock.playing || Number(this.clock.speed.value) <= FOLLOWED_SPEED;
    this.listing.light(path, follow);
    this.tree.light(path, follow);
  }
}

/** @type {(id: string, text: string | number) => void} */
function write(id, text) {
  find(`#${id}`, HTMLElement).textContent = String(text);
}
