import type { Ring } from '../geometry/ring.js';

/** The map u = (x − meanX) uX, v = (x − meanX) vX + (y − meanY) vY, which gives points unit covariance. */
export interface Whitening {
  meanX: number;
  meanY: number;
  uX: number;
  vX: number;
  vY: number;
}

/**
 * The means of products of S = u² + v² − 2, P = u² − v² and R = 2uv: with u, with v, and with each other once
 * their best linear fits are taken off. The last are Halíř and Flusser's reduced scatter matrix.
 */
export type Scatter = Record<
  'su' | 'sv' | 'pu' | 'pv' | 'ru' | 'rv' | 'ss' | 'sp' | 'sr' | 'pp' | 'pr' | 'rr',
  number
>;

/** Points whose spread across is below this share of their spread along, squared, lie on a line. */
const COLLINEAR = 1e-10;

/** Undefined for points on a line. */
export function whiteningOf(points: Ring): Whitening | undefined {
  const count = points.length / 2;
  const firstX = points[0];
  const firstY = points[1];
  let x1 = 0, y1 = 0, x2 = 0, xy = 0, y2 = 0; // prettier-ignore
  for (let i = 2; i < points.length; i += 2) {
    const x = points[i] - firstX;
    const y = points[i + 1] - firstY;
    x1 += x;
    y1 += y;
    x2 += x * x;
    xy += x * y;
    y2 += y * y;
  }
  const varianceX = (x2 - (x1 * x1) / count) / count;
  const varianceY = (y2 - (y1 * y1) / count) / count;
  const slope = (xy - (x1 * y1) / count) / count / varianceX;
  const remainder = varianceY - slope * slope * varianceX;
  const total = varianceX + varianceY;
  if (!((varianceX / total) * (remainder / total) > COLLINEAR)) return undefined;
  const vY = 1 / Math.sqrt(remainder);
  return {
    meanX: firstX + x1 / count,
    meanY: firstY + y1 / count,
    uX: 1 / Math.sqrt(varianceX),
    vX: -slope * vY,
    vY,
  };
}

export function scatterOf(points: Ring, { meanX, meanY, uX, vX, vY }: Whitening): Scatter {
  let u3 = 0, u2v = 0, uv2 = 0, v3 = 0, u4 = 0, u3v = 0, u2v2 = 0, uv3 = 0, v4 = 0; // prettier-ignore
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i] - meanX;
    const u = x * uX;
    const v = x * vX + (points[i + 1] - meanY) * vY;
    const uu = u * u;
    const uv = u * v;
    const vv = v * v;
    u3 += uu * u;
    u2v += uu * v;
    uv2 += vv * u;
    v3 += vv * v;
    u4 += uu * uu;
    u3v += uu * uv;
    u2v2 += uv * uv;
    uv3 += uv * vv;
    v4 += vv * vv;
  }
  const each = 2 / points.length;
  const su = (u3 + uv2) * each;
  const sv = (u2v + v3) * each;
  const pu = (u3 - uv2) * each;
  const pv = (u2v - v3) * each;
  const ru = 2 * u2v * each;
  const rv = 2 * uv2 * each;
  const ss = (u4 + 2 * u2v2 + v4) * each - 4 - su * su - sv * sv;
  const sp = (u4 - v4) * each - su * pu - sv * pv;
  const sr = 2 * (u3v + uv3) * each - su * ru - sv * rv;
  const pp = (u4 - 2 * u2v2 + v4) * each - pu * pu - pv * pv;
  const pr = 2 * (u3v - uv3) * each - pu * ru - pv * rv;
  const rr = 4 * u2v2 * each - ru * ru - rv * rv;
  return { su, sv, pu, pv, ru, rv, ss, sp, sr, pp, pr, rr };
}
