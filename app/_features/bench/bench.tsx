'use client';
import { useEffect, useState, type ReactElement } from 'react';
import { Button } from '@/lib/ui/button';
import { ProgressBar } from '@/lib/ui/progress-bar';
import { Table } from '@/lib/ui/table';
import { rendererName } from '@/lib/benchmark';
import { messageOf } from '@/lib/ordinal';
import { MEASURES, type Device, type Measure } from './measures';

const DEVICES: Record<Device, string> = { webgl: 'Graphics card (WebGL)', wasm: 'CPU (WebAssembly)' };
const TASKS = MEASURES.flatMap((measure) => measure.devices.map((device) => ({ measure, device })));

export function Bench(): ReactElement {
  const [running, setRunning] = useState<AbortController>();
  const [renderer, setRenderer] = useState<string>();
  /** Of the tasks so far, in their order. */
  const [results, setResults] = useState<ReactElement[]>([]);
  useEffect(() => () => running?.abort(), [running]);

  async function start(): Promise<void> {
    const stopper = new AbortController();
    setRunning(stopper);
    setRenderer(rendererName());
    setResults([]);
    for (const { measure, device } of TASKS) {
      const result = await measure.take(device, stopper.signal).then(
        (text) => <span className="font-semibold">{text}</span>,
        (error: unknown) => <span className="text-danger">{messageOf(error)}</span>,
      );
      if (stopper.signal.aborted) return;
      setResults((others) => [...others, result]);
    }
    setRunning(undefined);
  }

  function cell(measure: Measure, device: Device): ReactElement {
    const index = TASKS.findIndex((task) => task.measure === measure && task.device === device);
    const waiting = running && index === results.length ? 'Measuring…' : 'Not measured yet';
    return results[index] ?? <span className="text-muted">{index < 0 ? 'Not supported' : waiting}</span>;
  }

  return (
    <section className="card flex max-w-4xl flex-col gap-5 p-4 sm:p-6">
      <Button
        variant={running ? undefined : 'primary'}
        className="self-start"
        onPress={running ? () => setRunning(undefined) : start}
      >
        {running ? 'Stop' : 'Measure'}
      </Button>
      {running && (
        <ProgressBar label={TASKS[results.length]?.measure.name ?? 'Done'} value={results.length / TASKS.length} />
      )}
      <Table
        label="Results"
        columns={['Work', ...Object.values(DEVICES)]}
        rows={MEASURES.map((measure) => [measure.name, cell(measure, 'webgl'), cell(measure, 'wasm')])}
      />
      <p role="status" className="text-sm wrap-anywhere text-muted">
        {renderer && `Renderer: ${renderer}.`} {results.length === TASKS.length && 'All done.'}
      </p>
    </section>
  );
}
