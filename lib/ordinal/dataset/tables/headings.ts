/** What a column's heading says about it. */
import { wordsOf } from '../text';

/** `meta.ImageID` is `image id`. */
function plain(heading: string): string {
  return wordsOf(heading.slice(0, 200).replace(/^(\w+\.)+(?=\p{L})|\s\(.*\)$/gu, '')).join(' ');
}

export function namesFiles(heading: string): boolean {
  return /^(?:(?:file|image|img|picture|photo|pic|path|url|name|id|code)s? ?)+$/.test(plain(heading));
}

export function namesSubjects(heading: string): boolean {
  return /^(?:(?:subject|patient|person|participant|individual|specimen|animal|identity)(?: ?(?:id|no|number))?|(?:group|case|lesion|plant|fruit) ?id)$/.test(
    plain(heading),
  );
}

export function namesSplits(heading: string): boolean {
  return /^(?:split|set|subset|partition|usage|phase|dataset|data set)$/.test(plain(heading));
}

/** Row numbers, times and the like, which are never the label. */
export function namesBookkeeping(heading: string): boolean {
  return (
    heading === '#' ||
    /^(?:unnamed \d+|index|idx|row|no|nr|(?:.* )?id|rater|annotator|grader|reviewer|user|worker|lead time|(?:created|updated) at|date|time|timestamp|width|height|notes?|comments?|remarks?)$/.test(
      plain(heading),
    )
  );
}

/** `rater 1`, `Expert B`, `rating_2`: what such a heading shares with its fellows. */
export function raterGroup(heading: string): string | undefined {
  return /^(rater|annotator|grader|judge|expert|reader|observer|reviewer|rating|vote|label)s?(?: ?\d+| [a-z])?$/.exec(
    plain(heading),
  )?.[1];
}

/** 3: it is the label. 2: it is a word for a level. 1: it has such a word in it, or names something often graded. */
export function labelMerit(heading: string): number {
  const text = plain(heading);
  const level =
    'level|class|grade|score|rating|severity|stage|diagnosis|category|choice|ripeness|quality|rank|mos|stars';
  if (/^(?:labels?|target|y|ground truth)$/.test(text)) return 3;
  if (new RegExp(`^(?:${level})$`).test(text)) return 2;
  return new RegExp(`\\b(?:label|target|age|value|${level})\\b`).test(text) ? 1 : 0;
}
