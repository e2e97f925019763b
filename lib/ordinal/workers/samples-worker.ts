/** The worker that reads files. It is apart from the main one, so that adding pictures never waits for training. */
import { expose } from 'comlink';
import { exportBoxes, labelPictures, openFiles } from '../dataset/reader';
import './errors';

expose({ exportBoxes, labelPictures, openFiles });
