import { availableParallelism } from 'node:os';
import threads from 'node:worker_threads';
import type { Endpoint } from 'comlink';
import type { WorkerHandle } from '../host';
import { inPackage, loadSharp } from './package';

export function cores(): number {
  return availableParallelism();
}

export function workersReadFiles(): boolean {
  return false;
}

export function startWorker(name: string, onEnd: (error: Error) => void): WorkerHandle {
  // The main thread must hold sharp's libraries, or the first worker to end unloads them under the others.
  loadSharp();
  const { port1: near, port2: far } = new threads.MessageChannel();
  const worker = new threads.Worker(inPackage('dist', 'node', `${name}.js`), {
    workerData: far,
    transferList: [far],
    // The program's own flags, such as --input-type or --import, are not meant for our workers.
    execArgv: [],
    // What a decoder logs must not land among the program's results.
    stdout: true,
  });
  worker.on('error', onEnd).on('exit', () => onEnd(new Error('The worker stopped')));
  return {
    endpoint: near as unknown as Endpoint,
    setBusy(busy) {
      for (const each of [worker, near]) each[busy ? 'ref' : 'unref']();
    },
    terminate: () => void worker.terminate(),
  };
}
