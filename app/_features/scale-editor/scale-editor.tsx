'use client';
import { useRef, useState, type ReactElement } from 'react';
import { SHORT_SCALE } from '@/app/_components/keys/table';
import { useKeys } from '@/app/_components/keys/use-keys';
import { confirmOrder } from '@/app/_state/actions';
import { useDialogs } from '@/app/_state/dialogs';
import { session, useProject, useSession } from '@/app/_state/studio';
import { messageOf } from '@/lib/ordinal';
import { addLevel, groupIntoBands, numbersProblem, reverseLevels } from '@/lib/studio';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { ArrowUpDown, Plus, Undo2 } from '@/lib/ui/icons';
import { Notice } from '@/lib/ui/notice';
import { TextField } from '@/lib/ui/text-field';
import { LevelRows, type EditScale } from './level-rows';
import { NumericScale } from './numeric-scale';

const STEP = 'the scale’s change';

function Editor({ onClose }: { onClose: () => void }): ReactElement {
  const project = useProject();
  const count = project.levels.length;
  const canUndo = useSession(({ undo }) => undo.at(-1)?.label === STEP);
  const canRedo = useSession(({ redo }) => redo.at(-1)?.label === STEP);
  const intro = useRef<HTMLParagraphElement>(null);
  const undo = (): void => void (canUndo && session.move('undo'));
  const redo = (): void => void (canRedo && session.move('redo'));
  useKeys('history', { undo: (_, { shiftKey }) => (shiftKey ? redo() : undo()), redo }, intro);
  const [name, setName] = useState('');
  const [cuts, setCuts] = useState('');
  const disorder = numbersProblem(project);
  const [refusal, setRefusal] = useState<string>();

  const editScale: EditScale = (edit) => {
    try {
      // A dry run, so that a refusal shows here.
      edit(session.contents);
      session.edit(STEP, edit);
      setRefusal(undefined);
      return true;
    } catch (error) {
      setRefusal(messageOf(error));
      return false;
    }
  };

  function add(): boolean {
    const accepted = editScale((contents) => addLevel(contents, name));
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
      <p ref={intro} className="text-sm text-muted">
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
  const isOpen = useDialogs((state) => state.scaleEditor);
  return isOpen ? <Editor onClose={() => useDialogs.setState({ scaleEditor: false })} /> : null;
}
