import { expect, test } from 'vitest';
import { layoutOf, likeness } from './layout';
import { range } from './numbers';
import { around, seeded } from './random';
import { findScenes } from './scenes';
import { membersOf } from './splits';

const random = seeded(1);
const LENGTH = 64;

/** A point whose squared distance from another made in the same way around `centre` is about `distance`. */
const near = (centre: Float32Array, distance: number) =>
  centre.map((value) => value + around(random, Math.sqrt((1.5 * distance) / LENGTH)));
const unrelated = () => near(new Float32Array(LENGTH), 1.3);
const cluster = (size: number, distance: number, centre = unrelated()) => range(size).map(() => near(centre, distance));
const picture = (shade: (x: number, y: number) => number) =>
  layoutOf({
    width: 12,
    height: 12,
    data: range(3 * 144).map((i) => shade(Math.floor(i / 3) % 12, Math.floor(i / 36))),
  });
const sameLayout = () => picture((x) => x);

function sizes(sketches: Float32Array[], layout = sameLayout) {
  return membersOf(findScenes(sketches, sketches.map(layout))).map(({ length }) => length);
}

test('bursts, copies and a drifting film are each one scene among distinct pictures', () => {
  const film = [unrelated()];
  while (film.length < 40) film.push(near(film.at(-1), 0.1));
  const sketches = [...cluster(6, 0.15), ...cluster(2, 0.02), ...film, ...range(200).map(unrelated)];
  expect(sizes(sketches)).toEqual([6, 2, 40, ...new Array(200).fill(1)]);
});

test('pictures that merely look alike stay apart: one crowd, or a crowd for each level', () => {
  expect(sizes(cluster(300, 0.3))).toHaveLength(300);
  expect(sizes(range(3).flatMap(() => cluster(50, 0.4)))).toHaveLength(150);
});

test('the same things in other places are no scene', () => {
  const sketches = range(10).flatMap(() => cluster(5, 0.1));
  expect(sizes(sketches)).toHaveLength(10);
  expect(sizes(sketches, () => picture(() => 255 * random()))).toHaveLength(50);
});

test('a layout survives other light and a mirror, and a blank picture is like nothing', () => {
  const shade = (x: number, y: number) => x * x + 3 * y;
  expect(
    likeness(
      picture(shade),
      picture((x, y) => 40 + shade(11 - x, y) / 2),
    ),
  ).toBeCloseTo(1, 5);
  expect(
    likeness(
      picture(() => 9),
      picture(() => 9),
    ),
  ).toBe(0);
});

test('in a large set, where few pairs are compared, the scenes are still found', () => {
  const found = sizes(range(1500).flatMap(() => cluster(4, 0.1)));
  expect(found.filter((size) => size === 4).length).toBeGreaterThan(1490);
});
