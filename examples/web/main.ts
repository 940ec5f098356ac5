import { readImage } from 'orchard-vision/browser';
import { CROPS } from './crops.js';
import { byId, showFindings, showStatus } from './view.js';

const cropChoice = byId<HTMLSelectElement>('crop');
const filePicker = byId<HTMLInputElement>('file');
const cameraButton = byId('camera');

/** Runs may overlap, and only the newest is shown. */
let newest = 0;
let photo: File | undefined;
let camera: HTMLVideoElement | undefined;

async function analyze(source: ImageBitmapSource | Promise<Blob>): Promise<boolean> {
  const run = ++newest;
  const crop = CROPS[cropChoice.value];
  try {
    const [input] = await Promise.all([source, crop.load()]);
    const start = performance.now();
    const image = await readImage(input);
    const read = performance.now();
    const findings = await crop.analyze(image);
    const timings = `reading ${Math.round(read - start)} ms, pipeline ${Math.round(performance.now() - read)} ms`;
    if (run !== newest) return true;
    showFindings(image, crop.columns, findings);
    showStatus('done', `${findings.summary} in ${image.width}×${image.height} pixels · ${timings}`);
    return true;
  } catch (error) {
    if (run === newest) showError(error);
    else console.error('An earlier run failed', error);
    return false;
  }
}

function showError(error: unknown): void {
  byId('findings').hidden = true;
  showStatus('failed', (error as Error).message);
}

/** The user's photo, or else the crop's sample. */
function showPhoto(file = photo): void {
  stopCamera();
  photo = file;
  showStatus('busy', 'Working…');
  void analyze(photo ?? fetch(CROPS[cropChoice.value].sample).then((response) => response.blob()));
}

async function filmUntilStopped(): Promise<void> {
  if (!navigator.mediaDevices) throw new Error('The camera needs a page on https or localhost');
  const video = (camera = Object.assign(document.createElement('video'), { muted: true, playsInline: true }));
  cameraButton.textContent = 'Stop the camera';
  let stream: MediaStream | undefined;
  try {
    stream = video.srcObject = await navigator.mediaDevices.getUserMedia({
      video: { facingMode: 'environment' },
    });
    await video.play();
    // Each turn takes the frame of that moment, so none queue up.
    while (camera === video && (await analyze(video))) await new Promise((resolve) => setTimeout(resolve));
  } finally {
    stream?.getTracks().forEach((track) => track.stop());
    if (camera === video) stopCamera();
  }
}

function stopCamera(): void {
  camera = undefined;
  cameraButton.textContent = 'Use the camera';
}

cropChoice.addEventListener('change', () => camera || showPhoto());
cameraButton.addEventListener('click', () => (camera ? stopCamera() : filmUntilStopped().catch(showError)));
byId('choose').addEventListener('click', () => filePicker.click());
filePicker.addEventListener('change', () => {
  showPhoto(filePicker.files?.[0]);
  // So that the same file can be chosen again.
  filePicker.value = '';
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  showPhoto(event.dataTransfer?.files[0]);
});
showPhoto();
