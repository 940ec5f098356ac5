import type { Case, Context, Contest, Peer, PythonPeer, Values } from './case.js';

export interface Settings {
  /** Regular expressions that `folder operation input` must all match. */
  filters: string[];
  seed: number;
  /** Milliseconds of samples for each contender. */
  time: number;
}

/** Milliseconds a call, in the quickest sample. */
export interface Row {
  folder: string;
  operation: string;
  input: string;
  ours: number;
  peers: Record<string, number>;
}

export interface Contender {
  /** The milliseconds that `calls` calls take. */
  time(calls: number): Promise<number>;
  values(): Promise<Values | undefined>;
}

export interface Platform {
  cv: Context['cv'];
  /** Python peers are passed over without it. */
  python?(peer: PythonPeer): Promise<Contender>;
  report(row: Row): unknown;
}

/** Long enough to hold some garbage collection, short enough to fit between other processes' turns. */
const SAMPLE_MS = 4;
const MIN_SAMPLES = 3;

export async function measure(folder: string, cases: Case[], settings: Settings, platform: Platform) {
  const patterns = settings.filters.map((filter) => new RegExp(filter, 'i'));
  const warm = new Set<string>();
  for (const { operation, input, setUp } of cases) {
    const name = `${folder} ${operation} ${input}`;
    if (!patterns.every((pattern) => pattern.test(name))) continue;
    const releases: (() => unknown)[] = [];
    const contest = await setUp(contextOf(platform.cv, settings.seed, releases));
    const peers = contest.peers.filter((peer) => platform.python || !('python' in peer));
    const contenders = await checkedContenders(name, contest, peers, platform);
    // The engine compiles the library, and OpenCV.js, while they run.
    const isScripted = (_: Contender, index: number) => index === 0 || !('python' in peers[index - 1]);
    if (!warm.has(operation)) await race(contenders.filter(isScripted), settings.time, 0);
    warm.add(operation);
    const [ours, ...others] = await race(contenders, settings.time, MIN_SAMPLES);
    const times = Object.fromEntries(peers.map((peer, index) => [peer.name, others[index]]));
    await platform.report({ folder, operation, input, ours, peers: times });
    for (const release of releases) await release();
  }
}

function contextOf(cv: Context['cv'], seed: number, releases: (() => unknown)[]): Context {
  const mat: Context['mat'] = (source) => {
    const made = new cv.Mat();
    releases.push(() => made.delete());
    if (!source) return made;
    const [height, width] = 'shape' in source ? source.shape : [source.height, source.width];
    made.create(height, width, cv[`CV_8UC${source.data.length / (width * height)}`]);
    made.data.set(source.data);
    return made;
  };
  return { seed, cv, mat, defer: (release) => releases.push(release) };
}

/** The library, then its peers, once each has given the same result. */
async function checkedContenders(name: string, contest: Contest, peers: Peer[], platform: Platform) {
  const result = await contest.run();
  const ours = contest.values?.(result) ?? [];
  const contenders = [scripted(contest.run)];
  for (const peer of peers) {
    const contender = 'python' in peer ? await platform.python?.(peer) : scripted(peer.run, peer.values);
    if (!contender) continue;
    const theirs = await contender.values();
    if (theirs && !(peer.agrees?.(ours, theirs) ?? isClose(ours, theirs, peer.tolerance))) {
      throw new Error(`${name}: the result differs from that of ${peer.name}`);
    }
    contenders.push(contender);
  }
  return contenders;
}

function isClose(ours: Values, theirs: Values, tolerance = 0): boolean {
  let at = 0;
  while (at < ours.length && Math.abs(ours[at] - theirs[at]) <= tolerance) at++;
  return at === ours.length && at === theirs.length;
}

function scripted(run: () => unknown, values?: () => Values): Contender {
  return {
    async time(calls) {
      const [startOnCpu, start] = [cpuTime(), performance.now()];
      let waits = false;
      for (let call = 0; call < calls; call++) {
        const result = run();
        if ((waits = result instanceof Promise)) await result;
      }
      // For a call that never waits, the time beyond its CPU time went to other processes.
      return Math.min(performance.now() - start, waits ? Infinity : cpuTime() - startOnCpu);
    },
    async values() {
      await run();
      return values?.();
    },
  };
}

/** In milliseconds. A browser has only the wall clock. */
function cpuTime(): number {
  const usage = globalThis.process?.cpuUsage();
  return usage ? (usage.user + usage.system) / 1000 : performance.now();
}

/** Samples in turn, so that a change in the machine's load reaches all alike. */
async function race(contenders: Contender[], time: number, minSamples: number): Promise<number[]> {
  const lanes = contenders.map(({ time }) => ({ time, calls: 1, spent: 0, samples: 0, best: Infinity }));
  const isRunning = ({ spent, samples }: (typeof lanes)[0]) => spent < time || samples < minSamples;
  while (lanes.some(isRunning)) {
    for (const lane of lanes.filter(isRunning)) {
      const elapsed = await lane.time(lane.calls);
      lane.spent += elapsed;
      if (elapsed < SAMPLE_MS) {
        lane.calls *= 2;
        continue;
      }
      lane.samples++;
      lane.best = Math.min(lane.best, elapsed / lane.calls);
    }
  }
  return lanes.map(({ best }) => best);
}
