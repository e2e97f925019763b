import { useRef, type ComponentProps, type ReactElement } from 'react';
import { buttonStyle, type ButtonLook } from './button-style';
import { classes } from './classes';

interface SingleClickButtonProps extends ButtonLook, Omit<ComponentProps<'button'>, 'onClick'> {
  onPress: () => void;
}

/** In milliseconds. A later click is meant, though the system may still count it as a double click. */
const DOUBLE_CLICK = 350;

/** It ignores the second click of a double click, and a key that is held: they would act on something not yet seen. */
export function SingleClickButton({
  variant,
  size,
  className,
  onPress,
  ...props
}: SingleClickButtonProps): ReactElement {
  const clickedAt = useRef(Infinity);
  return (
    <button
      {...props}
      type="button"
      data-disabled={props.disabled || undefined}
      className={classes(buttonStyle({ variant, size }), className)}
      onClick={({ detail, timeStamp, currentTarget }) => {
        const isMeant = detail < 2 || timeStamp - clickedAt.current > DOUBLE_CLICK;
        clickedAt.current = timeStamp;
        // With the focus left here, Enter would press it again for the next picture.
        if (detail > 0) currentTarget.parentElement?.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
        if (isMeant) onPress();
      }}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    />
  );
}
