import { checkList, checkNumber } from '../core/checks.js';
import { accumulate, records, summarizeParts, type Accumulator, type Metric } from './accumulator.js';
import { quantile, ratio, sum } from './statistics.js';

/** How long one frame took, in milliseconds. */
export interface FrameTime {
  total: number;
  /**
   * The parts of `total`, by name.
   * @default none
   */
  stages?: Record<string, number>;
}

/** Milliseconds a frame. */
export interface Latency {
  mean: number;
  median: number;
  /** The time that 95% of frames stay under. */
  p95: number;
}

/** The speed of frames that ran one after another. */
export interface LatencyMetrics {
  frames: number;
  /** Frames a second: 1000 over the mean total. Null with no frames. */
  fps: number | null;
  total: Latency | null;
  /** A frame that skipped a stage counts as 0 ms of it. */
  stages: Record<string, Latency>;
}

const latencyMetric: Metric<FrameTime, void, LatencyMetrics, FrameTime[]> = {
  .../* @__PURE__ */ records<FrameTime>(),
  settings: { metric: 'latency' },
  measure(frame) {
    const total = checkNumber('total', frame?.total, 0);
    for (const [name, time] of Object.entries(frame.stages ?? {})) checkNumber(`stages.${name}`, time, 0);
    return [{ total, stages: { ...frame.stages } }];
  },
  summarize(frames) {
    const totals = frames.map(({ total }) => total);
    const names = [...new Set(frames.flatMap(({ stages = {} }) => Object.keys(stages)))];
    const ofStage = (name: string): Latency => latencyOf(frames.map(({ stages }) => stages?.[name] ?? 0));
    return {
      frames: frames.length,
      fps: ratio(1000 * frames.length, sum(totals)),
      total: frames.length > 0 ? latencyOf(totals) : null,
      stages: Object.fromEntries(names.map((name) => [name, ofStage(name)])),
    };
  },
};

/** Frames a second, and the latency of the whole and of each stage. */
export function latencyMetrics(frames: readonly FrameTime[]): LatencyMetrics {
  const parts = checkList('frames', frames).map((frame) => latencyMetric.measure(frame));
  return summarizeParts(latencyMetric, parts);
}

/** `latencyMetrics`, frame by frame. */
export function createLatencyAccumulator(): Accumulator<FrameTime, void, LatencyMetrics> {
  return accumulate(latencyMetric);
}

function latencyOf(times: number[]): Latency {
  const ascending = Float64Array.from(times).sort();
  return {
    mean: sum(times) / times.length,
    median: quantile(ascending, 0.5),
    p95: quantile(ascending, 0.95),
  };
}
