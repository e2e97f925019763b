/** The entry to files on disk, under Node. */
export { namesIn, onDisk } from './hosts/node/disk';
export { openFile, openFiles } from './hosts/node/files';
export { prepareNative } from './hosts/node/native';
export { thumbnailOf } from './hosts/node/thumbnail';
export { scoredSamples } from './inference/evaluate';
