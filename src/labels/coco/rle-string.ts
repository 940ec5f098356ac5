import { invalidArgument } from '../../core/errors.js';

// COCO's compressed counts: each is a signed number in five-bit digits, least significant first, one a
// character from '0'. A sixth bit says that more follow. From the fourth on, a count is stored as its
// difference from the one two before.
const ZERO = 48;
const MORE = 32;
const SIGN = 16;

export function countsFromString(text: string): number[] {
  const counts: number[] = [];
  for (let at = 0; at < text.length;) {
    let value = 0;
    let place = 1;
    let digit: number;
    do {
      digit = text.charCodeAt(at++) - ZERO;
      if (!(digit >= 0 && digit < 2 * MORE))
        throw invalidArgument('counts', "COCO's compressed run lengths", text);
      value += (digit % MORE) * place;
      place *= MORE;
    } while (digit & MORE);
    if (digit & SIGN) value -= place;
    counts.push(counts.length > 2 ? value + counts[counts.length - 2] : value);
  }
  return counts;
}

export function countsToString(counts: readonly number[]): string {
  let text = '';
  counts.forEach((run, index) => {
    let rest = index > 2 ? run - counts[index - 2] : run;
    for (let isLast = false; !isLast; rest >>= 5) {
      isLast = rest >= -SIGN && rest < SIGN;
      text += String.fromCharCode(ZERO + (rest & (MORE - 1)) + (isLast ? 0 : MORE));
    }
  });
  return text;
}
