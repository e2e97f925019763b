import type { ReactElement, ReactNode } from 'react';
import { classes } from './classes';
import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from './icons';
import { PlainButton } from './plain-button';

const TONES = {
  info: { Icon: Info, box: 'bg-sunken', icon: 'text-muted' },
  success: { Icon: CircleCheck, box: 'bg-accent-soft', icon: 'text-accent' },
  warning: { Icon: TriangleAlert, box: 'bg-warning-soft', icon: 'text-warning' },
  error: { Icon: CircleAlert, box: 'bg-danger-soft', icon: 'text-danger' },
};

interface NoticeProps {
  /** An error is announced as soon as it appears. */
  tone?: keyof typeof TONES;
  title?: string;
  /** What to do: a small button or two. */
  action?: ReactNode;
  onDismiss?: () => void;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = 'info', title, action, onDismiss, className, children }: NoticeProps): ReactElement {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : undefined}
      className={classes('flex gap-3 rounded-xl p-3.5 text-sm text-ink', box, className)}
    >
      <Icon className={classes('mt-px size-4.5 shrink-0', icon)} />
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div>{children}</div>}
        {action && <div className="mt-1.5 flex flex-wrap gap-2">{action}</div>}
      </div>
      {onDismiss && (
        <PlainButton
          variant="quiet"
          size="small"
          icon={X}
          title="Dismiss"
          className="-m-1.5 self-start"
          onClick={onDismiss}
        />
      )}
    </div>
  );
}
