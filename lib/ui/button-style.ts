import { classes } from './classes';

export interface ButtonLook {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger';
  size?: 'small' | 'medium' | 'large';
}

const VARIANTS = {
  primary: 'border-transparent bg-accent text-on-accent hover:bg-accent-strong',
  secondary: 'border-edge/60 bg-surface text-ink hover:bg-sunken',
  quiet: 'border-transparent text-ink hover:bg-ink/8',
  danger: 'border-danger/40 bg-danger-soft text-danger hover:border-danger',
};
const SIZES = {
  small: { box: 'min-h-8 gap-1.5 rounded-lg text-sm [&_svg]:size-4', wide: 'px-2.5', square: 'w-8' },
  medium: { box: 'min-h-10 gap-2 rounded-lg text-sm [&_svg]:size-4.5', wide: 'px-3.5', square: 'w-10' },
  large: { box: 'min-h-12 gap-2 rounded-xl text-base [&_svg]:size-5', wide: 'px-5', square: 'w-12' },
};

/** The classes of a button, for anything that should look like one. */
export function buttonStyle({ variant = 'secondary', size = 'medium' }: ButtonLook = {}, square = false): string {
  return classes(
    'inline-flex max-w-full shrink-0 cursor-pointer items-center justify-center border font-semibold select-none',
    'transition-colors active:translate-y-px [&_svg]:shrink-0',
    'data-disabled:pointer-events-none data-disabled:opacity-50 data-pending:cursor-progress',
    'data-selected:border-accent data-selected:bg-accent-soft data-selected:text-accent',
    VARIANTS[variant],
    SIZES[size].box,
    square ? SIZES[size].square : SIZES[size].wide,
  );
}
