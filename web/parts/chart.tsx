import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { useCell } from '../state/cell.ts';
import { theme } from '../state/theme.ts';

const HEIGHT_PX = 190;
const FONT = '11px system-ui, sans-serif';

export interface Series {
  label: string;
  /** The name of a colour in base.css. */
  colour: string;
  shape: 'bars' | 'line' | 'dots';
  values: (number | null)[];
  /** The values of a later series of bars, which is drawn over the foot of this one. */
  standsOn?: (number | null)[];
}

interface Props {
  /** What the chart shows, for someone who cannot see it. */
  summary: string;
  /** One for each value of a series. They are spaced evenly. */
  labels: string[];
  series: Series[];
  /** The top of the scale, if it has one. */
  most?: number;
}

export function Chart({ summary, ...content }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  // A canvas does not follow the style sheet, so a new theme draws it again.
  const picture = JSON.stringify([useCell(theme), content]);
  useLayoutEffect(() => (holder.current ? draw(holder.current, content) : undefined), [picture]);
  return <div class="chart" role="img" aria-label={summary} ref={holder} />;
}

function draw(holder: HTMLElement, { labels, series, most }: Omit<Props, 'summary'>): () => void {
  const colour = (name: string) => {
    holder.style.color = `var(--${name})`;
    const resolved = getComputedStyle(holder).color;
    holder.style.color = '';
    return resolved;
  };
  const axis = { stroke: colour('muted'), font: FONT, ticks: { show: false } };
  const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
  const chart = new uPlot(
    {
      width: holder.clientWidth,
      height: HEIGHT_PX,
      padding: [12, 20, 0, 0],
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      legend: {
        markers: { width: 0, fill: (_chart, index) => colour(series[index - 1]?.colour ?? 'surface') },
      },
      scales: {
        x: { time: false, range: [-0.6, labels.length - 0.4] },
        y: { range: (_chart, _least, highest) => [0, most ?? Math.max(1, highest * 1.05)] },
      },
      axes: [
        {
          ...axis,
          grid: { show: false },
          size: 28,
          space: 90,
          incrs: wholeSteps,
          values: (_chart, places) => places.map((at) => labels[at] ?? ''),
        },
        { ...axis, grid: { stroke: colour('line'), width: 1 }, size: 44, incrs: wholeSteps },
      ],
      series: [
        { label: ' ', value: (_chart, at) => labels[at] ?? '' },
        ...series.map((each) => styleOf(each, colour(each.colour), labels.length)),
      ],
    },
    [labels.map((_, at) => at), ...series.map(heightsOf)],
    holder,
  );
  const resizing = new ResizeObserver(() => chart.setSize({ width: holder.clientWidth, height: HEIGHT_PX }));
  resizing.observe(holder);
  return () => {
    resizing.disconnect();
    chart.destroy();
  };
}

function heightsOf({ values, standsOn }: Series): (number | null)[] {
  return values.map((value, at) => value && value + (standsOn?.[at] ?? 0));
}

function styleOf({ label, shape, values }: Series, colour: string, count: number): uPlot.Series {
  const common: uPlot.Series = {
    label,
    stroke: colour,
    value: (_chart, _height, _series, at) => (at === null ? '' : (values[at] ?? '')),
  };
  switch (shape) {
    case 'bars':
      return {
        ...common,
        width: 0,
        fill: colour,
        points: { show: false },
        paths: uPlot.paths.bars?.({ size: [0.7, 36] }),
      };
    case 'line':
      return { ...common, width: 1.5, spanGaps: true, points: { show: count < 40, size: 5, fill: colour } };
    case 'dots':
      return { ...common, paths: () => null, points: { show: true, size: 9, fill: colour } };
  }
}
