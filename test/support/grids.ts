import ndarray from 'ndarray';

/** A mask from a literal picture: rows of `.` for 0, `#` for 1, or digits. */
export function grid(picture) {
  const rows = picture.trim().split(/\s+/);
  const values = [...rows.join('')].map((cell) => ({ '.': 0, '#': 1 })[cell] ?? Number(cell));
  return ndarray(Uint8Array.from(values), [rows.length, rows[0].length]);
}

/** An array's rows as plain lists, for `toEqual`. */
export function rowsOf(array) {
  const [height, width] = array.shape;
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => array.get(y, x)));
}
