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

/** Names a problem's words. */
export interface CameraFault {
  kind: 'Insecure' | 'Refused' | 'Framed' | 'Missing' | 'Busy' | 'Lost' | 'Failed';
  cause?: string;
}

/** What a rejection of `getUserMedia` means to the person at the page. */
export function cameraFault(error: unknown): CameraFault {
  if (!window.isSecureContext) return { kind: 'Insecure' };
  if (!navigator.mediaDevices) return { kind: 'Missing' };
  const { name, message } = error as Error;
  switch (name) {
    case 'NotAllowedError':
    case 'SecurityError':
      return { kind: window.top === window ? 'Refused' : 'Framed' };
    case 'NotFoundError':
    case 'OverconstrainedError':
      return { kind: 'Missing' };
    case 'NotReadableError':
    case 'AbortError':
      return { kind: 'Busy' };
    default:
      return { kind: 'Failed', cause: message || name };
  }
}
