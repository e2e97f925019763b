/** A reading that stays still under noise, and still follows a real change within a few frames. */
import { mean } from './numbers';

/** The reading is the mean of about this many values. */
const MEMORY = 20;
/** So many values in a row, all far to one side, are a change and not noise. */
const CHANGE_FRAMES = 3;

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
