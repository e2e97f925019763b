'use client';
import { useMemo, useState, type ReactElement } from 'react';
import { edit } from '@/app/_state/edits';
import { usePictures, useProject } from '@/app/_state/project';
import { Button } from '@/lib/ui/button';
import { Checkbox } from '@/lib/ui/checkbox';
import { Dialog } from '@/lib/ui/dialog';
import { UserRound } from '@/lib/ui/icons';
import { TextField } from '@/lib/ui/text-field';
import { counted } from '@/lib/ordinal/wording';
import { claimLabels, levelIndex, ratersOf, sameLabel, UNNAMED } from '@/lib/studio';
import { setRater, useRater } from './rater';

const MOST_OFFERED = 12;

function RaterDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [{ levels, comparisons }, pictures] = [useProject((state) => state.project), usePictures()];
  const [typed, setTyped] = useState(useRater());
  const [claims, setClaims] = useState(false);
  const known = useMemo(
    () => [...new Set([...ratersOf(pictures), ...(comparisons ?? []).flatMap(({ rater }) => rater ?? [])])],
    [pictures, comparisons],
  );
  const name = known.find((rater) => sameLabel(rater, typed)) ?? typed.trim();
  const claim = useMemo(() => claimLabels(pictures, name, levelIndex(levels)), [pictures, name, levels]);
  const claimed = name === UNNAMED ? 0 : (claim.pictures?.size ?? 0);

  function save(): void {
    setRater(name);
    if (claims && claimed > 0) edit(`giving ${counted(claimed, 'label')} to ${name}`, claim);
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
