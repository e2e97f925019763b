/** What a person has said of a graded file outside the project. */
import type { Scale } from '../../ordinal/basics';
import type { LabelledItem } from '../project/labels';
import { levelNamed } from '../project/placement';
import type { Project } from '../project/records';

/**
 * Gives a file's corrected level on a model's scale, by the file's key. Once the file has joined the project, its label
 * there counts. Levels are followed through renaming.
 */
export function correctionFinder(
  { corrections, levels }: Project,
  items: readonly LabelledItem[],
  scale: Scale,
): (key: string) => { level: number; unsaved: boolean } | undefined {
  const byHash = new Map<string | undefined, LabelledItem>(items.map((item) => [item.hash, item]));
  return (key) => {
    if (!Object.hasOwn(corrections, key)) return undefined;
    const { label: said, added, hash } = corrections[key];
    const item = byHash.get(hash);
    const label = item ? item.label && levels[item.label.level].label : said;
    if (label === undefined) return undefined;
    const own = levelNamed(levels, { label });
    const level = [label, own?.label, ...(own?.aliases ?? [])]
      .map((name) => scale.levels.findIndex((each) => each.label === name))
      .find((place) => place >= 0);
    return level === undefined ? undefined : { level, unsaved: hash ? !item : !added };
  };
}
