/** A frame and its place in the source, from 0. */
export interface Numbered<Frame> {
  frame: Frame;
  index: number;
}

export async function* everyFrame<Frame>(
  source: AsyncIterable<Frame> | Iterable<Frame>,
): AsyncGenerator<Numbered<Frame>> {
  let index = 0;
  for await (const frame of source) yield { frame, index: index++ };
}

/** Reads the source as fast as it gives, and holds only the newest frame for a slower consumer. */
export async function* latestFrames<Frame>(
  source: AsyncIterable<Frame> | Iterable<Frame>,
  onDrop: (frame: Frame) => void,
): AsyncGenerator<Numbered<Frame>> {
  let newest: Numbered<Frame> | undefined;
  let end: { error?: unknown } | undefined;
  let isClosed = false;
  let wake = () => {};
  const replace = (next?: Numbered<Frame>) => {
    const stale = newest;
    newest = next;
    if (stale) onDrop(stale.frame);
  };
  const read = async () => {
    for await (const next of everyFrame(source)) {
      if (isClosed) return onDrop(next.frame);
      replace(next);
      wake();
    }
  };
  read()
    .then(
      () => (end = {}),
      (error) => (end = { error }),
    )
    .finally(() => wake());

  try {
    while (newest || !end) {
      if (!newest) await new Promise<void>((resolve) => (wake = resolve));
      // Frames that piled up while a model blocked the thread arrive in a burst; let it finish.
      await new Promise((resolve) => setTimeout(resolve));
      const next = newest;
      newest = undefined;
      if (next) yield next;
    }
    if ('error' in end) throw end.error;
  } finally {
    isClosed = true;
    replace();
  }
}
