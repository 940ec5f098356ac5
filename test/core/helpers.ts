import fc from 'fast-check';
import ndarray from 'ndarray';
import ops from 'ndarray-ops';
import { expect } from 'vitest';
import { OrchardError } from '../../src/core/index.js';

/** Ways to lay an array out in a larger buffer: axis order, and each axis's step and margin. */
export const anyLayout = fc.record({
  order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
  steps: fc.array(fc.constantFrom(1, 1, 1, -1, 2, -2), { minLength: 3, maxLength: 3 }),
  margins: fc.array(fc.nat(2), { minLength: 3, maxLength: 3 }),
  isPlain: fc.boolean(),
});

/** The same elements in the given layout, amid other values, as an ndarray or as its plain fields. */
export function laidOut(array, { order, steps, margins, isPlain }) {
  const axes = order.filter((axis) => axis < array.dimension);
  const room = array.shape.map((length, axis) => length * Math.abs(steps[axis]) + 2 * margins[axis]);
  const data = new array.data.constructor(room.reduce((product, length) => product * length)).fill(77);
  const view = ndarray(
    data,
    axes.map((axis) => room[axis]),
  )
    .transpose(...array.shape.map((_, axis) => axes.indexOf(axis)))
    .lo(...margins)
    .step(...steps)
    .hi(...array.shape);
  ops.assign(view, array);
  return isPlain ? { data, shape: view.shape, stride: view.stride, offset: view.offset } : view;
}

/** Expects the library's own error, with a message that matches. */
export function expectRefusal(call, message, code = 'INVALID_ARGUMENT') {
  expect(call).toThrow(OrchardError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}
