// Choosing a program and a map, and showing one frame of their replay everywhere at once.
/* exported Player */

/** Above this speed the text and the tree stop scrolling after the robot, which would be a blur. */
const FOLLOWED_SPEED = 4;

class Player {
  choice = find("#driver", HTMLSelectElement);
  closeUp = find("#follow", HTMLInputElement);
  listing = new Listing(find("#listing", HTMLElement));
  tree = new TreeView(find("#program-tree", HTMLElement));
  steering = new SteeringPlot();
  clock = new Clock(() => this.draw());
  /** @type {{group: RobotReplays, replay: Replay, track: Track, nodes: TreeNode[], stage: Stage, frame: number} | undefined} */
  now;

  /** @param {RobotReplays[]} robots */
  constructor(robots) {
    this.drivers = robots.flatMap((group) => group.drivers.map((driver) => ({ group, driver })));
    this.choice.append(...this.drivers.map(({ driver }) => html("option", {}, driver.label)));
    this.choice.hidden = this.drivers.length === 1;
    this.map = 0;
    this.choice.addEventListener("change", () => this.choose(this.choice.selectedIndex));
    this.closeUp.addEventListener("change", () => this.draw());
    const asSource = find("#as-source", HTMLInputElement);
    asSource.addEventListener("change", () => {
      this.listing.box.hidden = asSource.checked;
      find("#source", HTMLElement).hidden = !asSource.checked;
    });
    addEventListener("resize", () => this.draw());
    // A reader who comes back finds the replay that they left.
    const { driver, map } = history.state ?? {};
    if (this.drivers[driver]?.group.maps[map]) this.choose(driver, map);
    else this.choose(0);
  }

  /**
   * Replays another program, on the same map unless one is `wanted`.
   * @param {number} place
   * @param {number} [wanted]
   */
  choose(place, wanted) {
    this.choice.selectedIndex = place;
    const { group, driver } = this.drivers[place];
    // The failures are listed first, but new maps open on what the program can do.
    const success = Math.max(
      0,
      driver.replays.findIndex((replay) => replay.solved),
    );
    this.map = wanted ?? (group === this.now?.group ? this.map : success);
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
    this.steering.show(driver.steering, group.robot);
    this.load(this.map);
  }

  /** The same, from elsewhere on the page. @type {(place: number, map?: number) => void} */
  jumpTo(place, map) {
    this.choose(place, map);
    find("#replay", HTMLElement).scrollIntoView();
    this.clock.button.focus({ preventScroll: true });
  }

  /** @param {number} map */
  load(map) {
    const { group, driver } = this.drivers[this.choice.selectedIndex];
    const [replay, place, inRoom] = [driver.replays[map], group.maps[map], group.axes === "room"];
    const [track, nodes] = [readTrack(replay), readTree(driver.source, group.words)];
    this.map = map;
    history.replaceState({ driver: this.choice.selectedIndex, map }, "");
    this.now = { group, replay, track, nodes, stage: new Stage(group, place, track), frame: -1 };

    /** The numbers of an action run with it. @param {TreeNode} node */
    const idle = ({ index, parent }) =>
      !track.ran.has(parent?.word.kind === "action" ? parent.index : index);
    this.listing.show(readText(driver.text, group.phrases), group.words, track.ran);
    write("source", indented(nodes[0]));
    showCommand(group, driver, nodes[0], place);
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
      html("div", {}, html("dt", {}, name), html("dd")),
    );
    const readings = find("#readings", HTMLElement);
    readings.replaceChildren(...cells);
    const letters = Math.max(...group.robot.sensors.map(({ name }) => name.length));
    readings.style.setProperty("--letters", String(letters));

    const [last, unit] = [track.moves.length - 1, group.robot.move_name];
    const ticks = track.collisions.flatMap((count, frame) =>
      count > track.collisions[frame - 1] ? `M${Math.round((1000 * frame) / last)} 0v1` : [],
    );
    find("#ticks path", SVGElement).setAttribute("d", [...new Set(ticks)].join(""));
    const cut =
      track.moves[last] < replay.length
        ? `The recording stops after ${counted(track.moves[last], unit)}. `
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
      const lost = track.lost[sensor][frame] ? [html("small", {}, " lost")] : [];
      cell.replaceChildren(html("span", {}, String(track.readings[sensor][frame])), ...lost);
    });
    this.steering.mark(track.readings.map((readings) => readings[frame]));

    // A frame may begin in the middle of a pass, so the way down to its first node is added.
    const path = [...track.path[frame]];
    for (let node = nodes[path[0] ?? 0].parent; node; node = node.parent) path.unshift(node.index);
    const follow = !this.clock.playing || Number(this.clock.speed.value) <= FOLLOWED_SPEED;
    const [unit, acted] = [group.robot.move_name, track.action[frame] >= 0];
    this.listing.light(path, track.decisions[frame], { unit, acted, follow });
    this.tree.light(path, follow);
  }
}

/** @type {(group: RobotReplays, driver: Driver, root: TreeNode, place: Place) => void} */
function showCommand({ commands, drivers }, driver, root, place) {
  find("#repeat", HTMLElement).hidden = !commands;
  if (!commands) return;
  // Unlike some shells' echo, printf leaves a backslash in a name as it is.
  const piped = `printf %s '${oneLine(root).replaceAll("'", "'\\''")}' | ${commands.piped}`;
  write("command", `${(driver === drivers[0] && commands.stored) || piped} ${place.arguments}`);
}

/** @type {(id: string, text: string | number) => void} */
function write(id, text) {
  find(`#${id}`, HTMLElement).textContent = String(text);
}
