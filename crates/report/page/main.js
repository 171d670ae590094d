// Shows whichever parts the page has data for.

/** @type {{replays: {robots: RobotReplays[]}, history?: RunHistory, ancestry?: Ancestor[], study?: StudyCharts}} */
const data = JSON.parse(find("#data", HTMLScriptElement).text);
if (data.study) showStudy(data.study);
if (data.replays.robots.length) {
  const player = new Player(data.replays.robots);
  for (const button of document.querySelectorAll("#smaller button")) {
    button.addEventListener("click", () => player.jumpTo(Number(button.getAttribute("value"))));
  }
  if (data.history) showHistory(data.history, player);
  if (data.ancestry) showAncestry(data.ancestry, data.replays.robots[0].words);
}
