/** What the studio's tabs tell each other. */

export interface TabMessage {
  kind: 'written' | 'run-started';
  projectId: string;
}

let channel: BroadcastChannel | undefined;

function connect(): BroadcastChannel {
  return (channel ??= new BroadcastChannel('rung-studio'));
}

export function tellTabs(message: TabMessage): void {
  connect().postMessage(message);
}

export function onTabMessage(listener: (message: TabMessage) => void): void {
  connect().addEventListener('message', ({ data }: MessageEvent<TabMessage>) => listener(data));
}
