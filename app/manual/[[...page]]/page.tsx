import type { Metadata } from 'next';
import type { ReactElement } from 'react';
import { pageNames, readPage } from '@/app/_features/manual/pages';
import { BASE_PATH } from '@/app/_shell/base-path';
import { SiteFrame } from '@/app/_shell/site-frame';

interface Props {
  params: Promise<{ page?: string[] }>;
}

async function nameOf({ params }: Props): Promise<string | undefined> {
  return (await params).page?.[0];
}

export function generateStaticParams(): { page: string[] }[] {
  return [{ page: [] }, ...pageNames().map((name) => ({ page: [name] }))];
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: readPage(await nameOf(props)).title };
}

export default async function Page(props: Props): Promise<ReactElement> {
  const name = await nameOf(props);
  return (
    <SiteFrame>
      <div className="page flex flex-col gap-4">
        {name && (
          <a href={`${BASE_PATH}/manual/`} className="link self-start text-sm">
            All pages of the manual
          </a>
        )}
        <article className="manual" dangerouslySetInnerHTML={{ __html: readPage(name).html }} />
      </div>
    </SiteFrame>
  );
}
