import type { Metadata } from 'next';
import type { ReactElement } from 'react';
import { Studio } from './studio';

export const metadata: Metadata = {
  title: 'Studio',
  description: 'Collect pictures, train a model that puts them on your own scale, and use it. All in this browser.',
};

export default function Page(): ReactElement {
  return <Studio />;
}
