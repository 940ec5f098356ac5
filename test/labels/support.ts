import { readLabels, writeLabels } from '../../src/labels/index.js';

export const SIZE = { width: 40, height: 30 };
export const box = (label, x1, y1, x2, y2, more = {}) => ({
  kind: 'box',
  box: { x1, y1, x2, y2 },
  label,
  ...more,
});
export const points = (...values) => values.flatMap((x, i) => (i % 2 ? [] : { x, y: values[i + 1] }));

export const labelMe = (shapes, more = {}) =>
  JSON.stringify(
    { shapes, imagePath: 'a.jpg', imageWidth: SIZE.width, imageHeight: SIZE.height, ...more },
    null,
    1,
  );

export const vocXml = (name = 'fruit', xmax = '20') => `<annotation>
  <filename>a.jpg</filename>
  <size><width>40</width><height>30</height></size>
  <object>
    <name>${name}</name>
    <bndbox><xmin>11</xmin><ymin>1</ymin><xmax>${xmax}</xmax><ymax>15</ymax></bndbox>
  </object>
</annotation>`;

export const coco = (annotations, more = {}) =>
  JSON.stringify(
    {
      images: [{ id: 7, file_name: 'a.jpg', ...SIZE }],
      categories: [{ id: 3, name: 'fruit', keypoints: ['head', 'root'] }],
      annotations: annotations.map((entry) => ({ image_id: 7, category_id: 3, ...entry })),
      ...more,
    },
    null,
    1,
  );

/** A folder in memory, whose photos are all of one size. */
export function folder(files, size = SIZE) {
  return {
    files: Object.keys(files),
    read: async (path) =>
      typeof files[path] === 'string' ? new TextEncoder().encode(files[path]) : files[path],
    photoSize: async () => size,
  };
}

export const filesOf = (written) =>
  Object.fromEntries([...written].map(({ path, content = '' }) => [path, content]));

export const convert = (set, format) => readLabels(folder(filesOf(writeLabels(set, format))));
