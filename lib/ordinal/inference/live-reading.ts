/** The reading of one face, or of the whole picture, through the frames of a video. */
import type { Raster } from '../images/raster';
import { mean } from '../math/numbers';
import type { Change } from '../math/types';

/** A new reading is measured in each of its first frames. After those, one that holds is measured less often. */
const SETTLING_FRAMES = 8;
const MEASURE_EVERY = 6;
const NOVELTY_CHANGE = 0.15;

/** The reading is the mean of about this many values. */
const MEMORY = 20;
/** So many values in a row, all far to one side, are a change and not noise. */
const CHANGE_FRAMES = 3;

/** A reading that stays still under noise, and still follows a real change within a few frames. */
export class Steady {
  private value = 0;
  private count = 0;
  private strays: number[] = [];

  /** Whether the last value may be the start of a change. */
  get inDoubt(): boolean {
    return this.strays.length > 0;
  }

  /** `far` is the distance from the reading beyond which a value may be a change. */
  next(value: number, far: number): number {
    const side = (other: number): number => Math.sign(other - this.value);
    const stray = this.count > 0 && Math.abs(value - this.value) > far;
    this.strays = stray ? [...this.strays.filter((other) => side(other) === side(value)), value] : [];
    if (this.strays.length >= CHANGE_FRAMES) {
      [this.value, this.count] = [mean(this.strays), this.strays.length];
      this.strays = [];
    } else {
      this.count = Math.min(MEMORY, this.count + 1);
      this.value += (value - this.value) / this.count;
    }
    return this.value;
  }
}

export interface Measure {
  readonly score: number;
  readonly novelty: number;
  readonly cause?: Change;
}

export interface Meter {
  /** Gives a function that finds the features of one stream's frames. */
  stream(): (raster: Raster) => Promise<Float32Array>;
  measure(features: Float32Array): Measure;
  /** The distance from this score beyond which another may be a real change. */
  change(score: number): number;
}

export class LiveReading {
  private readonly steady = { score: new Steady(), novelty: new Steady() };
  private readonly featuresOf: ReturnType<Meter['stream']>;
  private frames = 0;
  private measuredAt = 0;
  private last?: Measure;

  constructor(private readonly meter: Meter) {
    this.featuresOf = meter.stream();
  }

  /** `changed` says that the view may differ from the one before, and `view` is called only if it is needed. */
  async next(view: () => Raster, changed: boolean): Promise<Measure> {
    const { meter, steady } = this;
    const frame = this.frames++;
    const due = changed || steady.score.inDoubt || frame < SETTLING_FRAMES || frame - this.measuredAt >= MEASURE_EVERY;
    if (this.last && !due) return this.last;
    this.measuredAt = frame;
    const { score, novelty, cause } = meter.measure(await this.featuresOf(view()));
    return (this.last = {
      score: steady.score.next(score, meter.change(score)),
      novelty: steady.novelty.next(novelty, NOVELTY_CHANGE),
      cause,
    });
  }
}
