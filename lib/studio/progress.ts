/** Told how many of a job's items are done. */
export type OnProgress = (done: number, total: number) => void;
