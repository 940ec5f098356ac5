import { unnamedClass } from '../names.js';
import { labelError } from '../text.js';
import { parseYoloConfig, type YoloConfig } from '../yolo/config.js';
import { parseYolo } from '../yolo/parse.js';
import { attach, listedClasses, mapFiles, type Found, type Reader } from './reader.js';

export async function readYolo(reader: Reader, config: YoloConfig): Promise<Found> {
  const { truth } = reader;
  const classes = reader.classes?.slice() ?? config.classes ?? (await listedClasses(reader)).classes;
  const unread: string[] = [];
  const found = await mapFiles(reader.files.text, async (file) => {
    const photo = reader.photoOf(file);
    const size = await reader.sizeOf(file, photo);
    if (!size) {
      unread.push(file);
      return [];
    }
    const options = { file, size, classes, keypoints: config.keypoints, scores: truth !== undefined };
    return [attach(parseYolo(await reader.source.read(file), options), file, photo)];
  });
  const photos = found.flat();
  const ids = photos.flatMap(({ shapes }) =>
    shapes.flatMap(({ label }) => /^class_(\d+)$/.exec(label)?.[1] ?? []),
  );
  const length = ids.reduce((most, id) => Math.max(most, Number(id) + 1), 0);
  return { photos, unread, classes: classes ?? Array.from({ length }, (_, id) => unnamedClass(id)) };
}

/** The folder's `data.yaml`, under whatever name. */
export async function findYoloConfig(reader: Reader): Promise<YoloConfig> {
  const configs = await mapFiles(reader.files.yaml, async (file) => {
    const text = await reader.text(file);
    const isConfig = /^\s*["']?(names|nc|kpt_shape)["']?\s*:/m.test(text) || /(^|\/)data\.ya?ml$/i.test(file);
    return isConfig ? [{ file, config: parseYoloConfig(text, { file }) }] : [];
  });
  const [first, ...others] = configs.flat();
  const differing = others.find(({ config }) => `${config.classes}` !== `${first.config.classes}`);
  if (differing && !reader.classes)
    throw labelError(differing.file, `its class names differ from those of ${first.file}`);
  return first?.config ?? {};
}
