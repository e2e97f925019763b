/** The two heavy steps of reading. In a browser they run in a worker of their own. */
export { labelPictures } from './label-pictures';
export { openFiles } from './open-files';
