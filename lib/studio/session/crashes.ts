/** Whether a run was cut off by a crash. A tab that is closed or reloaded has the time to say so, and a crashed one has not. */

function keyOf(projectId: string): string {
  return `rung:run-left:${projectId}`;
}

/** Until the function that it returns is called, leaving the page or the project counts as no crash. */
export function noteLeaving(projectId: string, left: AbortSignal): () => void {
  const running = new AbortController();
  function note(): void {
    try {
      localStorage.setItem(keyOf(projectId), 'yes');
    } catch {
      // Then `hasCrashed` cannot tell either.
    }
  }
  addEventListener('pagehide', note, { signal: running.signal });
  left.addEventListener('abort', note, { signal: running.signal });
  return () => running.abort();
}

/** It forgets what it has read, so ask once for each start of a run. */
export function hasCrashed(projectId: string): boolean {
  try {
    const noted = localStorage.getItem(keyOf(projectId));
    localStorage.removeItem(keyOf(projectId));
    return noted === null;
  } catch {
    return false;
  }
}
