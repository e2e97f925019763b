/** Which camera to ask for: one by its id, or whichever faces that way. */
export type CameraChoice = { deviceId: string } | { facing: 'user' | 'environment' };

export interface OpenCamera {
  stream: MediaStream;
  devices: { id: string; label: string }[];
  deviceId?: string;
  /** Only cameras that know it, as on phones, say which way they face. */
  facing?: string;
}

export async function openCamera(choice: CameraChoice): Promise<OpenCamera> {
  const which = 'deviceId' in choice ? { deviceId: { exact: choice.deviceId } } : { facingMode: choice.facing };
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { ...which, width: { ideal: 960 }, height: { ideal: 720 } },
  });
  // Cameras have names only once one of them is allowed.
  const all = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  const devices = all
    .filter(({ kind }) => kind === 'videoinput')
    .map(({ deviceId, label }, index) => ({ id: deviceId, label: label || `Camera ${index + 1}` }));
  const { deviceId, facingMode } = stream.getVideoTracks()[0].getSettings();
  return { stream, devices, deviceId, facing: facingMode || undefined };
}

export function closeCamera({ stream }: OpenCamera): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Plays the camera in the element, until the function that it returns is called. */
export function showCamera({ stream }: OpenCamera, video: HTMLVideoElement, onFrames: () => void): () => void {
  video.addEventListener('loadeddata', onFrames);
  Object.assign(video, { autoplay: true, muted: true, playsInline: true, srcObject: stream });
  // iOS starts no video by itself while it is out of sight, and then loads no frame.
  video.play().catch(() => undefined);
  return () => {
    video.removeEventListener('loadeddata', onFrames);
    video.srcObject = null;
  };
}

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
