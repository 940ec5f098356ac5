import { PbfReader } from 'pbf';
import { invalidModel } from '../errors.js';

// Field numbers of ModelProto and StringStringEntryProto in onnx.proto.
const GRAPH = 7;
const METADATA_PROPS = 14;
const KEY = 1;
const VALUE = 2;

/** Reads an ONNX file's custom metadata, which ONNX Runtime's JavaScript API does not expose. */
export function readOnnxMetadata(bytes: Uint8Array, name: string): Record<string, string> {
  const entries: [string, string][] = [];
  const reader = new PbfReader(bytes);
  let hasGraph = false;
  let cause: unknown;
  try {
    reader.readFields((field) => {
      if (field === GRAPH) hasGraph = true;
      if (field === METADATA_PROPS) entries.push(readEntry(reader.readBytes()));
    }, undefined);
  } catch (error) {
    cause = error;
  }
  if (hasGraph && !cause && reader.pos === bytes.length) return Object.fromEntries(entries);
  throw invalidModel({ name }, describeDamage(bytes), cause);
}

function readEntry(bytes: Uint8Array): [string, string] {
  const entry: [string, string] = ['', ''];
  const reader = new PbfReader(bytes);
  return reader.readFields((field) => {
    if (field === KEY || field === VALUE) entry[field - KEY] = new TextDecoder().decode(reader.readBytes());
  }, entry);
}

function describeDamage(bytes: Uint8Array): string {
  const start = new TextDecoder().decode(bytes.subarray(0, 64)).trimStart();
  if (bytes.length === 0) return 'the file is empty; expected an ONNX model';
  if (start.startsWith('<')) return 'this is a web page, not an ONNX model; check the address';
  if (start.startsWith('PK')) return 'this is a zip archive, such as a PyTorch checkpoint; export it to ONNX';
  if (start.includes('git-lfs')) return 'this is a Git LFS pointer, not an ONNX model; run git lfs pull';
  return 'not an ONNX model, or a damaged one; export or copy it again';
}
