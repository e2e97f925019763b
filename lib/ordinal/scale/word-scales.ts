/** Words with a known order, lowest first. Commas separate the ranks, and a bar the words of one rank. */
const WORD_SCALES = [
  'none|no|non|not|absent|normal|healthy|negative|clear|nil|intact|undamaged, almost clear|trace|minimal|very mild|' +
    'very low|very slight|doubtful, slight|mild|minor|low|light, moderate|medium|mid|middle|intermediate, ' +
    'marked|moderately severe, severe|major|high|heavy|serious, very severe|very high|very heavy, ' +
    'extreme|critical|proliferative|proliferate|destroyed|total',
  'lowest|extremely low, very low, lower, low, below average, medium|mid|middle|moderate|average|normal, ' +
    'above average, high, higher, very high, highest|extremely high',
  'worst|terrible|awful, very poor|very bad, poor|bad, below average, fair|ok|okay|acceptable|average|medium|' +
    'satisfactory|usable, above average, good, very good|great, excellent, outstanding|perfect|best',
  'fair, good, very good, premium, ideal',
  'xxxs|3xs, xxs|2xs, xs|extra small|x small, s|small, m|medium, l|large, xl|extra large|x large, xxl|2xl, ' +
    'xxxl|3xl, xxxxl|4xl, 5xl',
  'tiny, very small, small, medium, large|big, very large|very big, huge|jumbo|giant',
  'green, unripe|immature|raw, underripe|under ripe, breaking|breaker, turning|half ripe|semi ripe|partially ripe, ' +
    'ripe|mature, very ripe|fully ripe, overripe|over ripe, rotten|spoiled',
  'fresh, half fresh, stale, rotten|spoiled',
  'newborn, baby|infant, toddler, child|kid, teen|teenager|adolescent, young|youth|young adult, adult, ' +
    'middle|middle aged, senior|old|elderly',
  'strongly disagree, disagree, somewhat disagree, neutral, somewhat agree, agree, strongly agree',
  'very negative, negative, neutral, positive, very positive',
  'very dissatisfied, dissatisfied, neutral, satisfied, very satisfied',
  'never, rarely|seldom, sometimes, often, very often|usually, always',
  'very light, light, medium light, medium, medium dark, dark, very dark',
  'raw, blue, rare, medium rare, medium, medium well, well done',
  'empty, low, quarter, half|half full|medium, high, full, overflowing',
  'underweight, normal, overweight, obese',
  'freezing, cold, cool, mild, warm, hot',
  'early, mid|middle|intermediate, late|advanced',
  'very easy, easy, medium|moderate, hard|difficult, very hard',
  'very weak, weak, medium|moderate, strong, very strong',
  'zero, one, two, three, four, five, six, seven, eight, nine, ten',
  'first, second, third, fourth, fifth, sixth',
  'no|false, yes|true',
];

/** Each phrase's rank on the first scale that gives them all different ones. Spaces do not count. */
export function ranksOf(phrases: readonly string[]): number[] | undefined {
  for (const scale of WORD_SCALES) {
    const ranks = scale.split(',').map((rank) => rank.replaceAll(' ', '').split('|'));
    const found = phrases.map((phrase) => ranks.findIndex((words) => words.includes(phrase)));
    if (!found.includes(-1) && new Set(found).size === found.length) return found;
  }
  return undefined;
}
