/** A Zip64 file of many empty entries. A library takes many seconds to write one. */
export function crowdedZip(count: number, nameOf: (index: number) => string): Uint8Array<ArrayBuffer> {
  const record = (signature: number, length: number, fields: Record<number, number>, name = ''): Buffer => {
    const bytes = Buffer.concat([Buffer.alloc(length), Buffer.from(name)]);
    for (const [at, value] of Object.entries({ 0: signature, ...fields })) bytes.writeUInt32LE(value, Number(at));
    return bytes;
  };
  const entries: Buffer[] = [];
  const listed: Buffer[] = [];
  let offset = 0;
  for (let index = 0; index < count; index++) {
    const name = nameOf(index);
    const length = Buffer.byteLength(name);
    entries.push(record(0x04034b50, 30, { 26: length }, name));
    listed.push(record(0x02014b50, 46, { 28: length, 42: offset }, name));
    offset += 30 + length;
  }
  const directory = Buffer.concat(listed);
  const end = [
    record(0x06064b50, 56, { 4: 44, 24: count, 32: count, 40: directory.length, 48: offset }),
    record(0x07064b50, 20, { 8: offset + directory.length, 16: 1 }),
    record(0x06054b50, 22, { 8: 0xffffffff, 12: 0xffffffff, 16: 0xffffffff }),
  ];
  return new Uint8Array(Buffer.concat([...entries, directory, ...end]));
}
