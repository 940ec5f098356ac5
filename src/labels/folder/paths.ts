// Paths within a label source, which are the same on every platform.

const ROLE_FOLDER =
  /^(images?|imgs?|photos|jpegimages|labels?|annotations?|anns?|xmls?|jsons?|masks?|segmentationclass|gt)$/;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function stem(path: string): string {
  return baseName(path).replace(/\.[a-z\d]{1,4}$/i, '');
}

/** With its dot, in lower case. */
export function extension(path: string): string {
  return baseName(path).slice(stem(path).length).toLowerCase();
}

export function folders(path: string): string[] {
  return fold(path).split('/').slice(0, -1);
}

/** Windows ignores case, and macOS spells accents apart from their letters. */
export function fold(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** What a photo and its label file share: `images/val/a.JPG` and `labels/val/a.txt` are both `val/a`. */
export function pairKey(path: string): string {
  return [...folders(path).filter((name) => !ROLE_FOLDER.test(name)), fold(stem(path))].join('/');
}

/** The path that `relative` names, as written in the file `from`. */
export function resolve(from: string, relative: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** Gives each path a stem of its own that is safe as a file's name on every platform. */
export function createNamer(): (path: string) => string {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return (path) => {
    const letters = [...stem(path).replace(/[\p{Cc}<>:"|?*\\]|^\./gu, '_')];
    while (new TextEncoder().encode(letters.join('')).length > 200)
      letters.length = Math.min(200, letters.length - 1);
    const safe = letters.join('').replace(/^(con|prn|aux|nul|com\d|lpt\d|)$/i, '$1_');
    let name = safe;
    while (taken.has(fold(name))) {
      copies.set(safe, (copies.get(safe) ?? 1) + 1);
      name = `${safe}-${copies.get(safe)}`;
    }
    taken.add(fold(name));
    return name;
  };
}
