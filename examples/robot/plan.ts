import type { LocatedFruit, Point3, Pose, Track } from 'orchard-vision';

export type Target = Track<LocatedFruit> & { pose: Pose };

/** The arm reaches this far from its base, in metres. */
const REACH = 1;
const HOME = { x: 0.2, y: 0, z: 0.4 };

const distance = (a: Point3, b: Point3) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The fruit that can be picked, each the nearest to the one before. */
export function planPicks(tracks: Track<LocatedFruit>[]): Target[] {
  const left = tracks.filter((track): track is Target => {
    const { pose, endsAgreement = 1 } = track;
    return !!pose && endsAgreement > 0.7 && distance(pose.position, { x: 0, y: 0, z: 0 }) <= REACH;
  });
  const order: Target[] = [];
  while (left.length > 0) {
    const tool = order.at(-1)?.pose.position ?? HOME;
    left.sort((a, b) => distance(tool, b.pose.position) - distance(tool, a.pose.position));
    order.push(left.pop() as Target);
  }
  return order;
}
