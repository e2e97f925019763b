/** From the project and the gallery's state to the pictures on show. */
import { useMemo } from 'react';
import { useItems, useLevels, useResults } from '@/app/_state/studio';
import {
  sourceOf,
  answersOf,
  filterPictures,
  findDuplicates,
  sortPictures,
  type Duplicates,
  type GalleryQuery,
  type LabelledItem,
  type RunAnswers,
} from '@/lib/studio';
import { duplicateSections, filtersOf, levelSections, rangeFilter, type GalleryFilter, type Section } from './filters';
import { useGallery } from './selection';

export type Copy = 'duplicate' | 'conflict';

export interface Shown {
  query: GalleryQuery;
  filters: readonly GalleryFilter[];
  filter: GalleryFilter;
  /** The levels that the histogram's brush covers. */
  range?: readonly number[];
  sections: readonly Section[];
  /** The sections' pictures, one after another. */
  order: readonly LabelledItem[];
  duplicates: readonly Duplicates[];
  /** By hash. */
  copies: ReadonlyMap<string, Copy>;
  answers?: RunAnswers;
}

export function useShown(): Shown {
  const levels = useLevels();
  const pictures = useItems();
  const results = useResults();
  const key = useGallery((state) => state.filter);
  const ends = useGallery((state) => state.range);
  const query = useGallery((state) => state.query);
  const answers = useMemo(() => results && answersOf(results, levels), [results, levels]);
  const duplicates = useMemo(() => findDuplicates(pictures), [pictures]);
  const copies = useMemo(
    () =>
      new Map<string, Copy>(
        duplicates.map((same) => [sourceOf(same.pictures[0]), same.conflict ? 'conflict' : 'duplicate']),
      ),
    [duplicates],
  );
  const { sort, reversed } = query;
  const sorted = useMemo(
    () => sortPictures(pictures, { sort, reversed }, answers),
    [pictures, sort, reversed, answers],
  );
  const matching = useMemo(() => filterPictures(sorted, query, answers), [sorted, query, answers]);
  const filters = useMemo(() => filtersOf(levels, matching, copies), [levels, matching, copies]);

  return useMemo(() => {
    const places = ends?.map((end) => levels.findIndex(({ id }) => id === end)).sort((a, b) => a - b);
    const range = places?.includes(-1) ? undefined : places;
    const filter = range
      ? rangeFilter(levels, matching, range)
      : (filters.find((each) => each.key === key) ?? filters[0]);
    const sections =
      filter.key === 'duplicates'
        ? duplicateSections(filter, duplicates)
        : query.sort === 'level'
          ? levelSections(levels, filter, query.reversed)
          : [{ pictures: filter.pictures }];
    const order = sections.flatMap((section) => section.pictures);
    return { query, filters, filter, range, sections, order, duplicates, copies, answers };
  }, [query, filters, key, ends, levels, matching, duplicates, copies, answers]);
}
