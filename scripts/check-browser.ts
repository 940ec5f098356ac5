// Run by .ci/browser. It leaves screenshots in out/.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { loadDragonFruitPipeline, loadLitchiPipeline, readImage } from 'orchard-vision/node';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { build, createServer, preview } from 'vite';
import { assertSameFindings } from './same-findings.js';

const config = { root: 'examples/web', logLevel: 'error', server: { host: '127.0.0.1', port: 0 } } as const;
const FLAGS = ['--disable-quic', '--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];

await build(config);
const site = await preview({ ...config, preview: config.server });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: FLAGS });
const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
page.setDefaultTimeout(90_000);
const problems: string[] = [];
page.on('pageerror', (error) => problems.push(error.message));
page.on('console', (line) => line.text().startsWith('An earlier run') && problems.push(line.text()));
page.context().on('request', (request) => {
  if (!/^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) problems.push(`Fetched ${request.url()}`);
});

async function outcome(expected = 'done') {
  const status = await page.waitForSelector('#status:not([data-state=busy]):not(:empty)');
  const text = (await status.textContent()) as string;
  assert.equal(await status.getAttribute('data-state'), expected, text);
  return { text, found: JSON.parse((await page.textContent('#json')) || '{}') };
}

const upload = (name: string, buffer: Buffer) =>
  page.setInputFiles('#file', { name, mimeType: 'image/png', buffer });

/** Drops the files one after the other in one task, so that their runs overlap. */
async function drop(...files: Buffer[]): Promise<void> {
  await page.evaluate(
    (encoded) => {
      for (const text of encoded) {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], 'photo.png'),
        );
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }
    },
    files.map((file) => file.toString('base64')),
  );
}

/** Damages the next image on its way to the worker, so that the pipeline's own run fails there. */
async function spoilNextRun(): Promise<void> {
  await page.evaluate(`{
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message, transfer) {
      MessagePort.prototype.postMessage = postMessage;
      message.argumentList[1].value.channels = 2;
      postMessage.call(this, message, transfer);
    };
  }`);
}

/** Reads a photo that its EXIF data turns, from each kind of source. Needs the development server. */
async function checkSources(): Promise<void> {
  const photo = await sharp({ create: { width: 32, height: 16, channels: 3, background: '#f00' } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
  const seen = await page.evaluate(`(async () => {
    const { readImage } = await import(${JSON.stringify(`/@fs${resolve('dist/esm/browser/read-image.js')}`)});
    const src = 'data:image/jpeg;base64,${photo.toString('base64')}';
    const blob = await (await fetch(src)).blob();
    const canvas = Object.assign(document.createElement('canvas'), { width: 16, height: 32 });
    canvas.getContext('2d').drawImage(await createImageBitmap(blob), 0, 0);
    const sources = [blob, Object.assign(new Image(), { src }), canvas, new VideoFrame(canvas, { timestamp: 0 })];
    return (await Promise.all(sources.map(readImage))).map(({ width, height, data }) => [width, height, data[0] > 250, data[2] < 5]);
  })()`);
  assert.deepEqual(seen, Array(4).fill([16, 32, true, true]));
  console.log('A Blob, an image, a canvas and a VideoFrame are read alike');
}

try {
  for (const [crop, load] of Object.entries({
    'dragon-fruit': loadDragonFruitPipeline,
    litchi: loadLitchiPipeline,
  })) {
    await page.goto(site.resolvedUrls?.local[0] as string);
    await page.selectOption('#crop', crop);
    console.log(`${crop} sample: ${(await outcome()).text}`);
    await page.screenshot({ path: `out/web-${crop}.png` });

    // JPEG decoders differ, so both sides get the same pixels from PNG files.
    const scene = sharp(`examples/scenes/${crop}.jpg`).png();
    const photos = await Promise.all([scene.clone().toBuffer(), scene.clone().flop().toBuffer()]);
    const pipeline = await load();
    const expected = await Promise.all(photos.map(async (photo) => pipeline.run(await readImage(photo))));
    await pipeline.dispose();

    // The page shows only the later of two runs, so each photo takes a turn at being that.
    for (const last of [0, 1]) {
      await drop(photos[1 - last], photos[last]);
      assertSameFindings(`${crop}, two overlapping runs`, (await outcome()).found, expected[last]);
    }
    await upload('<b>notes.png', Buffer.from('not a photo'));
    assert.match((await outcome('failed')).text, /^<b>notes.png: not a photo/);
    await spoilNextRun();
    await upload('photo.png', photos[0]);
    assert.match((await outcome('failed')).text, /^image.channels/);
    await upload('photo.png', photos[0]);
    const { found, text } = await outcome();
    assertSameFindings(`${crop}, after a bad file and a failed run`, found, expected[0]);
    console.log(`${crop} photo: ${text}`);
  }

  await page.click('#camera');
  await page.waitForSelector('#status:has-text("640×480")');
  await page.click('#camera');
  console.log('The camera gives frames');

  await page.context().route('**/*.onnx', (route) => route.fulfill({ status: 500 }));
  await page.reload();
  assert.match((await outcome('failed')).text, /cannot read the model \(HTTP 500\)/);
  await page.context().unrouteAll();
  await drop(await sharp('examples/scenes/dragon-fruit.jpg').toBuffer());
  console.log(`After a failed download: ${(await outcome()).text}`);
  assert.deepEqual(problems, []);

  const development = await (await createServer(config)).listen();
  try {
    await page.goto(development.resolvedUrls?.local[0] as string);
    console.log(`Development server: ${(await outcome()).text}`);
    await checkSources();
  } finally {
    await development.close();
  }
} finally {
  await browser.close();
  await site.close();
}
