'use client';
import { useMemo, type ReactElement } from 'react';
import { Thumbnail } from '@/app/_components/thumbnail';
import { useContents } from '@/app/_state/studio';
import { followViewLink } from '@/app/_state/view';
import { groupBy, matchBoxes, type Box } from '@/lib/ordinal/basics';
import { boxedPicturesOf, type RunScores } from '@/lib/studio';
import { boxStyle } from '@/lib/ui/box-style';
import { classes } from '@/lib/ui/classes';
import { usePaged } from '@/lib/ui/use-paged';

const LOOKS = { found: 'border-white', missed: 'border-dashed border-marker', false: 'border-dotted border-[#ff5a4d]' };
const KINDS = Object.keys(LOOKS) as (keyof typeof LOOKS)[];

function sorted(found: readonly Box[], truths: readonly Box[]): Record<keyof typeof LOOKS, Box[]> {
  const matches = matchBoxes(found, truths);
  return {
    found: found.filter((_, i) => matches[i] >= 0),
    missed: truths.filter((_, k) => !matches.includes(k)),
    false: found.filter((_, i) => matches[i] < 0),
  };
}

/** What the finder made of the pictures that it had not learned from, the worst first. */
export function FoundBoxes({ scores: { found, inputs } }: { scores: RunScores }): ReactElement {
  const contents = useContents();
  const pictures = useMemo(() => {
    const truths = groupBy(inputs, ({ hash }) => hash);
    return boxedPicturesOf(contents)
      .flatMap(({ id, hash, name }) => {
        const own = (truths.get(hash) ?? []).flatMap(({ region }) => region ?? []);
        return found?.[hash] ? { id, hash, name, ...sorted(found[hash], own) } : [];
      })
      .sort((a, b) => b.missed.length + b.false.length - a.missed.length - a.false.length);
  }, [contents, found, inputs]);
  const { shown, more } = usePaged(pictures, 12);
  return (
    <div className="flex flex-col gap-3 text-sm">
      <p className="text-muted">
        These pictures were held back while the model learned where objects are. A false box is often an object that you
        have not marked.
      </p>
      <ul className="flex flex-wrap gap-4">
        {KINDS.map((kind) => (
          <li key={kind} className="flex items-center gap-1.5">
            <span className={classes('size-5 border-2 bg-stage outline-2 outline-stage', LOOKS[kind])} />
            {kind}
          </li>
        ))}
      </ul>
      <ul
        aria-label="Found, missed and false boxes"
        className="grid grid-cols-[repeat(auto-fill,minmax(10rem,1fr))] gap-3"
      >
        {shown.map(({ id, hash, name, ...boxes }) => (
          <li key={id} className="min-w-0 text-xs">
            <a
              href={`#boxes/${id}`}
              aria-label={`Open ${name} in Boxes`}
              className="relative block overflow-hidden rounded-lg"
              onClick={(event) => followViewLink(event, 'boxes', String(id))}
            >
              <Thumbnail of={hash} className="min-h-8 w-full" />
              {KINDS.flatMap((kind) =>
                boxes[kind].map((box, i) => (
                  <span
                    key={`${kind} ${i}`}
                    style={boxStyle(box)}
                    className={classes('absolute border-2 shadow-[0_0_0_1px_rgb(0_0_0/0.6)]', LOOKS[kind])}
                  />
                )),
              )}
            </a>
            <p className="mt-1">{KINDS.map((kind) => `${boxes[kind].length} ${kind}`).join(', ')}</p>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
