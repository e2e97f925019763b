import { expect, test } from 'vitest';
import { withPolicy } from './policy';

test('the policy comes before any script, and hashes only the inline ones', () => {
  const html = withPolicy('<head><meta charSet="utf-8"/><script src="a.js"></script></head><script>abc</script>');
  expect(html).toMatch(/^<head><meta charSet="utf-8"\/><meta http-equiv="Content-Security-Policy"/);
  // The SHA-256 of "abc" is the first test vector of its standard.
  expect(html.match(/'sha256-[^']*'/g)).toEqual(["'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='"]);
});

test('a page with nowhere to put the policy stops the build', () => {
  expect(() => withPolicy('<p>')).toThrow('no <head>');
});
