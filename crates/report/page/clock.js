// Play, pause, step, speed and the slider, by mouse and keyboard.
/* exported Clock */

/** A replay starts at the slowest speed that ends it within this many seconds. */
const PATIENCE = 35;
const USUAL_SPEED = 15;

class Clock {
  /** In frames. It is whole unless the replay is playing. */
  time = 0;
  last = 0;
  playing = false;
  request = 0;
  speedChosen = false;
  /** Whether the focus came by a click or a tap, and not by the Tab key. */
  pointed = false;
  button = find("#play", HTMLButtonElement);
  slider = find("#slider", HTMLInputElement);
  speed = find("#speed", HTMLSelectElement);

  /** @param {() => void} show Draws the replay at this clock's time. */
  constructor(show) {
    this.show = show;
    this.button.addEventListener("click", () => this.toggle());
    find("#back", HTMLElement).addEventListener("click", () => this.step(-1));
    find("#next", HTMLElement).addEventListener("click", () => this.step(1));
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.speed.addEventListener("change", () => (this.speedChosen = true));
    addEventListener("pointerdown", () => (this.pointed = true));
    addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * Starts on a new replay, which plays unless the reader has asked for less motion.
   * @param {number} frames
   */
  load(frames) {
    this.last = frames - 1;
    this.slider.max = String(this.last);
    if (!this.speedChosen) {
      const speeds = [...this.speed.options].map((option) => Number(option.value));
      const enough = speeds.find((speed) => speed >= Math.max(USUAL_SPEED, frames / PATIENCE));
      this.speed.value = String(enough ?? speeds.at(-1));
    }
    this.stopAt(0);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.toggle();
  }

  /** @param {number} frames */
  step(frames) {
    this.stopAt(Math.ceil(this.time) + frames);
  }

  /** @param {number} frame */
  stopAt(frame) {
    cancelAnimationFrame(this.request);
    this.set(clamp(frame, 0, this.last), false);
  }

  toggle() {
    if (this.playing) return this.step(0);
    this.set(this.time === this.last ? 0 : this.time, true);
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      // A hidden tab gets no ticks, and should not leap on its return.
      const time = this.time + (clamp(now - before, 0, 200) / 1000) * Number(this.speed.value);
      before = now;
      if (time >= this.last) return this.stopAt(this.last);
      this.set(time, true);
      this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  /** @type {(time: number, playing: boolean) => void} */
  set(time, playing) {
    [this.time, this.playing] = [time, playing];
    this.slider.value = String(Math.ceil(time));
    this.button.ariaLabel = playing ? "Pause" : "Play";
    this.show();
  }

  /** @param {number} by */
  changeSpeed(by) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + by, 0, this.speed.length - 1);
    this.speedChosen = true;
  }

  /**
   * Keys work while most of the map is in sight, unless a control has its own use for them.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    if (event.key === "Tab") this.pointed = false;
    const stride = event.shiftKey ? 10 : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(-stride),
      ArrowRight: () => this.step(stride),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.last),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
    const target = event.target instanceof Element ? event.target : document.body;
    const tabbedOwners = event.key === " " ? "button, [type=checkbox]" : "[type=radio], .view, pre";
    const isElsewhere = target !== document.body && !target.closest("#replay");
    const taken =
      isElsewhere || target.matches(this.pointed ? "select" : `select, ${tabbedOwners}`);
    const { top, bottom, height } = find("#stage", SVGElement).getBoundingClientRect();
    const inSight = Math.min(bottom, innerHeight) - Math.max(top, 0);
    // On a phone the controls and the program are below the map.
    const own = target.getBoundingClientRect();
    const isInUse = target !== document.body && own.top >= 0 && own.bottom <= innerHeight;
    const hidden = !isInUse && inSight < Math.min(height, innerHeight) / 2;
    const act = keys[event.key];
    if (!act || taken || hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }
}
