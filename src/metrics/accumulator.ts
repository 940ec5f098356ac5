import { invalidArgument } from '../core/errors.js';

/** What an accumulator has seen, as plain data that survives `postMessage` and JSON. */
export interface MetricState<Data = unknown> {
  version: 1;
  /** The metric and its options. States merge only where these are equal. */
  settings: string;
  data: Data;
}

/** A metric over a stream of photos. It keeps counts, never pixels. */
export interface Accumulator<Predicted, Truth, Metrics, Data = unknown> {
  /** Adds one photo. A photo that is refused leaves the accumulator as it was. */
  update(predicted: Predicted, truth: Truth): void;
  /** Adds all that another accumulator with the same options has seen. */
  merge(state: MetricState<Data>): void;
  /** A copy of what this one has seen, for another's `merge`. */
  state(): MetricState<Data>;
  /** The figures so far. More photos may follow. */
  compute(): Metrics;
}

/** A metric in four parts, from which its one-call, streaming and resampled forms are all made. */
export interface Metric<Predicted, Truth, Metrics, Data = number[]> {
  settings: object;
  empty(): Data;
  measure(predicted: Predicted, truth: Truth): Data;
  add(total: Data, part: Data): void;
  summarize(total: Data): Metrics;
}

export function accumulate<Predicted, Truth, Metrics, Data>(
  metric: Metric<Predicted, Truth, Metrics, Data>,
): Accumulator<Predicted, Truth, Metrics, Data> {
  const settings = JSON.stringify(metric.settings);
  const total = metric.empty();
  return {
    update: (predicted, truth) => metric.add(total, metric.measure(predicted, truth)),
    merge(state) {
      if (state?.version !== 1 || state.settings !== settings) {
        throw invalidArgument('state', `the state() of an accumulator with ${settings}`, state);
      }
      metric.add(total, state.data);
    },
    state: () => ({ version: 1, settings, data: structuredClone(total) }),
    compute: () => metric.summarize(total),
  };
}

/** The figures of photos that were measured one by one. */
export function summarizeParts<Metrics, Data>(
  metric: Metric<never, never, Metrics, Data>,
  parts: readonly Data[],
): Metrics {
  const total = metric.empty();
  for (const part of parts) metric.add(total, part);
  return metric.summarize(total);
}

/** The figures of two lists that hold one entry for each photo. */
export function measureAll<Predicted, Truth, Metrics, Data>(
  metric: Metric<Predicted, Truth, Metrics, Data>,
  predicted: readonly Predicted[],
  truth: readonly Truth[],
): Metrics {
  checkPaired(predicted, truth);
  const accumulator = accumulate(metric);
  truth.forEach((entry, index) => accumulator.update(predicted[index], entry));
  return accumulator.compute();
}

export function checkPaired(predicted: readonly unknown[], truth: readonly unknown[]): void {
  if (!Array.isArray(truth)) throw invalidArgument('truth', 'an array', truth);
  if (!Array.isArray(predicted) || predicted.length !== truth.length) {
    throw invalidArgument('predicted', `an array of ${truth.length}, as truth is`, predicted);
  }
}

/** `empty` and `add` for a metric whose data is a row of sums. */
export function sums(length: number): Pick<Metric<never, never, never>, 'empty' | 'add'> {
  return {
    empty: () => new Array<number>(length).fill(0),
    add(total, part) {
      for (let i = 0; i < length; i++) total[i] += part[i];
    },
  };
}

/** `empty` and `add` for a metric whose data is a list of records. */
export function records<Item>(): Pick<Metric<never, never, never, Item[]>, 'empty' | 'add'> {
  return { empty: () => [], add: (total, part) => part.forEach((record) => total.push(record)) };
}

/** One photo's entry, or several photos', as a list. */
export function listOf<Entry extends object>(entries: Entry | readonly Entry[]): readonly Entry[] {
  return Array.isArray(entries) ? entries : [entries as Entry];
}
