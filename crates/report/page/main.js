// Shows whichever parts the page has data for.

/**
 * @type {{
 *   replays: {robots: RobotReplays[]}, history?: RunHistory, progress?: Progress,
 *   ancestry?: Ancestry, study?: StudyCharts,
 * }}
 */
const data = JSON.parse(find("#data", HTMLScriptElement).text);
if (data.study) showStudy(data.study);
if (data.replays.robots.length) {
  const player = new Player(data.replays.robots);
  for (const button of document.querySelectorAll("button")) {
    const { driver, map } = button.dataset;
    const jump = () => player.jumpTo(Number(driver), map ? Number(map) : undefined);
    if (driver) button.addEventListener("click", jump);
  }
  if (data.history && data.progress) showHistory(data.history, data.progress, player);
  if (data.ancestry) showAncestry(data.ancestry, data.replays.robots[0].words);
}
enableCopying();
