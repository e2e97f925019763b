export { hashFile, makeThumbnail, preparePictures } from '../../lib/studio/worker/client';
export { blots } from './blots';
