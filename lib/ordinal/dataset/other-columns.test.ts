import { expect, test } from 'vitest';
import { readBeside } from './testing/files';

const columnsOf = async (table: string) => (await readBeside(table)).samples.map(({ columns }) => columns);

test('a sample keeps the cells that have no other use', async () => {
  const table = ',file,label,subject,split,site\n0,a.jpg,1,s1,train, North \n1,b.jpg,2,s2,test,\n2,c.jpg,3,s3,val,=1+1';
  expect(await columnsOf(table)).toEqual([{ site: 'North' }, undefined, { site: '=1+1' }]);
});

test('of a picture with several rows, it keeps those on which they agree', async () => {
  const table = 'file,label,by,site\na.jpg,1,x,north\na.jpg,1,y,north\nb.jpg,2,x,south\nc.jpg,3,x,\nc.jpg,3,y,';
  expect(await columnsOf(table)).toEqual([{ site: 'north' }, { by: 'x', site: 'south' }, undefined]);
});

test('a picture with no label keeps its subject, its split and its other cells', async () => {
  const table = 'file,label,subject,split,site\na.jpg,1,s1,train,x\nb.jpg,,s2,test,y\nc.jpg,3,s3,val,z';
  const { unlabelled, problems } = await readBeside(table);
  expect(unlabelled).toMatchObject([{ name: 'b.jpg', subject: 's2', split: 'test', columns: { site: 'y' } }]);
  expect(problems).toMatchObject([{ blank: true }]);
});
