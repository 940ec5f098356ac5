// One scene, written the way each YOLO export writes it, for a 64×64 input.
import { floats } from './graphs.js';

export const INPUT = { width: 64, height: 64 };
const STRIDES = [8, 16, 32];
const CELLS = 84;
const ANCHOR = [12, 16];

/** Best first. */
export const OBJECTS = [
  { x: 20, y: 28, width: 16, height: 12, score: 0.9, classId: 1 },
  { x: 44, y: 36, width: 8, height: 20, score: 0.6, classId: 0 },
];
const DUPLICATE = { ...OBJECTS[0], x: 21, score: 0.7 };
const FAINT = { ...OBJECTS[1], x: 10, score: 0.1 };
const DENSE = [FAINT, DUPLICATE, ...OBJECTS];
const FINAL = [...OBJECTS, FAINT];

export const corners = ({ x, y, width, height }) => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];
const centred = ({ x, y, width, height }) => [x, y, width, height];
const classScores = ({ classId }, score) => (classId === 0 ? [score, 0.01] : [0.01, score]);
const logit = (p) => Math.log(p / (1 - p));

/** Two planes: positive left of x = 20, and positive above y = 36. */
const PROTOTYPES = floats(
  Array.from({ length: 512 }, (_, i) => (i < 256 ? 4.5 - (i % 16) : 8.5 - ((i >> 4) % 16))),
  [1, 2, 16, 16],
);

const EXTRAS = {
  '': () => [],
  '-seg': ({ classId }) => (classId === 1 ? [1, 0] : [0, 1]),
  '-pose': ({ x, y }) => [x - 2, y, 0.8, x + 2, y + 1, 0.3],
  '-obb': () => [0.5],
};

function table(rows, count, transposed = false) {
  const columns = rows[0].length;
  const data = new Float32Array(count * columns);
  rows.forEach((row, r) =>
    row.forEach((value, c) => (data[transposed ? c * count + r : r * columns + c] = value)),
  );
  return floats(data, transposed ? [1, columns, count] : [1, count, columns]);
}

/** Puts each object in the finest cell under its centre; of two in one cell, the later stays. */
function byCell(empty, write) {
  const rows = Array(CELLS).fill(empty);
  for (const object of DENSE) {
    const [column, row] = [Math.floor(object.x / 8), Math.floor(object.y / 8)];
    rows[8 * row + column] = write(object, object.x / 8 - column, object.y / 8 - row);
  }
  return rows;
}

function rawHeads() {
  const rows = byCell(Array(7).fill(-9), (object, dx, dy) => {
    const sizes = [object.width, object.height].map((side, i) => Math.sqrt(side / ANCHOR[i]));
    const box = [dx + 0.5, dy + 0.5, ...sizes].map((value) => value / 2);
    return [...box, object.score / 0.95, ...classScores(object, 0.95)].map(logit);
  });
  return STRIDES.map((stride) => {
    const side = 64 / stride;
    const head = floats(Array(3 * side * side * 7).fill(-9), [1, 3, side, side, 7]);
    if (stride === 8) head.data.set(rows.slice(0, 64).flat());
    return head;
  });
}

export function yoloOutputs(format) {
  const suffix = Object.keys(EXTRAS).findLast((end) => format.endsWith(end));
  const extras = EXTRAS[suffix];
  const masks = suffix === '-seg' ? [PROTOTYPES] : [];
  if (format.startsWith('yolov8')) {
    const rows = DENSE.map((o) => [...centred(o), ...classScores(o, o.score), ...extras(o)]);
    return [table(rows, CELLS, true), ...masks];
  }
  if (format.startsWith('end2end')) {
    const rows = FINAL.map((o) => [
      ...(suffix === '-obb' ? centred : corners)(o),
      o.score,
      o.classId,
      ...extras(o),
    ]);
    return [table(rows, 300), ...masks];
  }
  const scores = (o) => [o.score / 0.95, ...classScores(o, 0.95)];
  switch (format) {
    case 'yolov7-raw':
      return rawHeads();
    case 'yolov7-end2end':
      return [
        floats(
          FINAL.flatMap((o) => [0, ...corners(o), o.classId, o.score]),
          [3, 7],
        ),
      ];
    case 'yolov7-tensorrt':
      return [
        { type: 'int32', data: Int32Array.of(2), dims: [1, 1] },
        floats([...OBJECTS, DUPLICATE].flatMap(corners), [1, 3, 4]),
        floats([0.9, 0.6, 0.7], [1, 3]),
        { type: 'int32', data: Int32Array.of(1, 0, 1), dims: [1, 3] },
      ];
    case 'yolox': {
      const write = (o, dx, dy) => [dx, dy, Math.log(o.width / 8), Math.log(o.height / 8), ...scores(o)];
      return [table(byCell(Array(7).fill(0), write), CELLS)];
    }
    default:
      return [
        table(
          DENSE.map((o) => [...centred(o), ...scores(o), ...extras(o)]),
          3 * CELLS,
        ),
        ...masks,
      ];
  }
}
