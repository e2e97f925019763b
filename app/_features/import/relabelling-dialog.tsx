'use client';
import { useState, type ReactElement } from 'react';
import { Thumbnail } from '@/app/_features/gallery/thumbnail';
import { ProblemList } from '@/app/_features/studio/problem-list';
import { grouped } from '@/lib/ordinal/wording';
import { Button } from '@/lib/ui/button';
import { Dialog } from '@/lib/ui/dialog';
import { Notice } from '@/lib/ui/notice';
import { Table } from '@/lib/ui/table';
import { useRelabelling, type RelabellingQuestion } from './relabelling';

const PAGE = 50;

function Question({
  question,
  finish,
}: {
  question: RelabellingQuestion;
  finish: (accepted: boolean) => void;
}): ReactElement {
  const { title, text, warning, problems = [], rows, source, accept, decline } = question;
  const [shown, setShown] = useState(PAGE);
  const cells = rows.slice(0, shown).map(({ picture, from = 'No label', to = 'No label' }) => [
    <span key="file" className="flex items-center gap-2 wrap-anywhere">
      <Thumbnail of={picture.hash} className="size-10 shrink-0 rounded-md object-cover" />
      {picture.name}
    </span>,
    from,
    to,
  ]);
  return (
    <Dialog
      title={title}
      onClose={() => finish(false)}
      actions={
        <>
          <Button autoFocus onPress={() => finish(false)}>
            {decline}
          </Button>
          <Button variant="primary" onPress={() => finish(true)}>
            {accept}
          </Button>
        </>
      }
    >
      <p className="text-sm wrap-anywhere">{text}</p>
      {warning && <Notice tone="warning">{warning}</Notice>}
      <ProblemList problems={problems} />
      <div className="shrink-0">
        <Table label="Labels that differ" columns={['Picture', 'In the project', source]} rows={cells} />
      </div>
      {rows.length > shown && (
        <Button size="small" className="shrink-0 self-start" onPress={() => setShown(shown + PAGE)}>
          Show more ({grouped(rows.length - shown)} left)
        </Button>
      )}
    </Dialog>
  );
}

export function RelabellingDialog(): ReactElement | null {
  const { question, finish } = useRelabelling();
  return question && finish ? <Question question={question} finish={finish} /> : null;
}
