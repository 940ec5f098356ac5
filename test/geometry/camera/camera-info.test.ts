import { expect, test } from 'vitest';
import { parseCameraInfo } from '../../../src/geometry/camera/index.js';

const CAMERA = {
  fx: 580.5,
  fy: 576.6,
  cx: 315.2,
  cy: 247.4,
  distortion: [0.13, -0.31, 0.002, 1e-5, 0],
  width: 640,
  height: 480,
};
const FILE = `image_width: 640
image_height: 480
camera_matrix:
  rows: 3
  cols: 3
  data: [ 580.5,    0.     ,  315.2,
            0.     ,  576.6,  247.4,
            0.     ,    0.     ,    1.     ]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [0.13, -0.31, 0.002, 1.e-05, 0.]
projection_matrix:
  rows: 3
  cols: 4
  data: [587, 0, 316, 0, 0, 585, 248, 0, 0, 0, 1, 0]
`;
const K = [580.5, 0, 315.2, 0, 576.6, 247.4, 0, 0, 1];
const HEAD = 'height: 480\nwidth: 640\ndistortion_model: "plumb_bob"\n';
const block = (values) => values.map((value) => `\n- ${value}`).join('');

const SOURCES = {
  'a calibration file': FILE,
  'quoted numbers': FILE.replace(/640|-0.31/g, '"$&"'),
  'a file saved on Windows': `\uFEFF${FILE.replaceAll('\n', '\r\n')}`,
  "OpenCV's FileStorage": `%YAML:1.0\n---\n${FILE.replace(/(matrix|coefficients):/g, '$1: !!opencv-matrix')}`,
  'rostopic echo':
    `${HEAD}D: [${CAMERA.distortion}]\nK: [${K}]\nbinning_x: 0\nroi:\n  width: 0\n---\n`.repeat(2),
  'ros2 topic echo': `${HEAD}d:${block(CAMERA.distortion)}\nk:${block(K)}\n---\n`,
  'a message': { width: 640, height: 480, k: Float64Array.from(K), d: CAMERA.distortion },
};

test.each(Object.keys(SOURCES))('reads %s', (name) => {
  expect(parseCameraInfo(SOURCES[name])).toEqual(CAMERA);
});

test('takes the projection matrix for rectified photos', () => {
  expect(parseCameraInfo(FILE, { rectified: true })).toEqual({
    fx: 587,
    fy: 585,
    cx: 316,
    cy: 248,
    width: 640,
    height: 480,
  });
});

test('applies a region of interest and binning', () => {
  const roi = { x_offset: 100, y_offset: 40, width: 400, height: 300 };
  const camera = parseCameraInfo({ ...SOURCES['a message'], roi, binning_x: 2, binning_y: 2 });
  expect(camera).toMatchObject({
    fx: 290.25,
    cx: expect.closeTo(107.35),
    cy: expect.closeTo(103.45),
    width: 200,
    height: 150,
  });
});

test.each([
  ['', /no camera_matrix/],
  ['a: [', /not YAML/],
  [FILE.replace('plumb_bob', 'equidistant'), /distortion_model.*equidistant/],
  [FILE.replace('coefficients', 'coefficents'), /no distortion_coefficients/],
  [FILE.replace('580.5', '580,5'), /camera_matrix: expected 9 numbers/],
  [FILE.replace('580.5', '0'), /not calibrated/],
  [FILE.replace('0.13', '.nan'), /distortion_coefficients\[0\]/],
  [FILE.replace('image_width: 640', ''), /image_width/],
  [{ ...SOURCES['a message'], k: [580, 0, 0, 0, 576, 0, 315, 247, 1] }, /rows that start/],
  [' '.repeat(1_000_001), /at most/],
])('names the file and the cause: %#', (source, cause) => {
  expect(() => parseCameraInfo(source, { name: 'left.yaml' })).toThrow(
    new RegExp(`^left.yaml: .*${cause.source}`),
  );
});
