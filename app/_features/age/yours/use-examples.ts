import { useEffect, useState } from 'react';
import { create } from 'zustand';
import { predictPicture, type PictureResult } from '@/lib/embed';
import type { Model } from '@/lib/ordinal';
import { hashFile } from '@/lib/studio';
import { useYours } from './kept-model';

const OLDEST = 120;

export interface AgeExample {
  file: File;
  /** Of a file's bytes. A shot has none. */
  hash?: string;
  /** As it was typed. */
  age: string;
  isShot: boolean;
  /** The original model's, once it has looked. */
  result?: PictureResult;
}

/** Nothing, unless the text is an age. A comma may stand for the decimal point. */
export function ageOf({ age }: AgeExample): number | undefined {
  const value = /^\d+([.,]\d*)?$/.test(age.trim()) ? Number(age.replace(',', '.')) : NaN;
  return value <= OLDEST ? value : undefined;
}

export interface Examples {
  all: readonly AgeExample[];
  /** The names of the files last added that were here already, under any name. */
  repeated: readonly string[];
  add: (files: readonly File[]) => void;
  addShot: (picture: Blob) => void;
  setAge: (example: AgeExample, age: string) => void;
  remove: (example: AgeExample) => void;
}

/** They outlast a visit to the site's other pages. */
const useAll = create<{ all: readonly AgeExample[] }>(() => ({ all: [] }));

function setAll(change: (now: readonly AgeExample[]) => readonly AgeExample[]): void {
  const all = change(useAll.getState().all);
  useAll.setState({ all });
  useYours.setState({ hasDraft: all.some(({ age, isShot }) => isShot || age !== '') });
}

/** The visitor's photos with their ages. The model looks for the face in each, one after the other. */
export function useExamples(model: Model | undefined): Examples {
  const { all } = useAll();
  const [repeated, setRepeated] = useState<readonly string[]>([]);
  const waiting = all.find(({ result }) => !result)?.file;
  useEffect(() => {
    if (!model || !waiting) return;
    let wanted = true;
    void predictPicture(model, waiting).then(
      (result) => wanted && setAll((now) => now.map((each) => (each.file === waiting ? { ...each, result } : each))),
    );
    return () => {
      wanted = false;
    };
  }, [model, waiting]);

  async function add(files: readonly File[]): Promise<void> {
    setRepeated([]);
    for (const file of files) {
      // A file that cannot be read is added all the same, and its card says why.
      const hash = await hashFile(file).catch(() => crypto.randomUUID());
      if (useAll.getState().all.some((each) => each.hash === hash)) setRepeated((now) => [...now, file.name]);
      else setAll((now) => [...now, { file, hash, age: '', isShot: false }]);
    }
  }
  function remove({ file }: AgeExample): void {
    setRepeated([]);
    setAll((now) => now.filter((each) => each.file !== file));
  }

  return {
    all,
    repeated,
    add: (files) => void add(files),
    // Shots mostly show one person, so each starts with the age of the one before.
    addShot: (picture) =>
      setAll((now) => {
        const last = now.findLast(({ isShot }) => isShot);
        const number = Number(last?.file.name.match(/\d+/)?.[0] ?? 0) + 1;
        const file = new File([picture], `Shot ${number}`, { type: picture.type });
        return [...now, { file, age: last?.age ?? '', isShot: true }];
      }),
    setAge: ({ file, age: former, isShot }, age) =>
      setAll((now) => {
        const from = now.findIndex((each) => each.file === file);
        const follows = (each: AgeExample, at: number): boolean =>
          isShot && at > from && each.isShot && each.age === former;
        return now.map((each, at) => (at === from || follows(each, at) ? { ...each, age } : each));
      }),
    remove,
  };
}
