import type { Box, Point } from '../../core/types.js';
import type { Point3 } from '../../geometry/camera/types.js';
import { boxAround } from '../../geometry/half-pixel.js';
import type { AnyPick } from '../pose/types.js';
import { Ends } from './ends.js';
import { Motion } from './motion.js';
import { PoseFilter, poseOf } from './pose-filter.js';
import type { Spot } from './spots.js';
import type { Track, Trackable } from './types.js';

/** One object in one frame. */
export interface Sighting<Item> {
  item: Item;
  box: Box;
  spot: Spot;
}

/** The lead in sightings that another posture needs to take a fruit's pose over. */
const POSTURE_LEAD = 3;

/** All that the tracker keeps on one object. */
export class Trail<Item extends Trackable> {
  id?: number;
  hits = 0;
  missed = 0;
  readonly motion: Motion;
  /** Where the fruit or the cut was last measured to be. Unlike the pose, it does not depend on the posture. */
  place?: Point3;
  private readonly ends = new Ends();
  private filter: PoseFilter;
  private kind?: AnyPick['kind'];
  private kindLead = 0;
  private isPoseFresh = false;

  constructor(
    private last: Sighting<Item>,
    private readonly stationary: boolean,
  ) {
    this.motion = new Motion(last.spot);
    this.filter = new PoseFilter(stationary);
  }

  get spot(): Spot {
    return this.motion.spot;
  }

  get lastSeen(): Spot {
    return this.last.spot;
  }

  get travel(): Point {
    return this.motion.travel;
  }

  miss(): void {
    this.missed++;
    this.motion.coast();
    this.isPoseFresh = false;
  }

  see(sighting: Sighting<Item>, time: number, elapsed: number): void {
    const { item } = sighting;
    this.motion.correct(sighting.spot, elapsed + this.missed);
    this.last = sighting;
    this.hits++;
    this.missed = 0;
    this.isPoseFresh = false;
    const isReversed = !!item.head && !!item.root && this.ends.observe(item.head, item.root, this.spot);
    if (item.pick?.ok) this.seePick(item.pick, isReversed, time);
  }

  report(id: number): Track<Item> {
    const { last, spot, hits, missed } = this;
    const pose = this.isPoseFresh || this.stationary ? this.filter.pose : undefined;
    const box = missed ? boxAround(spot, spot.width, spot.height) : last.box;
    return { id, item: last.item, box, hits, missed, ...this.ends.at(spot), ...(pose && { pose }) };
  }

  private seePick(pick: AnyPick, isReversed: boolean, time: number): void {
    this.place = pick.kind === 'cut' ? pick.point : pick.center;
    this.kindLead = Math.min(this.kindLead + (pick.kind === this.kind ? 1 : -1), POSTURE_LEAD);
    if (this.kindLead < 0) {
      this.kind = pick.kind;
      this.kindLead = 1;
      this.filter = new PoseFilter(this.stationary);
    }
    this.isPoseFresh = pick.kind === this.kind && (pick.kind !== 'side' || this.ends.isSettled);
    if (this.isPoseFresh) this.filter.observe(poseOf(pick, isReversed), time);
  }
}
