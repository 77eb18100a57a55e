import { times } from '../measure/report.js';

/** @import { Speedups } from '../types.js' */

const WIDTH = 720;
const PLOT = { left: 150, right: 640, top: 68 };
const ROW = 22;
const BAR = 14;
const HEADING = 30;

/** The chart paints its own background, so it reads even where the page's theme is not the system's. */
const STYLE = `
  text { font: 13px system-ui, sans-serif; fill: #1f2328 }
  .strong { font-weight: 600 }
  .faint { fill: #59636e }
  .paper { fill: #fff }
  .grid { stroke: #d1d9e0 }
  .range { stroke: #1f2328; fill: none }
  .native { fill: #f0a04b }
  .web { fill: #79b8f3 }
  @media (prefers-color-scheme: dark) {
    text { fill: #f0f6fc }
    .faint { fill: #9198a1 }
    .paper { fill: #0d1117 }
    .grid { stroke: #3d444d }
    .range { stroke: #f0f6fc }
    .native { fill: #b5651d }
    .web { fill: #2c6cb8 }
  }
`;

/** @type {(x: number, y: number, words: string, style?: string, anchor?: string) => string} */
const text = (x, y, words, style = '', anchor = 'start') =>
  `<text x="${x}" y="${y}" class="${style}" text-anchor="${anchor}">${words}</text>`;

/**
 * A logarithmic axis over whole decades, which always holds 1.
 * @param {Speedups[string][]} bars
 */
function axisOf(bars) {
  const first = Math.floor(Math.log10(Math.min(1, ...bars.map(({ least }) => least))));
  const last = Math.ceil(Math.log10(Math.max(10, ...bars.map(({ most }) => most))));
  const decade = (PLOT.right - PLOT.left) / (last - first);
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, i) => 10 ** (first + i)),
    /** @param {number} ratio */
    xOf: (ratio) => Math.round(PLOT.left + decade * (Math.log10(ratio) - first)),
  };
}

/**
 * @param {string} peer
 * @param {Speedups[string]} speedup
 * @param {number} y The row's middle.
 * @param {(ratio: number) => number} xOf
 */
function rowOf(peer, { mean, least, most }, y, xOf) {
  const [from, to] = [xOf(Math.min(1, mean)), xOf(Math.max(1, mean))];
  const isNative = peer === 'FCL';
  return [
    text(PLOT.left - 10, y + 4, isNative ? 'FCL (native)' : peer, '', 'end'),
    `<rect x="${from}" y="${y - BAR / 2}" width="${to - from}" height="${BAR}" class="${isNative ? 'native' : 'web'}"/>`,
    `<path d="M${xOf(least)} ${y - 4}v8m0-4H${xOf(most)}m0-4v8" class="range"/>`,
    text(WIDTH - 16, y + 4, times(mean), 'strong', 'end'),
  ];
}

/**
 * Draws a bar for each peer on each workload, as SVG.
 * @param {Map<string, Speedups>} speedups By workload.
 */
export function drawChart(speedups) {
  const { ticks, xOf } = axisOf([...speedups.values()].flatMap(Object.values));
  const marks = [];
  let y = PLOT.top - 14;
  for (const [workload, byPeer] of speedups) {
    marks.push(text(16, (y += HEADING), workload, 'strong'));
    y -= 4;
    for (const [peer, speedup] of Object.entries(byPeer)) {
      marks.push(...rowOf(peer, speedup, (y += ROW), xOf));
    }
  }
  const bottom = y + ROW;
  const height = bottom + 32;
  const title = 'How many times faster solidhit is, for two moving meshes';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" class="paper"/>`,
    text(16, 26, title, 'strong'),
    text(
      16,
      46,
      'Bars are geometric means in Node, and lines span the scenes. The scale is logarithmic.',
      'faint',
    ),
    ...ticks.flatMap((tick) => [
      `<path d="M${xOf(tick)} ${PLOT.top}V${bottom}" class="grid"/>`,
      text(xOf(tick), bottom + 18, `${tick.toLocaleString('en-US')}×`, 'faint', 'middle'),
    ]),
    ...marks,
    '</svg>\n',
  ].join('\n');
}
