// Shows whichever parts the page has data for.

/** @type {{theatre: {casts: Cast[]}, history?: RunHistory, ancestry?: Ancestor[], study?: StudyCharts}} */
const data = JSON.parse(find("#data", HTMLScriptElement).text);
if (data.study) showStudy(data.study);
if (data.theatre.casts.length) {
  const player = new Player(data.theatre.casts);
  for (const button of document.querySelectorAll("#smaller button")) {
    button.addEventListener("click", () => player.jumpTo(Number(button.getAttribute("value"))));
  }
  if (data.history) showHistory(data.history, player);
  if (data.ancestry) showAncestry(data.ancestry, data.theatre.casts[0].words);
}
