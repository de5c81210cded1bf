// Leaves and bound against time, which has a logarithmic axis.

import type { Solution } from "../state/solution";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [320, 140, 52, 312, 10, 118];

/** The first maze and the first bound lie far out, and would flatten the rest. So only this many last gaps are shown. */
const GAPS_SHOWN = 6;
const LEAST_SHARE_SHOWN = 0.03;

export function Plot({ found: { climb, bounds, seconds } }: { found: Solution }) {
  const [best, bound] = [climb.at(-1)?.leaves ?? 0, bounds.at(-1)?.bound ?? 0];
  const reach = Math.ceil(Math.max(GAPS_SHOWN * (bound - best), LEAST_SHARE_SHOWN * bound, 4));
  const low = Math.max(Math.min(climb[0]?.leaves ?? 0, best - 1), best - reach, 0);
  const high = Math.min(Math.max(bounds[0]?.bound ?? 0, bound + 1), bound + reach);
  const start = Math.max(0.001, climb[0]?.seconds ?? 0);
  const end = Math.max(seconds, 2 * start);
  const x = (time: number) =>
    LEFT + ((RIGHT - LEFT) * Math.log(Math.max(time, start) / start)) / Math.log(end / start);
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const steps = (points: [number, number][]) =>
    points
      .map(([time, value], index) => (index ? `H${x(time)}V${y(value)}` : `M${x(time)} ${y(value)}`))
      .join("") + `H${RIGHT}`;
  const time = (value: number) => `${Number(value.toPrecision(2))} s`;
  return (
    <svg
      class="plot"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Plot of the leaves rising and the bound falling"
    >
      <path class="axes" d={`M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}`} />
      <svg y={TOP} height={BOTTOM - TOP} width={WIDTH} viewBox={`0 ${TOP} ${WIDTH} ${BOTTOM - TOP}`}>
        <path class="leaves" d={steps(climb.map((mark) => [mark.seconds, mark.leaves]))} />
        <path class="bound" d={steps(bounds.map((it) => [it.seconds, it.bound]))} />
      </svg>
      <g text-anchor="end">
        <text x={LEFT - 5} y={TOP + 6}>
          {high.toLocaleString("en")}
        </text>
        <text x={LEFT - 5} y={BOTTOM}>
          {low.toLocaleString("en")}
        </text>
        <text x={RIGHT} y={HEIGHT - 6}>
          {time(end)}
        </text>
        <text x={RIGHT} y={Math.max(y(bound) - 6, TOP)}>
          bound
        </text>
        <text x={RIGHT} y={Math.min(y(best) + 13, BOTTOM - 3)}>
          leaves
        </text>
      </g>
      <text x={LEFT} y={HEIGHT - 6}>
        {time(start)}
      </text>
    </svg>
  );
}
