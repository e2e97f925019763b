import Link from 'next/link';
import type { ReactElement } from 'react';
import { BASE_PATH } from '@/app/_shell/base-path';
import { buttonStyle } from '@/lib/ui/button-style';
import { ArrowRight, Globe, ListOrdered, Ruler } from '@/lib/ui/icons';

const TOPICS = [
  {
    Icon: Ruler,
    title: 'Train on your own scale',
    text: 'Ripeness, damage, quality. Give Rung a few pictures of each level, and it trains a model in this tab.',
    path: '/train/',
    action: 'Train your own',
  },
  {
    Icon: ListOrdered,
    title: 'Rate and sort photos',
    text: 'No labels yet? Rate or compare a few photos, and get them all back in folders or with stars.',
    path: '/train/#rate',
    action: 'Start rating',
  },
  {
    Icon: Globe,
    title: 'Publish it',
    text: 'Download a whole predictor site, or put your model in any page with two lines of HTML.',
    path: '/manual/embedding/',
    action: 'See how',
  },
];

export function Introduction(): ReactElement {
  return (
    <section className="flex flex-col gap-4">
      <h2 className="heading">Age is one example. Rung learns any ordered scale.</h2>
      <div className="grid grid-cols-1 gap-3 md:grid-cols-3">
        {TOPICS.map(({ Icon, title, text, path, action }) => (
          <div key={path} className="card flex flex-col items-start gap-2 p-4">
            <h3 className="flex items-center gap-2 font-semibold">
              <Icon className="size-5 text-accent" />
              {title}
            </h3>
            <p className="flex-1 text-sm text-muted">{text}</p>
            <a href={BASE_PATH + path} className={buttonStyle({ size: 'small' })}>
              {action}
              <ArrowRight />
            </a>
          </div>
        ))}
      </div>
      <p className="text-sm text-muted">
        <Link href="/how-it-works/" prefetch={false} className="link">
          See the method
        </Link>{' '}
        in pictures, or read{' '}
        <a href={`${BASE_PATH}/manual/`} className="link">
          the manual
        </a>
        .
      </p>
    </section>
  );
}
