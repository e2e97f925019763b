/** What each effort does: its input sizes, its parts and its fine-tuning. */
import type { Effort } from '../math/types';

export interface Recipe {
  /** The input size of fine-tuning. The quick stage's is never larger than that of `quick`, so every effort finds its features cached. */
  readonly inputSize: number;
  /** A frozen part with a larger input joins the blend. */
  readonly large?: { readonly size: number; readonly mirrored: boolean };
  readonly tuning?: Tuning;
  /** For samples with boxes: the finder's steps, and about how many views of whole pictures it learns from. */
  readonly finder: { readonly steps: number; readonly views: number };
}

export interface Tuning {
  readonly firstBlock: number;
  readonly epochs: number;
  /** A large set gets fewer epochs, so that a run sees at most about this many pictures. */
  readonly maxViews: number;
  /** Adam's largest step, as a share of each filter's RMS. */
  readonly rate: number;
}

/** The large part reads texture, which is in the first blocks. The later ones would double its time, and add nothing. */
export const LARGE_BLOCKS = 4;

export const RECIPES: Readonly<Record<Effort, Recipe>> = {
  quick: { inputSize: 128, finder: { steps: 500, views: 280 } },
  standard: {
    inputSize: 128,
    large: { size: 176, mirrored: false },
    finder: { steps: 1200, views: 600 },
    tuning: { firstBlock: 7, epochs: 10, maxViews: 40_000, rate: 0.025 },
  },
  thorough: {
    inputSize: 160,
    large: { size: 208, mirrored: true },
    finder: { steps: 3000, views: 1100 },
    tuning: { firstBlock: 4, epochs: 15, maxViews: 200_000, rate: 0.02 },
  },
};
