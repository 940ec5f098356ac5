export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** The index of the first largest value. */
export function argmax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** One entry of the softmax. */
export function softmaxAt(logits: ArrayLike<number>, index: number): number {
  let sum = 0;
  for (let i = 0; i < logits.length; i++) sum += Math.exp(logits[i] - logits[index]);
  return 1 / sum;
}
