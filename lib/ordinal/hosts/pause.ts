/** Lets this thread take its messages. Timers would not: Node runs all that come due before it looks for any. */
export async function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  await new Promise((resolve) => {
    port1.addEventListener('message', resolve);
    port1.start();
  });
  port1.close();
}
