'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { setRater, useRater } from '@/app/_state/rater';
import { session, useContents } from '@/app/_state/studio';
import { distinct, sameLevel } from '@/lib/ordinal/basics';
import { counted } from '@/lib/ordinal/wording';
import { claimRatings, itemsOf, raterNamed, ratersOf, UNNAMED } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { UserRound } from '@/lib/ui/icons';
import { TextField } from '@/lib/ui/text-field';

const MOST_OFFERED = 12;

function RaterDialog({ onClose }: { onClose: () => void }): ReactElement {
  const contents = useContents();
  const [typed, setTyped] = useState(useRater());
  const [claims, setClaims] = useState(false);
  const known = useMemo(
    () =>
      distinct([...ratersOf(itemsOf(contents)), ...contents.project.comparisons.flatMap(({ rater }) => rater ?? [])]),
    [contents],
  );
  const name = raterNamed(known.find((rater) => sameLevel(rater, typed)) ?? typed.trim());
  const claimed = useMemo(
    () => (name === UNNAMED ? 0 : (claimRatings(contents, name).items?.size ?? 0)),
    [contents, name],
  );

  function save(): void {
    setRater(name);
    if (claims && claimed > 0)
      session.edit(`giving ${counted(claimed, 'label')} to ${name}`, (now) => claimRatings(now, name));
    onClose();
  }

  return (
    <Dialog
      title="Who is rating?"
      onClose={onClose}
      actions={
        <Button variant="primary" onPress={save}>
          {name === UNNAMED ? 'Go on without a name' : 'Go on'}
        </Button>
      }
    >
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <TextField
          autoFocus
          label="Name"
          description="A named rater gets every picture afresh, and does not see what the others said."
          maxLength={60}
          value={typed}
          onChange={setTyped}
        />
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {known.slice(0, MOST_OFFERED).map((rater) => (
            <Button key={rater} size="small" onPress={() => setTyped(rater)}>
              <span className="truncate">{rater}</span>
            </Button>
          ))}
        </div>
        {claimed > 0 && (
          <Checkbox
            label={`I gave the ${counted(claimed, 'label')} with no name`}
            isSelected={claims}
            onChange={setClaims}
          />
        )}
      </form>
    </Dialog>
  );
}

export function RaterButton(): ReactElement {
  const rater = useRater();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        size="small"
        variant="quiet"
        icon={UserRound}
        className="min-w-0 shrink! px-2!"
        onPress={() => setOpen(true)}
      >
        <span className="truncate">{rater === UNNAMED ? 'Your name' : rater}</span>
      </Button>
      {open && <RaterDialog onClose={() => setOpen(false)} />}
    </>
  );
}
