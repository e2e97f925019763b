/** All that the predictor says. A page may replace any of it: see docs/embedding.md. */
import { createContext, useContext } from 'react';
import { UNREADABLE_FOLDER } from '@/lib/ui/dropped-files';
import { ANSWER_WORDS, sayWith, type Say } from '@/lib/ordinal/wording';

export const WORDS = {
  ...ANSWER_WORDS,
  startCamera: 'Start camera',
  stopCamera: 'Stop camera',
  tryPicture: 'Try a picture',
  tryVideo: 'Try a video',
  pause: 'Pause',
  resume: 'Resume',
  play: 'Play',
  mirror: 'Mirror',
  camera: 'Camera',
  frontCamera: 'Use the front camera',
  backCamera: 'Use the back camera',
  liveView: 'Live view',
  dropHere: 'Drop pictures to read them',
  unreadableFolder: UNREADABLE_FOLDER,
  empty: 'Use the camera, or choose or drop pictures. They stay on this device.',
  previousFile: 'Previous file',
  nextFile: 'Next file',
  progress: '{done} of {all}',
  showMore: 'Show more ({count} left)',
  saveCsv: 'Save as CSV',
  notSaved: 'The CSV could not be made. Check the connection, and try again.',
  tryAgain: 'Try again',

  theModel: 'the model',
  loading: 'Loading {name}',
  notLoaded: 'Could not load {name}',
  thePicture: 'The picture',
  notFetched: '{name} could not be fetched. Check its address, and from another site its CORS headers.',
  waitingForModel: 'Waiting for the model…',
  waitingForCamera: 'Waiting for the camera. Allow it if the browser asks.',
  readingPicture: 'Reading the picture…',
  pictureNotRead: 'The picture has not been read.',
  looking: 'Looking…',
  reading: 'Reading',

  prediction: 'Prediction',
  results: 'Results',
  faces: 'Faces',
  objects: 'Objects',
  noAnswerYet: 'The answer will appear here, with how sure it is.',
  emptyNumberLine: 'Number line of {count} levels, with no answer yet.',
  likely: 'likely {interval}',
  optimistic:
    'The interval and the probabilities are optimistic, as this model was validated on pictures much like its own.',
  differs: 'This is {difference}, so the model is less sure.',
  unfamiliarTitle: 'This is {difference}',
  unfamiliarHelp: 'The model cannot place it, and its guess means little.',
  facesRead: '{count} faces were read. Any face without a box was not found.',
  leftOut: 'Left out, in dashed boxes: {kinds}.',
  bothKinds: '{first}, and {second}',
  smallFaces: '{count} face too small to read | {count} faces too small to read',
  unclearFaces: '{count} possible face too unclear to read | {count} possible faces too unclear to read',
  notForDecisions: 'This model is not fit for age checks or for decisions about people.',

  video: 'Video',
  overTime: 'Answers over time: from {low} to {high}',
  noneOverTime: 'Answers over time: none yet',
  timeInVideo: 'Time in the video',
  timelineHelp: 'Dots are answers, and bars their intervals.',
  unplayable: 'It is damaged, or this browser cannot play its format. Save it as MP4 (H.264) or WebM.',

  noFace: 'No face',
  noFaceIn: 'No face was found in {name}',
  noFaceInHelp: 'A face must be sharp, lit and uncovered.',
  noFaceInView: 'No face in view',
  noFaceInViewHelp: 'Look at the camera, with light on your face.',
  noFaceNow: 'No face is in view at this moment of the video.',
  noObject: 'No object',
  noObjectIn: 'No object was found in {name}',
  noObjectInView: 'No object in view',
  noObjectHelp: 'The model finds objects like those that it learned from, at about that size.',
  noObjectNow: 'No object is in view at this moment of the video.',
  tooSmall: 'Face too small',
  tooSmallIn: 'The face in {name} is too small',
  tooSmallInHelp: 'It must be closer, or have more pixels.',
  tooSmallInView: 'The face is too small',
  tooSmallInViewHelp: 'Come closer to the camera.',
  unreadable: 'Unreadable',
  unreadableFile: '{name} could not be read',
  notReadYet: 'Not read yet',
  failed: 'Rung could not work out an answer',

  cameraInsecure: 'The camera needs HTTPS',
  cameraInsecureHelp: 'Browsers keep the camera from pages on plain HTTP. Open this page over HTTPS or on localhost.',
  cameraRefused: 'The camera was refused',
  cameraRefusedHelp: 'Allow the camera for this site, from the icon beside the address, and start it again.',
  cameraFramed: 'The camera was refused',
  cameraFramedHelp: 'This page is inside another, whose iframe needs allow="camera". Or open it in a tab of its own.',
  cameraMissing: 'No camera was found',
  cameraMissingHelp: 'Plug one in or switch it on, and start it again.',
  cameraBusy: 'The camera is busy',
  cameraBusyHelp: 'Another program or tab seems to be using it. Close that one, and start the camera again.',
  cameraLost: 'The camera stopped',
  cameraLostHelp: 'It was unplugged, or its permission was taken back. Check it, and start it again.',
  cameraFailed: 'The camera did not start',
  cameraFailedHelp: 'The browser said “{cause}”. Start it again.',
  worksWithoutCamera: 'Pictures work without a camera.',
};

export type Words = typeof WORDS;
export type SayWord = Say<keyof Words>;

export const SayContext = createContext<SayWord>(sayWith(WORDS));

export function useSay(): SayWord {
  return useContext(SayContext);
}

/** Ours, with a page's own in their place. It throws where one is unknown or no text. */
export function withWords(own: Partial<Words>): Words {
  for (const [key, text] of Object.entries(own)) {
    if (!Object.hasOwn(WORDS, key)) throw new TypeError(`words has no “${key}”. Read element.words for the names.`);
    if (typeof text !== 'string') throw new TypeError(`words.${key} must be a text.`);
  }
  const words = { ...WORDS, ...own };
  return { ...words, locale: new Intl.Locale(words.locale).toString() };
}
