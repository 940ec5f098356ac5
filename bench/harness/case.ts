import type { ArrayView, Frame, Size } from '../../src/core/types.js';

/** The frame sizes that every image operation is timed at. */
export const SIZES: Size[] = [
  { width: 224, height: 224 },
  { width: 512, height: 512 },
  { width: 4608, height: 2064 },
];

export const sizeName = ({ width, height }: Size): string => `${width}×${height}`;

export type Values = ArrayLike<number>;

/** One operation on one input. A file in bench/cases exports a list of them as its default. */
export interface Case<Result = unknown> {
  operation: string;
  input: string;
  /** Makes the input and the contenders. It is not timed, and runs only if the case is chosen. */
  setUp(context: Context): Contest<Result> | Promise<Contest<Result>>;
}

export interface Contest<Result = unknown> {
  /** The library's call. A promise is awaited. */
  run(): Result | Promise<Result>;
  /** The result as numbers, to compare with each peer's. */
  values?(result: Result): Values;
  peers: Peer[];
}

export type Peer = ScriptPeer | PythonPeer;

/** The name of the peer that is the same call on a tenth of the input. It gives the table on scaling. */
export const A_TENTH = 'a tenth';

interface Agreement {
  /** The largest difference allowed in any value; 0 if left out. */
  tolerance?: number;
  /** Takes the place of the comparison value by value. */
  agrees?(ours: Values, theirs: Values): boolean;
}

export interface ScriptPeer extends Agreement {
  /** `OpenCV.js`, {@link A_TENTH}, or any other name. */
  name: string;
  run(): unknown;
  /** Its result after `run`. Only a yardstick that does another job leaves this out. */
  values?(): Values;
}

export interface PythonPeer extends Agreement {
  name: 'OpenCV' | 'scikit-image' | 'torchvision' | 'pycocotools' | 'Pillow';
  /** `file.function` in bench/peers. */
  python: string;
  /** Keyword arguments: JSON, in which typed arrays and dense ndarrays become NumPy arrays. */
  args: Record<string, unknown>;
}

/* eslint-disable @typescript-eslint/no-explicit-any -- OpenCV.js's declarations miss much of its interface. */
export interface Context {
  seed: number;
  /** OpenCV.js, ready to use. */
  cv: any;
  /** A byte matrix with a copy of a dense array or frame, or an empty one. It is freed after the case. */
  mat(source?: ArrayView | Frame): any;
  /** Runs `release` after the case. */
  defer(release: () => unknown): void;
}
