import { range } from './numbers';

/** Rows in groups that can be joined: a union-find. Each group goes by one of its rows. */
export class Partition {
  private readonly parents: number[];

  constructor(count: number) {
    this.parents = range(count);
  }

  groupOf(row: number): number {
    const { parents } = this;
    while (parents[row] !== row) row = parents[row] = parents[parents[row]];
    return row;
  }

  /** The joined group goes by the row that `a`'s went by. */
  join(a: number, b: number): void {
    this.parents[this.groupOf(b)] = this.groupOf(a);
  }

  /** The group of each row. */
  groups(): number[] {
    return this.parents.map((_, row) => this.groupOf(row));
  }
}
