export { makeThumbnail, preparePictures } from '../../lib/studio/worker/client';
export { blots } from './blots';
