// A run's charts.
/* exported showHistory */

/**
 * @typedef {Record<"generation" | "best_fitness" | "median_fitness" | "best_nodes" | "mean_nodes", number[]> & {
 *   stages: Phase[],
 * }} RunHistory
 * @typedef {Record<"generation" | "fitness" | "score", number[]>} Progress
 */

/**
 * @param {RunHistory} history
 * @param {Progress} progress
 * @param {Player} player
 */
function showHistory(history, progress, player) {
  const { generation: x, stages } = history;
  for (const name of /** @type {const} */ (["fitness", "score"])) {
    const [at, y] = [progress.generation, progress[name]];
    const dots = player.drivers.flatMap(({ driver: { generation, label } }, place) => {
      // The first program is the winner, which the line ends in.
      const point = place ? at.indexOf(generation ?? -1) : at.length - 1;
      return point < 0
        ? []
        : { x: at[point], y: y[point], label, choose: () => player.jumpTo(place) };
    });
    lineChart(find(`#${name}`, HTMLElement), [{ name, x: at, y }], { stages, dots });
  }
  const training = [
    { name: "best", x, y: history.best_fitness },
    { name: "median", x, y: history.median_fitness },
  ];
  const size = [
    { name: "of the best", x, y: history.best_nodes },
    { name: "mean", x, y: history.mean_nodes },
  ];
  lineChart(find("#training", HTMLElement), training, { stages });
  lineChart(find("#size", HTMLElement), size, { stages });
}
