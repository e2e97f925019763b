'use client';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { SHORT_SCALE } from '@/app/_features/keys/table';
import { edit, undo } from '@/app/_state/edits';
import { useProject } from '@/app/_state/project';
import { messageOf } from '@/lib/ordinal';
import { addLevel, groupIntoBands, numbersProblem, reverseLevels } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { ArrowUpDown, Plus, Undo2 } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { TextField } from '@/lib/ui/text-field';
import type { EditScale } from './edit-scale';
import { LevelRows } from './level-rows';
import { NumericScale } from './numeric-scale';

const useOpen = create(() => false);

export function openScaleEditor(): void {
  useOpen.setState(true, true);
}

export function confirmOrder(): void {
  if (!useProject.getState().project.orderGuessed) return;
  edit('confirming the order', { project: () => ({ orderGuessed: false }) });
}

function Editor({ onClose }: { onClose: () => void }): ReactElement {
  const count = useProject(({ project }) => project.levels.length);
  const canUndo = useProject((state) => state.undo.at(-1)?.label === 'the scale’s change');
  const [name, setName] = useState('');
  const [cuts, setCuts] = useState('');
  const disorder = useProject(({ project }) => numbersProblem(project));
  const [refusal, setRefusal] = useState<string>();

  const editScale: EditScale = (change) => {
    try {
      edit('the scale’s change', change(useProject.getState()));
      setRefusal(undefined);
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    }
  };

  function add(): boolean {
    const accepted = editScale(({ project }) => addLevel(project, name));
    if (accepted) setName('');
    return accepted;
  }

  function group(): boolean {
    const accepted = editScale((contents) => groupIntoBands(contents, (cuts.match(/[^\s,;]+/g) ?? []).map(Number)));
    if (accepted) setCuts('');
    return accepted;
  }

  /** What was typed counts. If it is refused, the editor stays open and says why. */
  function finish(): void {
    if ((name.trim() && !add()) || (cuts.trim() && !group())) return;
    confirmOrder();
    onClose();
  }

  const numbers = <NumericScale editScale={editScale} bands={{ text: cuts, onChange: setCuts, onSubmit: group }} />;
  return (
    <Dialog
      title="The scale"
      onClose={onClose}
      actions={
        <>
          <Button variant="quiet" icon={Undo2} isDisabled={!canUndo} onPress={undo}>
            Undo
          </Button>
          <Button icon={ArrowUpDown} isDisabled={count < 2} onPress={() => editScale(reverseLevels)}>
            Reverse
          </Button>
          <Button variant="primary" onPress={finish}>
            Done
          </Button>
        </>
      }
    >
      <p className="text-sm text-muted">
        List the levels from the lowest to the highest. The order matters: the model learns that neighbours are alike.
      </p>
      {/* On a long scale, the bands would be out of sight below the levels. */}
      {count > SHORT_SCALE && numbers}
      {count > 0 && <LevelRows editScale={editScale} />}
      <form
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <TextField label="New level" className="flex-1" autoFocus={count === 0} value={name} onChange={setName} />
        <Button type="submit" icon={Plus}>
          Add
        </Button>
      </form>
      {count > 1 && count <= SHORT_SCALE && numbers}
      {(refusal ?? disorder) && (
        <Notice tone={refusal ? 'error' : 'warning'} className="sticky bottom-0 shrink-0">
          {refusal ?? disorder}
        </Notice>
      )}
    </Dialog>
  );
}

export function ScaleEditor(): ReactElement | null {
  return useOpen() ? <Editor onClose={() => useOpen.setState(false, true)} /> : null;
}
