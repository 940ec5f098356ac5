import { describe, expect, test } from 'vitest';
import {
  createCutPointAccumulator,
  createEndpointAccumulator,
  cutPointMetrics,
  endpointErrors,
} from '../../src/metrics/index.js';

const at = (x, y) => ({ x, y });
const radians = (degrees) => (degrees * Math.PI) / 180;
const axis = (degrees) => ({
  root: at(0, 0),
  head: at(Math.cos(radians(degrees)), Math.sin(radians(degrees))),
});

describe('endpointErrors', () => {
  test('axes at +89° and −89° are 2° apart, and 178° by the paper', () => {
    expect(endpointErrors([axis(89)], [axis(-89)]).angleError).toBeCloseTo(radians(2), 12);
    expect(endpointErrors([axis(89)], [axis(-89)], { angle: 'paper' }).angleError).toBeCloseTo(
      radians(178),
      12,
    );
  });

  test('gives DE, AE and CA', () => {
    const truth = { head: at(0, 0), root: at(10, 0) };
    const predicted = [
      { head: at(3, 4), root: at(13, 4) },
      { head: truth.root, root: truth.head },
    ];
    const expected = {
      distanceError: 7.5,
      distanceErrorOverLength: 0.75,
      angleError: 0,
      accuracy: 0.5,
      count: 2,
    };
    expect(endpointErrors(predicted, [truth, truth])).toEqual(expected);
    const accumulator = createEndpointAccumulator();
    for (const ends of predicted) accumulator.update([ends], [truth]);
    expect(accumulator.compute()).toEqual(expected);
  });

  test('giving up is a miss, and no fruit is no figure', () => {
    expect(endpointErrors([{}], [axis(0)])).toMatchObject({
      angleError: Math.PI / 2,
      accuracy: 0,
      distanceErrorOverLength: 1,
    });
    expect(endpointErrors([], [])).toMatchObject({ angleError: null, count: 0 });
    expect(() => endpointErrors([axis(0)], [{ head: at(1, 1), root: at(1, 1) }])).toThrow(/apart/);
  });
});

describe('cutPointMetrics', () => {
  const stalk = (x, more) => ({ paths: [[at(x, 0), at(x, 50)]], reach: 5, ...more });
  const cut = (x, y, score = 1) => ({ point: at(x, y), score });

  test('a zone takes one cut', () => {
    const cuts = [cut(4, 20), cut(0, 30, 0.5), cut(106, 20), cut(100, 56)];
    expect(cutPointMetrics([cuts], [{ zones: [stalk(0), stalk(100)] }])).toEqual({
      precision: 0.25,
      recall: 0.5,
    });
  });

  test('optional zones are no misses, and end at their box', () => {
    const zones = [stalk(0, { optional: true, within: { x1: -9, y1: 0, x2: 9, y2: 20 } })];
    expect(cutPointMetrics([[cut(0, 10)], [cut(0, 40)]], [{ zones }, { zones }])).toEqual({
      precision: 0.5,
      recall: null,
    });
  });

  test('an ignored box excuses a wrong cut, and keeps a right one', () => {
    const accumulator = createCutPointAccumulator();
    accumulator.update([cut(0, 10), cut(30, 10)], {
      zones: [stalk(0)],
      ignore: [{ x1: 0, y1: 0, x2: 40, y2: 40 }],
    });
    expect(accumulator.compute()).toEqual({ precision: 1, recall: 1 });
  });
});
