'use client';
import type { ReactElement } from 'react';
import { EmptyView } from '@/app/_components/empty-view';
import { ImportStatus } from '@/app/_components/import-status';
import { StatusBar } from '@/app/_components/status-bar';
import { openScaleEditor } from '@/app/_state/dialogs';
import { useSummaryOnce } from '@/app/_state/imports';
import { attempt, notify, session, useContents } from '@/app/_state/studio';
import { takeFiles } from '@/app/_state/take-files';
import { showView } from '@/app/_state/view';
import type { BoxFormat } from '@/lib/ordinal';
import { counted, grouped } from '@/lib/ordinal/wording';
import {
  baseName,
  boxedPicturesOf,
  boxFiles,
  hasBoxes,
  removeBoxedPicture,
  teachesFinder,
  type UndoStep,
} from '@/lib/studio';
import { Button, IconButton } from '@/lib/ui/button';
import { download, fileName } from '@/lib/ui/download';
import { FileInput } from '@/lib/ui/file-input';
import { ChevronLeft, ChevronRight, Ellipsis, FileArchive, SkipForward, SquareDashed, Trash2 } from '@/lib/ui/icons';
import { Menu, MenuItem, MenuSeparator } from '@/lib/ui/menu';
import { Notice } from '@/lib/ui/notice';
import { BoxEditor } from './box-editor';

async function save(format: BoxFormat): Promise<void> {
  const { contents } = session;
  const { zip, left } = await boxFiles(contents, format);
  download(zip, fileName(contents.project.name, `-${format}.zip`));
  if (left > 0) notify(`The zip leaves out ${counted(left, 'picture that is', 'pictures that are')} not complete.`);
}

function show(picture?: { id: number }): void {
  if (picture) showView('boxes', String(picture.id));
}

/** A step that is taken back is shown on its picture. */
function showStep({ about = [] }: UndoStep): void {
  const { hash } = session.contents.items.find(({ id }) => id === about[0]) ?? {};
  show(boxedPicturesOf(session.contents).find((picture) => picture.hash === hash));
}

/** `tab` is the id of the picture. */
export function BoxesView({ tab }: { tab?: string }): ReactElement {
  const contents = useContents();
  useSummaryOnce();
  const pictures = boxedPicturesOf(contents);
  const place = Math.max(
    0,
    pictures.findIndex(({ id }) => id >= Number(tab)),
  );
  const picture = pictures.at(place);
  const done = pictures.filter(teachesFinder).length;
  const open = [...pictures.slice(place + 1), ...pictures].find((each) => !teachesFinder(each));
  const hidesLabels = !hasBoxes(contents) && pictures.some(({ ratings }) => ratings.length > 0);
  const turn = (by: number): void => show(pictures[place + by]);
  return (
    <section aria-labelledby="boxes" className="flex min-h-0 flex-1 flex-col">
      <h2 id="boxes" className="sr-only">
        Boxes
      </h2>
      <div className="flex max-h-1/3 shrink-0 flex-col overflow-y-auto px-2 *:mt-2 *:shrink-0">
        <ImportStatus view="boxes" />
        {hidesLabels && (
          <Notice>
            With the first box, this project grades objects. The labels of whole pictures are set aside while it has
            boxes.
          </Notice>
        )}
      </div>
      {!picture ? (
        <EmptyView
          icon={SquareDashed}
          title="No pictures to draw on yet"
          text="Where a picture shows several objects, draw a box around each. The model then finds and grades them all."
        >
          <FileInput label="Choose pictures" variant="primary" multiple onFiles={takeFiles} />
        </EmptyView>
      ) : contents.project.levels.length < 2 ? (
        <EmptyView
          icon={SquareDashed}
          title="The boxes need a scale"
          text="Name at least two levels, such as unripe and ripe. Each box gets one."
        >
          <Button variant="primary" onPress={openScaleEditor}>
            Name the levels
          </Button>
        </EmptyView>
      ) : (
        <>
          <div className="flex h-11 shrink-0 items-center gap-1 px-2 text-sm">
            <IconButton
              size="small"
              icon={ChevronLeft}
              label="The picture before"
              isDisabled={place === 0}
              onPress={() => turn(-1)}
            />
            <p className="shrink-0 font-semibold tabular-nums">
              {grouped(place + 1)} of {grouped(pictures.length)}
            </p>
            <IconButton
              size="small"
              icon={ChevronRight}
              label="The next picture"
              isDisabled={place === pictures.length - 1}
              onPress={() => turn(1)}
            />
            <p className="min-w-0 flex-1 truncate text-muted">{picture.name}</p>
            <IconButton
              size="small"
              icon={SkipForward}
              label="The next that is not complete"
              isDisabled={!open}
              onPress={() => show(open)}
            />
            <Menu trigger={<IconButton size="small" icon={Ellipsis} label="More for the boxes" />}>
              {(['coco', 'yolo'] as const).map((format) => (
                <MenuItem
                  key={format}
                  icon={FileArchive}
                  isDisabled={done === 0 || !hasBoxes(contents)}
                  onAction={() => void attempt(() => save(format))}
                >
                  {`Save the boxes as ${format.toUpperCase()}`}
                </MenuItem>
              ))}
              <MenuSeparator />
              <MenuItem
                icon={Trash2}
                danger
                onAction={() =>
                  session.edit(`removing ${baseName(picture.name)}`, (now) => removeBoxedPicture(now, picture.id), [
                    picture.id,
                  ])
                }
              >
                Remove this picture
              </MenuItem>
            </Menu>
          </div>
          <BoxEditor key={picture.id} picture={picture} onTurn={turn} />
        </>
      )}
      <StatusBar onStep={showStep}>
        <p data-testid="complete" className="text-muted tabular-nums">
          {grouped(done)} complete
        </p>
      </StatusBar>
    </section>
  );
}
