/**
 * A video joins a project as frames of one subject. While labels are read, its first frame stands in for it under its
 * name, so that folders and tables label it as they do a picture.
 */
import { framesOf, isVideo } from '@/lib/embed';
import { messageOf, type Problem } from '@/lib/ordinal';
import { counted } from '@/lib/ordinal/wording';
import { frameTimes, isLivePhotoPart, type Incoming, type Task } from '@/lib/studio';
import { filePath } from '@/lib/ui/file-path';

const videos = new WeakMap<Blob, File>();

export interface WithStandIns {
  files: File[];
  problems: Problem[];
  notes: string[];
}

function problemOf(file: string, error: unknown): Problem {
  return { file, message: `${file} gives no frames. ${messageOf(error)}` };
}

export async function withStandIns(given: readonly File[], task: Task): Promise<WithStandIns> {
  const isLivePart = isLivePhotoPart(given.map(filePath));
  const kept = given.filter((file) => !isLivePart(filePath(file)));
  const live = given.length - kept.length;
  const notes = live > 0 ? [`The short video of ${counted(live, 'Live Photo')} was left out.`] : [];
  const result: WithStandIns = { files: [], problems: [], notes };
  for (const file of kept) {
    if (!isVideo(file)) {
      result.files.push(file);
      continue;
    }
    task.signal.throwIfAborted();
    task.report(`Opening ${file.name}`);
    try {
      for await (const image of framesOf(file, () => [0], task.signal)) {
        const standIn = new File([image], filePath(file), { type: image.type });
        videos.set(standIn, file);
        result.files.push(standIn);
      }
    } catch (error) {
      task.signal.throwIfAborted();
      result.problems.push(problemOf(filePath(file), error));
    }
  }
  const count = result.files.filter((file) => videos.has(file)).length;
  if (count > 0) notes.push(`Frames were taken from ${counted(count, 'video')}. The bars count each video once.`);
  return result;
}

/** Each stand-in becomes its video's frames, with its label. */
export async function withFrames(
  incoming: readonly Incoming[],
  task: Task,
): Promise<{ rows: Incoming[]; problems: Problem[] }> {
  const rows: Incoming[] = [];
  const problems: Problem[] = [];
  for (const picture of incoming) {
    const { name, image, subject = name } = picture;
    const video = videos.get(image);
    if (!video) {
      rows.push(picture);
      continue;
    }
    task.report(`Taking frames from ${name}`);
    let count = 0;
    try {
      for await (const frame of framesOf(video, frameTimes, task.signal)) {
        task.signal.throwIfAborted();
        rows.push({ ...picture, name: `${name}-${++count}.jpg`, image: frame, subject });
      }
    } catch (error) {
      task.signal.throwIfAborted();
      problems.push(problemOf(name, error));
    }
  }
  return { rows, problems };
}
