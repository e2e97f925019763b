/** What a column's heading says about it. */
import { wordsOf } from '../../text/typed';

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

export function namesRaters(heading: string): boolean {
  return /^(?:rater|annotator|grader|judge|expert|reader|observer|reviewer|worker|user|(?:rated|graded|completed) by)(?: ?(?:id|name))?$/.test(
    plain(heading),
  );
}

/** The columns `left`, `right` and `higher`, if the table has all three. */
export function comparisonColumns(headings: readonly string[]): number[] | undefined {
  const columns = ['left', 'right', 'higher'].map((name) => headings.findIndex((heading) => plain(heading) === name));
  return columns.includes(-1) ? undefined : columns;
}

export function namesSplits(heading: string): boolean {
  return /^(?:split|set|subset|partition|usage|phase|dataset|data set)$/.test(plain(heading));
}

/** Row numbers, times, codes for sex and the like, which are hardly ever the label. */
export function namesBookkeeping(heading: string): boolean {
  return (
    heading === '#' ||
    /^(?:unnamed \d+|index|idx|row|no|nr|(?:.* )?id|rater|annotator|grader|reviewer|user|worker|lead time|(?:created|updated) at|date|time|timestamp|width|height|notes?|comments?|remarks?|sex|gender|male|female|race|ethnicity|fold|batch|part|session|camera|seed|url|md 5.*|(?:.* )?hash|file ?size|bytes|lat(?:itude)?|lon(?:gitude)?|lng)$/.test(
      plain(heading),
    ) ||
    namesSubjects(heading)
  );
}

/** `x`, `y_min`, `bbox 2`: one of the numbers that place a box or a point. */
export function namesPosition(heading: string): boolean {
  return /^(?:(?:.* )?(?:[cd]?[xy] ?(?:\d+|min|max|cent(?:er|re))?|[wh]|left|right|top|bottom)|b?box.*)$/.test(
    plain(heading),
  );
}

/** `3`, `votes_3`, `3 stars`: the mark that such a column may count the votes for, and the word that its fellows share. */
export function markOf(heading: string): { mark: string; word: string } | undefined {
  const match = /^(|votes?|counts?|n|c|ratings?|scores?|marks?|stars?)[ _]?(-?\d+(?:\.\d+)?)[ _]?(|stars?)$/i.exec(
    heading,
  );
  return match ? { mark: match[2], word: (match[1] + match[3]).toLowerCase().replace(/s$/, '') } : undefined;
}

/** `rater 1`, `Expert B`, `rating_2`: what such a heading shares with its fellows. */
export function raterGroup(heading: string): string | undefined {
  return /^(rater|annotator|grader|judge|expert|reader|observer|reviewer|rating|vote|label|tag)s?(?: ?\d+| [a-z])?$/.exec(
    plain(heading),
  )?.[1];
}

/** 3: it is the label. 2: it is a word for a level. 1: it has such a word in it, or names something often graded. */
export function labelMerit(heading: string): number {
  const text = plain(heading);
  const level =
    'level|class|grade|score|rating|severity|stage|diagnosis|category|choice|ripeness|quality|rank|mos|stars|tag';
  if (/^(?:labels?|target|y|ground truth)$/.test(text)) return 3;
  if (new RegExp(`^(?:${level})$`).test(text)) return 2;
  return new RegExp(`\\b(?:label|target|(?:bone|brain)?age|value|scale|${level})\\b`).test(text) ? 1 : 0;
}
