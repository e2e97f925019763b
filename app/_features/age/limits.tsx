import type { ReactElement } from 'react';
import { Notice } from '@/lib/ui/notice';

export function Limits(): ReactElement {
  return (
    <Notice title="This estimates apparent age. It is not fit for age checks or for decisions about people.">
      It can be many years out, and more so for some groups of people, in poor light, or when a face is turned or
      covered. The interval is meant to miss about one time in ten. The model learned from FairFace, by Kimmo Kärkkäinen
      and Jungseock Joo (CC BY 4.0), and the example faces come from there too.
    </Notice>
  );
}
