export interface CameraProblem {
  title: string;
  /** The cause, and what to do. */
  message: string;
}

export const CAMERA_PROBLEMS = {
  insecure: {
    title: 'The camera needs HTTPS',
    message: 'Browsers keep the camera from pages on plain HTTP. Open this page over HTTPS or on localhost.',
  },
  refused: {
    title: 'The camera was refused',
    message: 'Allow the camera for this site, from the icon beside the address, and start it again.',
  },
  framed: {
    title: 'The camera was refused',
    message: 'This page is inside another, whose iframe needs allow="camera". Or open it in a tab of its own.',
  },
  missing: {
    title: 'No camera was found',
    message: 'Plug one in or switch it on, and start it again.',
  },
  busy: {
    title: 'The camera is busy',
    message: 'Another program or tab seems to be using it. Close that one, and start the camera again.',
  },
  lost: {
    title: 'The camera stopped',
    message: 'It was unplugged, or its permission was taken back. Check it, and start it again.',
  },
} satisfies Record<string, CameraProblem>;

/** What a rejection of `getUserMedia` means to the person at the page. */
export function cameraProblem(error: unknown): CameraProblem {
  if (!window.isSecureContext) return CAMERA_PROBLEMS.insecure;
  if (!navigator.mediaDevices) return CAMERA_PROBLEMS.missing;
  const { name, message } = error as Error;
  switch (name) {
    case 'NotAllowedError':
    case 'SecurityError':
      return window.top === window ? CAMERA_PROBLEMS.refused : CAMERA_PROBLEMS.framed;
    case 'NotFoundError':
    case 'OverconstrainedError':
      return CAMERA_PROBLEMS.missing;
    case 'NotReadableError':
    case 'AbortError':
      return CAMERA_PROBLEMS.busy;
    default:
      return { title: 'The camera did not start', message: `The browser said “${message || name}”. Start it again.` };
  }
}
